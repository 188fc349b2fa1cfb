#include "detect/bigclam_model.h"

#include <string.h>

static bool row_reserve(Job *job, Row *row, int n) {
  if (n > row->room) {
    const int room = n + n / 2 + 2;
    Affiliation *const entry =
        job_reserve(job, row->entry, (size_t)room, sizeof *entry);
    if (!entry) {
      return false;
    }
    row->entry = entry;
    row->room = room;
  }
  return true;
}

void row_append(Job *job, Row *row, int column, double strength) {
  if (row_reserve(job, row, row->n + 1)) {
    row->entry[row->n++] = (Affiliation){column, strength};
  }
}

void row_copy(Job *job, Row *to, const Row *from) {
  if (row_reserve(job, to, from->n)) {
    to->n = from->n;
    for (int i = 0; i < from->n; i++) {
      to->entry[i] = from->entry[i];
    }
  }
}

void affiliations_count(Affiliations *f, int v, double factor) {
  const Row *const row = &f->rows[v];
  double *const total = f->total[side_of(f->graph, v)];
  for (int i = 0; i < row->n; i++) {
    total[row->entry[i].column] += factor * row->entry[i].strength;
  }
}

void affiliations_rates(Job *job, const Affiliations *f, double *rate) {
  const Graph *const graph = f->graph;
  double *const dense = NEW(job, double, f->n_columns);
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    row_spread(&f->rows[v], 1, dense);
    for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
      if (graph->target[a] < v) {
        rate[a] = f->background + row_dot(&f->rows[graph->target[a]], dense);
      }
    }
    row_spread(&f->rows[v], 0, dense);
  }
  job_free(job, dense);
}

Sets affiliations_members(Job *job, const Affiliations *f, double threshold) {
  int *const columns = NEW(job, int, f->n_columns);
  SetBuilder builder = {0};
  for (int v = 0; v < f->graph->n_nodes && !job_stopped(job); v++) {
    int n = 0;
    for (int i = 0; i < f->rows[v].n; i++) {
      if (f->rows[v].entry[i].strength >= threshold) {
        columns[n++] = f->rows[v].entry[i].column;
      }
    }
    sets_append(job, &builder, columns, n);
  }
  if (job_stopped(job)) {
    return (Sets){0};
  }
  const Sets by_node = sets_built(&builder);
  const Sets members = sets_transpose(job, &by_node, f->n_columns);
  job_free(job, builder.start);
  job_free(job, builder.item);
  job_free(job, columns);
  return members;
}

void affiliations_recount(Job *job, Affiliations *f) {
  const Graph *const graph = f->graph;
  double *const rate = NEW(job, double, graph_arcs(graph));
  affiliations_rates(job, f, rate);
  if (job_stopped(job)) {
    return;
  }
  memset(f->total[0], 0, (size_t)f->n_columns * sizeof(double));
  memset(f->total[1], 0, (size_t)f->n_columns * sizeof(double));
  f->likelihood = -f->background * all_pairs(graph);
  for (int v = 0; v < graph->n_nodes; v++) {
    /* The totals so far are those of the nodes before v. */
    const bool is_protein_of_complexes =
        graph_is_bipartite(graph) && !side_of(graph, v);
    f->likelihood -= row_dot(&f->rows[v], f->total[is_protein_of_complexes]);
    affiliations_count(f, v, 1);
    for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
      if (graph->target[a] < v) {
        f->likelihood += graph->weight[a] * log_odds(rate[a]);
      }
    }
  }
  job_free(job, rate);
}

void affiliations_balance(Job *job, Affiliations *f) {
  const Graph *const graph = f->graph;
  /* The mean strength on each side, weighted by itself to discount strays. */
  double *const typical[] = {NEW(job, double, f->n_columns),
                             NEW(job, double, f->n_columns)};
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    const int side = side_of(graph, v);
    for (int i = 0; i < f->rows[v].n; i++) {
      const Affiliation own = f->rows[v].entry[i];
      typical[side][own.column] +=
          own.strength * own.strength / f->total[side][own.column];
    }
  }
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    const int side = side_of(graph, v);
    for (int i = 0; i < f->rows[v].n; i++) {
      Affiliation *const own = &f->rows[v].entry[i];
      own->strength *=
          sqrt(typical[!side][own->column] / typical[side][own->column]);
    }
  }
  job_free(job, typical[0]);
  job_free(job, typical[1]);
  const double likelihood = f->likelihood; /* spared from fresh rounding */
  affiliations_recount(job, f);
  f->likelihood = likelihood;
}

Affiliations affiliations_new(Job *job, const Graph *graph, int max_columns) {
  Affiliations f = {
      .graph = graph,
      .background = graph->n_nodes > 1 ? -log1p(-1.0 / graph->n_nodes) : 0,
      .rows = NEW(job, Row, graph->n_nodes),
      .total = {NEW(job, double, max_columns), NEW(job, double, max_columns)}};
  affiliations_recount(job, &f);
  return f;
}

void affiliations_copy(Job *job, Affiliations *to, const Affiliations *from) {
  for (int v = 0; v < from->graph->n_nodes; v++) {
    row_copy(job, &to->rows[v], &from->rows[v]);
  }
  for (int side = 0; side < 2; side++) {
    memcpy(to->total[side], from->total[side],
           (size_t)from->n_columns * sizeof(double));
  }
  to->n_columns = from->n_columns;
  to->likelihood = from->likelihood;
}
