#include <stddef.h>
#include <stdint.h>

#define STORE_VERSION "2.0"
#define STORE_SYNC (1 << 2)

typedef enum { STORE_READ, STORE_WRITE, STORE_APPEND } store_mode;

struct store_hooks {
    void (*on_data)(const uint8_t *bytes, size_t len, void *context);
    double *samples;
};

extern int store_errors;
int store_open(const char *path, store_mode mode);
int store_seek(int handle, int64_t offset);
void store_flush2(int handle);
