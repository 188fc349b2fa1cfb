/* The sets of a collection that share items with one other set, and how many.
 * An Overlaps is one thread's scratch space, owned by the job. */
#ifndef MODWALK_BASE_OVERLAPS_H
#define MODWALK_BASE_OVERLAPS_H

#include "base/sets.h"

typedef struct {
  Sets holders; /* the sets of each item */
  int *shared;  /* by set */
  int *met;     /* the sets that share any */
  int n;
} Overlaps;

static inline Overlaps overlaps_new(Job *job, Sets holders, int n_sets) {
  return (Overlaps){holders, NEW(job, int, n_sets), NEW(job, int, n_sets), 0};
}

/* Looks among the sets that are `eligible`, or among all if that is NULL. */
static inline void overlaps_find(Overlaps *overlaps, const int *items, int n,
                                 const bool *eligible) {
  while (overlaps->n > 0) {
    overlaps->shared[overlaps->met[--overlaps->n]] = 0;
  }
  for (int k = 0; k < n; k++) {
    const int *const sets = set_items(&overlaps->holders, items[k]);
    for (int j = 0; j < set_size(&overlaps->holders, items[k]); j++) {
      if ((!eligible || eligible[sets[j]]) && !overlaps->shared[sets[j]]++) {
        overlaps->met[overlaps->n++] = sets[j];
      }
    }
  }
}

/* The overlap score of Bader and Hogue, for sets of `a` and `b` items. */
static inline double overlap_score(double shared, double a, double b) {
  return shared * shared / (a * b);
}

#endif
