/* The state of a BigCLAM fit: the sparse matrix F and its log-likelihood.
 *
 * A pair's rate is z = F_u . F_v - log(1 - 1/n), and its chance of an edge is
 * 1 - exp(-z). The log-likelihood is the sum over edges of weight * log_odds(z)
 * less the sum over all pairs of z, and the column totals give the latter
 * without a visit to any pair. In a bipartite graph a pair is a protein and a
 * complex. */
#ifndef MODWALK_DETECT_BIGCLAM_MODEL_H
#define MODWALK_DETECT_BIGCLAM_MODEL_H

#include "base/random.h"
#include "base/sets.h"
#include "base/top_k.h"
#include "graph/graph.h"

#include <math.h>

/* In a clique the likelihood would rise for ever with the strengths. */
#define MAX_STRENGTH 10.0

typedef struct {
  int column;
  double strength;
} Affiliation;

/* A node's positive affiliations, in no order. */
typedef struct {
  int n;
  int room;
  Affiliation *entry;
} Row;

typedef struct {
  const Graph *graph; /* weights are at most 1 */
  double background;  /* the rate of a pair that shares no column */
  int n_columns;
  Row *rows;
  double *total[2]; /* of each column, over the proteins and the complexes */
  double likelihood;
} Affiliations;

/* log(exp(rate) - 1), without overflow. */
static inline double log_odds(double rate) {
  return rate > 36 ? rate : log(expm1(rate));
}

static inline int side_of(const Graph *graph, int v) {
  return v >= graph->n_proteins;
}

/* The number of pairs among `n` nodes, of which some are complexes. */
static inline double pairs_among(const Graph *graph, double n,
                                 double n_complexes) {
  return graph_is_bipartite(graph) ? (n - n_complexes) * n_complexes
                                   : n * (n - 1) / 2;
}

static inline double all_pairs(const Graph *graph) {
  return pairs_among(graph, graph->n_nodes, graph->n_nodes - graph->n_proteins);
}

/* A column's total over the nodes that pair with v, given v's `own` share. */
static inline double partner_total(const Affiliations *f, int v, int column,
                                   double own) {
  return graph_is_bipartite(f->graph) ? f->total[!side_of(f->graph, v)][column]
                                      : f->total[0][column] - own;
}

static inline double row_dot(const Row *row, const double *dense) {
  double sum = 0;
  for (int i = 0; i < row->n; i++) {
    sum += row->entry[i].strength * dense[row->entry[i].column];
  }
  return sum;
}

/* Writes the row, times `factor`, into `dense`. A factor of 0 erases it. */
static inline void row_spread(const Row *row, double factor, double *dense) {
  for (int i = 0; i < row->n; i++) {
    dense[row->entry[i].column] = factor * row->entry[i].strength;
  }
}

/* These do nothing once the job has stopped. */
void row_append(Job *job, Row *row, int column, double strength);
void row_copy(Job *job, Row *to, const Row *from);

/* No columns yet, and room for `max_columns`. */
Affiliations affiliations_new(Job *job, const Graph *graph, int max_columns);
void affiliations_copy(Job *job, Affiliations *to, const Affiliations *from);

/* Adds v's row, times `factor`, to the column totals. */
void affiliations_count(Affiliations *f, int v, double factor);

/* Works out the totals and the likelihood from the rows alone. */
void affiliations_recount(Job *job, Affiliations *f);

/* Fills in the rate of each arc that leads to a lower-numbered node. */
void affiliations_rates(Job *job, const Affiliations *f, double *rate);

/* In a bipartite graph, scaling a column up on one side and down on the other
 * changes no rate. This evens the sides, so that one threshold serves both. */
void affiliations_balance(Job *job, Affiliations *f);

/* The nodes of each column that reach `threshold`, in ascending order. */
Sets affiliations_members(Job *job, const Affiliations *f, double threshold);

#endif
