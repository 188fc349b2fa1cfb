/* Sequences of proteins, such as walks, are handled a strip at a time. */
#ifndef MODWALK_WALK_STRIP_H
#define MODWALK_WALK_STRIP_H

/* `count` sequences of `length` proteins, one after another. The other two
 * fields are the caller's. */
typedef struct {
  int count;
  int length;
  int source;
  int first;
} Strip;

static inline int strip_size(const Strip *strip) {
  return strip->count * strip->length;
}

#endif
