/* What the terms that a protein has say of those that it lacks: the other
 * carriers of each of its most specific terms vote. An OwnTerms is one thread's
 * scratch space, owned by the job. */
#ifndef MODWALK_PREDICT_OWN_TERMS_H
#define MODWALK_PREDICT_OWN_TERMS_H

#include "predict/features.h"

/* The features of the second stage, which is a logistic regression. */
typedef enum {
  OWN_NETWORK, /* the log odds from the first stage */
  OWN_FREQUENCY,
  OWN_MEAN_LIFT,
  OWN_ANCESTOR_LIFT, /* among the carriers of the rarest ancestor that it has */
  OWN_REFINES, /* whether one that it has is among its most specific terms */
  OWN_COUNT,
  OWN_RIVALS,         /* the votes for all terms that it lacks */
  OWN_NETWORK_RIVALS, /* the same in the other sources */
  OWN_FEATURES
} OwnFeature;

typedef struct {
  const Labels *labels;
  const Sets *carriers; /* of each term */
  float n_visible;
  int *terms;
  int n_terms;
  bool *has;     /* by term */
  bool *general; /* by term: whether it has one below it */
  float *rarity; /* by term: one over its frequency if it has it, or 0 */
  Tally mean;    /* a term's share of each one's carriers, averaged */
  float rivals, network_rivals;
  SparseSums voters;
  float *votes; /* beside voters.places */
} OwnTerms;

OwnTerms own_terms_new(Job *job, const Labels *labels, const Sets *carriers);

/* Takes these terms, with their ancestors, as the protein's. */
void own_terms_set(OwnTerms *self, const int *terms, int n);

/* Gathers the votes for the protein of `describer`. Lists up to MOST_SCORED
 * `candidates`, each after its ancestors, and returns their number. */
int own_terms_vote(OwnTerms *self, const Describer *describer, int *candidates);

/* Writes the features of a block of terms, but for OWN_NETWORK. */
void describe_own(const OwnTerms *self, const Describer *describer,
                  const int *terms, int n, Column *x);

#endif
