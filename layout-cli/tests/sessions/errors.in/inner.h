struct broken {
    int a;
    mystery_t b;
};
