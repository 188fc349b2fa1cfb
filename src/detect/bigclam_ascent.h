/* Projected gradient ascent on the rows of F.
 *
 * Rows are taken in batches of nodes that share no edge. Threads propose new
 * rows for a batch, which can then disturb each other only through the column
 * totals. One thread accepts them in order, each only if it still raises the
 * likelihood, so the likelihood never falls and threads change nothing. */
#ifndef MODWALK_DETECT_BIGCLAM_ASCENT_H
#define MODWALK_DETECT_BIGCLAM_ASCENT_H

#include "detect/bigclam_model.h"

typedef struct Ascent Ascent;

Ascent *ascent_new(Job *job, const Graph *graph, int max_columns);

/* Gives each row one step. Unless `every_row` is set, rows that have stopped
 * gaining sit out a few passes. Returns the work done, in affiliations read. */
double ascent_pass(Ascent *ascent, Affiliations *f, bool every_row);

/* How far to move a value whose slope is pull - cost and whose second
 * derivative is -curvature. Newton's step only doubles a small rate; this one
 * is exact when the pull comes from a logarithm, as it nearly does. */
static inline double scaled_step(double pull, double cost, double curvature) {
  return (pull - cost) * pull / (cost * curvature + 1e-100);
}

#endif
