/* libqueue 1: a bounded queue of messages. */
#include <stddef.h>
#include <stdint.h>

#define QUEUE_MAX_DEPTH 64

typedef struct queue queue;

typedef struct {
    uint16_t priority;
    size_t length;
    const uint8_t *bytes;
} queue_message;

queue *queue_open(uint32_t depth);
int queue_push(queue *queue, const queue_message *message);
void queue_close(queue *queue);
