/* What the annotations say of each term, source and partner. They are counted
 * without one fold of the proteins, and serve that fold alone, so that no
 * protein's terms enter the statistics that score it. The job owns the memory.
 */
#ifndef MODWALK_PREDICT_STATISTICS_H
#define MODWALK_PREDICT_STATISTICS_H

#include "predict/partners.h"

#include <math.h>

/* The first source is the network, whose graph `ties` has. */
typedef struct {
  int n_sources;
  const Source *sources;
  Ties ties;
  Labels labels;
  /* For the second stage: the same terms, followed by those not to be scored.
   */
  Labels all;
  double
      negatives; /* the share of proteins without terms that truly have none */
} Evidence;

/* How a term behaves in one source. */
typedef struct {
  float cohesion;    /* the vote that its carriers get for it */
  float reliability; /* how well votes for it come true */
} TermBehaviour;

typedef struct {
  float *frequency;         /* by term, as are the next two */
  float *degree;            /* its carriers' mean logarithm of it */
  TermBehaviour *behaviour; /* one source after another */
  float *worth; /* by source: its votes' excess over chance, against the best */
  float *partner_weight;
} Statistics;

static inline float log_degree(const Evidence *evidence, int protein) {
  return logf((float)graph_degree(&evidence->ties.graph, protein) + 1);
}

/* Writes the statistics without each fold, and then those of all. */
void count_statistics(Job *job, const Evidence *evidence, Statistics *found);

#endif
