#include "detect/bigclam_prune.h"

/* Takes from each column's worth what it adds to the rates of v's pairs. Each
 * pair is met from both ends. */
static void charge_pairs(const Affiliations *f, int v, Scored *worth) {
  for (int i = 0; i < f->rows[v].n; i++) {
    const Affiliation own = f->rows[v].entry[i];
    worth[own.column].score -=
        own.strength * partner_total(f, v, own.column, own.strength) / 2;
  }
}

/* Adds to each column's worth what an edge would lose without it. `dense` is
 * the row of one end, and `row` that of the other. */
static void credit_edge(const Affiliations *f, const double *dense,
                        const Row *row, double weight, Scored *worth) {
  const double shared = row_dot(row, dense);
  const double with = log_odds(f->background + shared);
  for (int i = 0; i < row->n; i++) {
    const int c = row->entry[i].column;
    if (dense[c] > 0) {
      const double rest = fmax(shared - dense[c] * row->entry[i].strength, 0);
      worth[c].score += weight * (with - log_odds(f->background + rest));
    }
  }
}

/* Scores each column by how far the likelihood would fall without it. */
static void score_worth(Job *job, const Affiliations *f, Scored *worth) {
  const Graph *const graph = f->graph;
  double *const dense = NEW(job, double, f->n_columns);
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    charge_pairs(f, v, worth);
    row_spread(&f->rows[v], 1, dense);
    for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
      if (graph->target[a] < v) {
        credit_edge(f, dense, &f->rows[graph->target[a]], graph->weight[a],
                    worth);
      }
    }
    row_spread(&f->rows[v], 0, dense);
  }
  job_free(job, dense);
}

static void score_compactness(Job *job, const Affiliations *f, Scored *ranked) {
  const Sets members = affiliations_members(job, f, 0);
  score_worth(job, f, ranked);
  for (int c = 0; c < members.n && !job_stopped(job); c++) {
    ranked[c].score /= set_size(&members, c) + 1;
  }
  sets_free(job, &members);
}

static double strength_in(const Row *row, int column) {
  for (int i = 0; i < row->n; i++) {
    if (row->entry[i].column == column) {
      return row->entry[i].strength;
    }
  }
  return 0;
}

/* Minus the largest cosine of column c with a longer one. `product` is zero
 * before and after. */
static double distinctness(const Affiliations *f, const Sets *members, int c,
                           const double *square, double *product) {
  double closest = 0;
  for (int m = 0; m < set_size(members, c); m++) {
    const Row *const row = &f->rows[set_items(members, c)[m]];
    const double own = strength_in(row, c);
    for (int i = 0; i < row->n; i++) {
      const int d = row->entry[i].column;
      product[d] += own * row->entry[i].strength;
      if (square[d] > square[c]) {
        closest = fmax(closest, product[d] / sqrt(square[c] * square[d]));
      }
    }
  }
  for (int m = 0; m < set_size(members, c); m++) {
    row_spread(&f->rows[set_items(members, c)[m]], 0, product);
  }
  return set_size(members, c) > 0 ? -closest : -1;
}

static void score_distinctness(Job *job, const Affiliations *f,
                               Scored *ranked) {
  const Sets members = affiliations_members(job, f, 0);
  double *const square = NEW(job, double, f->n_columns);
  double *const product = NEW(job, double, f->n_columns);
  for (int v = 0; v < f->graph->n_nodes && !job_stopped(job); v++) {
    for (int i = 0; i < f->rows[v].n; i++) {
      const Affiliation own = f->rows[v].entry[i];
      square[own.column] += own.strength * own.strength;
    }
  }
  for (int c = 0; c < members.n && !job_stopped(job); c++) {
    ranked[c].score = distinctness(f, &members, c, square, product);
  }
  job_free(job, product);
  job_free(job, square);
  sets_free(job, &members);
}

void affiliations_prune(Job *job, Affiliations *f, int k, Keep keep,
                        Random *random) {
  if (f->n_columns <= k) {
    return;
  }
  Scored *const ranked = NEW(job, Scored, f->n_columns);
  int *const rank = NEW(job, int, f->n_columns);
  if (keep == KEEP_USEFUL) {
    score_worth(job, f, ranked);
  } else if (keep == KEEP_DISTINCT) {
    score_distinctness(job, f, ranked);
  } else {
    score_compactness(job, f, ranked);
  }
  if (job_stopped(job)) {
    return;
  }
  for (int c = 0; c < f->n_columns; c++) {
    ranked[c].item = c;
    ranked[c].score *= keep == KEEP_LUCKY ? random_unit(random) : 1;
  }
  sort_scored(ranked, f->n_columns);
  for (int i = 0; i < f->n_columns; i++) {
    rank[ranked[i].item] = i;
  }
  for (int v = 0; v < f->graph->n_nodes; v++) {
    Row *const row = &f->rows[v];
    int kept = 0;
    for (int i = 0; i < row->n; i++) {
      const Affiliation old = row->entry[i];
      if (rank[old.column] < k) {
        row->entry[kept++] = (Affiliation){rank[old.column], old.strength};
      }
    }
    row->n = kept;
  }
  f->n_columns = k;
  affiliations_recount(job, f);
  job_free(job, rank);
  job_free(job, ranked);
}
