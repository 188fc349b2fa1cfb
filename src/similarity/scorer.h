/* Similarities in fixed point, so that their sums are exact and do not depend
 * on order.
 *
 * A large job computes them all once, into a table, if that fits the budget.
 * Any other job computes those that it needs, when it needs them (on_demand.h).
 * The values are the same either way. The job owns the memory. */
#ifndef MODWALK_SIMILARITY_SCORER_H
#define MODWALK_SIMILARITY_SCORER_H

#include "similarity/similarity.h"

/* A profile of the table. Narrow, so that sequences of them take few reads. */
typedef uint16_t TableColumn;

/* Profiles 0 .. blank - 1 are the similarity's. Proteins without a value have
 * the profile `blank`, whose column is all zero. */
typedef struct {
  Job *job;
  Similarity similarity;
  int blank;
  int *profile; /* of each protein of the network */
  double step;  /* the value of one unit */
  double per_step;
  uint32_t *table;
  void **scratch; /* the similarity's, by worker */
} Scorer;

/* Each value is rounded by at most half a unit, so means that are equal in
 * exact arithmetic differ by at most one. Closer than this is a tie. */
#define TIE 1.001

/* `position` has, for each of the network's `n_proteins`, its place among the
 * similarity's proteins, or -1. */
Scorer *scorer_new(Job *job, const Similarity *similarity, const int *position,
                   int n_proteins);

/* Makes the table if `lookups` pairs make it worth its time, and it fits. */
void scorer_expect(Scorer *scorer, double lookups);

static inline size_t scorer_row_offset(const Scorer *scorer, int i) {
  return (size_t)i * ((size_t)scorer->blank + 1);
}

static inline const uint32_t *scorer_table_row(const Scorer *scorer, int i) {
  return scorer->table + scorer_row_offset(scorer, i);
}

static inline uint32_t scorer_units(const Scorer *scorer, double value) {
  const double units = (value - scorer->similarity.low) * scorer->per_step;
  return (uint32_t)(int64_t)(units + 0.5);
}

/* From units to the similarity's own scale. */
static inline double scorer_value(const Scorer *scorer, double units) {
  return scorer->similarity.low + units * scorer->step;
}

#endif
