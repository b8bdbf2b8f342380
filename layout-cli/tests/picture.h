struct packet {
    char kind;
    long length;
    unsigned char hops : 4, ttl : 4;
    short port;
    void *payload;
    char done;
};
