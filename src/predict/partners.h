/* Votes through shared partners, after Mutual Interactors (Eyuboglu, Zitnik and
 * Leskovec). Every protein within two steps votes, through each partner that it
 * shares, and a partner counts by how much its own partners have in common. A
 * protein is its own partner; in a bipartite graph the complexes are. Past the
 * strongest voters, the rest are taken to have each term at its frequency. The
 * job owns the memory. */
#ifndef MODWALK_PREDICT_PARTNERS_H
#define MODWALK_PREDICT_PARTNERS_H

#include "base/sparse_sums.h"
#include "predict/folds.h"
#include "predict/tally.h"
#include "predict/votes.h"

typedef struct {
  Graph graph;
  float *tie;   /* by arc: its weight over the roots of its ends' strengths */
  float *loop;  /* by node: its tie to itself */
  float *scale; /* by node: one over the root of its strength */
} Ties;

Ties partner_ties(Job *job, const Graph *graph);

/* What the pairs of a node's partners share, and how many terms they have. */
typedef struct {
  ByFold shared;
  ByFold held;
} Sharing;

/* That of node z, among the proteins that are `counted`. A term counts as its
 * `rarity`, one over its carriers. `by_term` is scratch. */
Sharing partner_sharing(const Ties *ties, int z, const Sets *terms,
                        const ByFold *counted, const ByFold *rarity,
                        FoldSums *by_term);

/* Writes for each node how many times more terms its partners share than their
 * numbers of terms would explain, without one fold. */
void weigh_partners(const Sharing *sharing, int n, int fold, float *weight);

/* One thread's scratch space. */
typedef struct {
  Tally tally;
  float total; /* of the voters */
  float rest;  /* of those that were too weak to be tallied */
  SparseSums by_protein;
  int *voters;
  float *votes; /* beside `voters` */
} PartnerVotes;

PartnerVotes partner_votes_new(Job *job, const Labels *labels);

/* Replaces the votes with those for `protein`. */
void cast_partner_votes(PartnerVotes *self, const Ties *ties,
                        const float *weight, const Labels *labels, int protein);

#endif
