#include "include/point.h"

struct packet {
    char kind;
    long length;
    unsigned urgent : 1, hops : 4;
    short port;
    union {
        int code;
        char tag[6];
    };
    void *payload;
    char checked;
};
