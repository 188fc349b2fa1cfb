/* Votes through shared partners, after Mutual Interactors (Eyuboglu, Zitnik and
 * Leskovec). Every protein within two steps votes, through each partner that it
 * shares, and a partner counts by how much its own partners have in common. A
 * protein is its own partner; in a bipartite graph the complexes are. The job
 * owns the memory. */
#ifndef MODWALK_PREDICT_PARTNERS_H
#define MODWALK_PREDICT_PARTNERS_H

#include "base/sparse_sums.h"
#include "predict/votes.h"

typedef struct {
  Graph graph;
  float *tie;   /* by arc: its weight over the roots of its ends' strengths */
  float *loop;  /* by node: its tie to itself */
  float *scale; /* by node: one over the root of its strength */
} Ties;

Ties partner_ties(Job *job, const Graph *graph);

/* For each node, how many times more terms its partners share than their
 * numbers of terms would explain. A term counts as `rarity`, one over its
 * carriers. `by_term` is scratch. */
float *partner_weights(Job *job, const Ties *ties, const Labels *labels,
                       const float *rarity, SparseSums *by_term);

/* Writes the votes for each term, and returns the voters' total. `by_protein`
 * is scratch. */
float partner_votes(const Ties *ties, const float *weight, const Labels *labels,
                    int protein, SparseSums *by_protein, float *votes);

#endif
