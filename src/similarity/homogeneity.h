/* The homogeneity of every prefix of very many sequences of proteins: the mean
 * similarity, in the scorer's units, over the pairs that have one.
 *
 * Looking pairs up sequence by sequence would miss the cache nearly every time.
 * Instead, millions of positions are sorted by their protein, and each
 * protein's row of similarities is fetched, or computed, once for all of them.
 * The job owns the memory. */
#ifndef MODWALK_SIMILARITY_HOMOGENEITY_H
#define MODWALK_SIMILARITY_HOMOGENEITY_H

#include "similarity/scorer.h"
#include "walk/strip.h"

typedef struct {
  const char *label; /* for the progress bar */
  const Strip *strips;
  int n_strips;
  void *context;
  /* Writes the proteins of a strip. */
  void (*fill)(void *context, const Strip *strip, int *proteins, int worker);
  /* means[k] is the homogeneity of the prefix that ends with proteins[k], or
   * NaN. Strips are visited on any thread, in any order. */
  void (*visit)(void *context, const Strip *strip, const int *proteins,
                const double *means, int worker);
} Sequences;

typedef struct {
  double positions;
  double pairs; /* as scorer_expect() takes them */
  int largest;  /* strip */
  int longest;  /* sequence */
} Extent;

Extent measure_strips(const Strip *strips, int n_strips);

void score_sequences(const Scorer *scorer, const Sequences *sequences);

/* The same in several steps, which share their memory. No step may have a
 * larger strip or a longer sequence than `extent`. */
typedef struct Round Round;
Round *round_open(const Scorer *scorer, Extent extent);
void round_score(Round *round, const Sequences *sequences);
void round_close(const Round *round);

/* The homogeneity of each whole set. */
double *score_sets(const Scorer *scorer, const Sets *sets);

#endif
