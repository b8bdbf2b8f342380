struct item { int id; };
