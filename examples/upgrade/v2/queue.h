/* libqueue 2: a bounded queue of messages. */
#include <stddef.h>
#include <stdint.h>

#define QUEUE_MAX_DEPTH 64

typedef struct queue queue;

typedef struct {
    uint16_t priority;
    uint16_t flags; /* In what was padding: no size or offset changes. */
    size_t length;
    const uint8_t *bytes;
} queue_message;

queue *queue_open(size_t depth);
int queue_push(queue *queue, const queue_message *message);
void queue_close(queue *queue);
