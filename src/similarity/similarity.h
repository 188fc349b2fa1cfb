/* A symmetric similarity between proteins, computed a row at a time.
 *
 * Proteins that the measure cannot tell apart share a profile, and rows and
 * columns are profiles. The job owns the memory, but for what the caller lent
 * to a constructor. A new measure is a new constructor. */
#ifndef MODWALK_SIMILARITY_SIMILARITY_H
#define MODWALK_SIMILARITY_SIMILARITY_H

#include "base/sets.h"

typedef struct {
  int n_profiles;
  const int *profile; /* of each of the constructor's proteins */
  double low, high;   /* bounds of the values */
  const void *source; /* read-only, shared between threads */
  /* One thread's scratch, for rows of at most `most` columns. Optional. */
  void *(*new_scratch)(Job *job, const void *source, int most);
  /* Sets out[k] to the similarity of profiles i and columns[k]. */
  void (*row)(const void *source, void *scratch, int i, const int *columns,
              int n, double *out);
  /* Optional. If there is one, `row` may leave values for it to set. */
  void (*settle)(const void *source, void *scratch);
} Similarity;

/* The semantic measures. `terms` has the closed set of each annotated protein.
 * Those listed first should be the most visited, so that they lie together. */
Similarity similarity_pandey(Job *job, const Sets *terms, int n_terms);
Similarity similarity_simui(Job *job, const Sets *terms, int n_terms);
Similarity similarity_simgic(Job *job, const Sets *terms, int n_terms);

/* Best-match averages. `parents` has a set for every term, and `weights` a
 * number from 0 to 1 for each of its items. */
Similarity similarity_resnik(Job *job, const Sets *terms, const Sets *parents);
Similarity similarity_lin(Job *job, const Sets *terms, const Sets *parents);
Similarity similarity_wang(Job *job, const Sets *terms, const Sets *parents,
                           const double *weights);

/* The user's own n x n matrix. */
Similarity similarity_matrix(Job *job, const double *values, int n, double low,
                             double high);

/* A scratch for each of the job's threads. */
void **similarity_scratch(Job *job, const Similarity *similarity, int most);

/* Completes the rows that were begun with `scratch`. */
static inline void similarity_settle(const Similarity *similarity,
                                     void *scratch) {
  if (similarity->settle) {
    similarity->settle(similarity->source, scratch);
  }
}

#endif
