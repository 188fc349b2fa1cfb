/* The evidence that a protein has a term: the votes of its kin, weighted by
 * each measure of closeness, and what is known of the term. Terms are numbered
 * so that ancestors come first. The job owns the memory. */
#ifndef MODWALK_PREDICT_VOTES_H
#define MODWALK_PREDICT_VOTES_H

#include "base/top_k.h"
#include "predict/nearest.h"

/* A protein's candidates are its best supported terms. Those include their own
 * ancestors. */
enum { MOST_CANDIDATES = 400 };

/* The kin whose votes are weighed against each other. */
enum { JURY = 64 };

/* First come estimates of the log odds, then the term's share of each kind of
 * vote. */
typedef enum {
  EVIDENCE_BY_JURY,
  EVIDENCE_BY_FREQUENCY,
  EVIDENCE_BY_OVERLAP,
  EVIDENCE_BY_DIFFUSION,
  EVIDENCE_BY_PARTNERS,
  EVIDENCE_SHARES,
  EVIDENCE_LIFT = EVIDENCE_SHARES + KIN_MEASURES, /* over its frequency */
  EVIDENCE_OVERLAP_VOTES,
  EVIDENCE_DIRECT_VOTES,
  EVIDENCE_CLOSEST_CARRIER,
  EVIDENCE_ANCESTORS,   /* its support over that of the least supported one */
  EVIDENCE_COHESION,    /* the vote that its carriers get for it */
  EVIDENCE_RELIABILITY, /* how well votes for it come true */
  EVIDENCE_OVERLAP_TOTAL,
  EVIDENCE_DIRECT_TOTAL,
  EVIDENCE_DEGREE,
  EVIDENCE_FEATURES
} EvidenceFeature;

typedef struct {
  Kinship kinship;
  const int *degree;
  Sets terms;     /* of each protein */
  Sets ancestors; /* of each term, perhaps with itself */
} Electorate;

typedef struct {
  float frequency, cohesion, reliability;
  bool used;
} TermFacts;

/* What can be known when only the `visible` proteins' terms are. */
typedef struct {
  const Electorate *electorate;
  const bool *visible;
  TermFacts *facts;
} Poll;

/* One thread's scratch space, which also holds the last result. */
typedef struct {
  int n;
  int term[MOST_CANDIDATES];
  float features[MOST_CANDIDATES][EVIDENCE_FEATURES];
  Scored kept[MOST_CANDIDATES];
  Closeness *votes; /* by term; zero between uses, like the next three */
  float *closest;
  float *support;
  float *verdict;
  int *voted;
  int *seat; /* by protein: its place in the jury plus one, or 0 */
  double likeness[JURY * JURY];
} Ballot;

Ballot *ballot_new(Job *job, const Electorate *electorate);

Poll poll_new(Job *job, const Electorate *electorate, const bool *visible,
              Ballot *ballot);

/* Lists a protein's candidates, each after its ancestors. Its own terms cast no
 * vote. */
void poll_protein(const Poll *poll, int protein, Ballot *ballot);

#endif
