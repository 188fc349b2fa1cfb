/* How entry points read the similarity that R describes in "similarity". */
#ifndef MODWALK_R_SIMILARITY_H
#define MODWALK_R_SIMILARITY_H

#include "r/bridge.h"
#include "similarity/scorer.h"

/* In the order of `measures` in R/judge-similarity.R, then the other kinds. */
typedef enum {
  MEASURE_PANDEY,
  MEASURE_SIMUI,
  MEASURE_SIMGIC,
  MEASURE_RESNIK,
  MEASURE_LIN,
  MEASURE_WANG,
  MEASURE_MATRIX
} Measure;

typedef struct {
  Measure measure;
  int n_scored; /* proteins that have values */
  Sets terms;
  int n_terms;
  Sets parents;          /* of each term, for best-match averages */
  const double *weights; /* of each of those links, for Wang */
  const double *values;
  double low, high;
  int n_proteins;      /* of the network */
  const int *position; /* of each among the scored ones, or -1 */
} SimilaritySpec;

SimilaritySpec read_similarity(SEXP args, int n_proteins);

/* NULL if the job stops. */
Scorer *make_scorer(Job *job, const SimilaritySpec *spec);

/* Means in the scorer's units, on the similarity's own scale. */
SEXP write_means(const Scorer *scorer, const double *means, R_xlen_t n);

#endif
