/* Random streams (SplitMix64). A stream is derived from the seed and from the
 * identity of its task, never from the order in which tasks happen to run. */
#ifndef MODWALK_BASE_RANDOM_H
#define MODWALK_BASE_RANDOM_H

#include <stdint.h>
#include <string.h>

typedef struct {
  uint64_t state;
} Random;

static inline uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

/* The stream as it will be after `n` more draws. */
static inline Random random_skip(Random random, int n) {
  return (Random){random.state + (uint64_t)n * 0x9e3779b97f4a7c15U};
}

static inline uint64_t random_bits(Random *random) {
  *random = random_skip(*random, 1);
  return scramble(random->state);
}

/* The stream of task `key` under `seed`. Its state seeds subtasks in turn. */
static inline Random random_stream(uint64_t seed, uint64_t key) {
  Random mixer = {seed};
  mixer.state = random_bits(&mixer) ^ key;
  return (Random){random_bits(&mixer)};
}

/* Maps the upper half of `bits` to 0 .. n - 1. */
static inline int bits_below(uint64_t bits, int n) {
  return (int)(((bits >> 32) * (uint64_t)n) >> 32);
}

static inline int random_below(Random *random, int n) {
  return bits_below(random_bits(random), n);
}

/* In [0, 1). */
static inline double random_unit(Random *random) {
  return (double)(random_bits(random) >> 11) * 0x1p-53;
}

/* Fills `order` with a random permutation of 0 .. n - 1. */
static inline void random_order(Random *random, int *order, int n) {
  for (int i = 0; i < n; i++) {
    const int j = random_below(random, i + 1);
    order[i] = order[j];
    order[j] = i;
  }
}

#endif
