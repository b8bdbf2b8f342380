struct item { long long id; };
