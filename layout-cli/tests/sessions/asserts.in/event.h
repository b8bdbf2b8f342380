enum level { LOW = -1, HIGH = 7 };

typedef struct {
    char kind;
    unsigned flag : 1;
    union { int code; double value; } data;
    char text[];
} event;

#define code data.code
