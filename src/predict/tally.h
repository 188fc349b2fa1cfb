/* Votes for terms, and the terms that have the most. A Tally is one thread's
 * scratch space, owned by the job. */
#ifndef MODWALK_PREDICT_TALLY_H
#define MODWALK_PREDICT_TALLY_H

#include "base/sets.h"

typedef struct {
  int n_terms;
  float *votes; /* by term */
  double total; /* over all terms */
  int *voted;
  float *packed; /* beside `voted` */
} Tally;

Tally tally_new(Job *job, int n_terms);
void tally_clear(Tally *tally);

/* Each of `n` voters gives its vote to each of its terms. */
void tally_add(Tally *tally, const Sets *terms, const int *voters,
               const float *votes, int n);

/* Lists in ascending order the `most` terms below `end` with the most votes, if
 * those are above 0, and returns their number. The lower term wins a tie. */
int tally_best(const Tally *tally, int end, int most, int *best);

/* A bound that the `most` highest of `n` values of 0 or more reach, and no
 * others but those that tie with them. `values` has room for a further BLOCK.
 */
float least_of_best(float *values, int n, int most);

#endif
