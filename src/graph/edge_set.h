/* A set of undirected edges, without loops. It is a bit for each pair of nodes
 * or a hash table, whichever is smaller. The job owns the memory. */
#ifndef MODWALK_GRAPH_EDGE_SET_H
#define MODWALK_GRAPH_EDGE_SET_H

#include "base/vector.h"
#include "graph/graph.h"

typedef struct {
  uint64_t *words;
  size_t mask; /* of a hash table's slots; 0 for bits */
} EdgeSet;

/* Empty, with room for as many edges. */
static inline EdgeSet edge_set_new(Job *job, const EdgeList *edges) {
  size_t slots = 4;
  while (slots < 2 * (size_t)edges->n_edges) {
    slots *= 2;
  }
  const uint64_t n = (uint64_t)edges->n_nodes;
  const uint64_t words = n * (n + 1) / 2 / 64 + 1;
  return words <= slots ? (EdgeSet){NEW(job, uint64_t, words), 0}
                        : (EdgeSet){NEW(job, uint64_t, slots), slots - 1};
}

/* Numbers the pairs of nodes. No edge has the key 0. */
INLINE uint64_t edge_key(int u, int v) {
  const uint64_t high = (uint64_t)(u < v ? v : u);
  return high * (high + 1) / 2 + (uint64_t)(u < v ? u : v);
}

/* The word that is read first for a key. */
INLINE size_t edge_set_home(EdgeSet set, uint64_t key) {
  return set.mask ? (key * 0x9e3779b97f4a7c15U) >> 32 & set.mask : key / 64;
}

/* Where the key is in a hash table, or would go. */
INLINE size_t edge_set_slot(EdgeSet set, uint64_t key) {
  size_t i = edge_set_home(set, key);
  while (set.words[i] && set.words[i] != key) {
    i = (i + 1) & set.mask;
  }
  return i;
}

INLINE bool edge_set_holds(EdgeSet set, uint64_t key) {
  return set.mask ? set.words[edge_set_slot(set, key)] != 0
                  : set.words[key / 64] >> key % 64 & 1;
}

INLINE void edge_set_add(EdgeSet set, uint64_t key) {
  if (set.mask) {
    set.words[edge_set_slot(set, key)] = key;
  } else {
    set.words[key / 64] |= (uint64_t)1 << key % 64;
  }
}

INLINE void edge_set_remove(EdgeSet set, uint64_t key) {
  if (!set.mask) {
    set.words[key / 64] &= ~((uint64_t)1 << key % 64);
    return;
  }
  /* Later keys move up, so that no gap hides them. */
  size_t gap = edge_set_slot(set, key);
  for (size_t i = (gap + 1) & set.mask; set.words[i]; i = (i + 1) & set.mask) {
    const size_t home = edge_set_home(set, set.words[i]);
    if (((i - home) & set.mask) >= ((i - gap) & set.mask)) {
      set.words[gap] = set.words[i];
      gap = i;
    }
  }
  set.words[gap] = 0;
}

#endif
