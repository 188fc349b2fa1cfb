#include "base/matching.h"

#include <math.h>

/* A row's profit and a column's price sum to at least their edge's weight, and
 * to just that if they are matched. Both are 0 while unmatched. */
typedef struct {
  double price;
  int row; /* its match, or -1 */
  /* During a search. */
  double slack;
  int from;
  int search; /* the last that reached it, counted from 1 */
  bool settled;
} Column;

typedef struct {
  const Sets *edges;
  const double *weight;
  Column *columns;
  double *profit;
  int *match;   /* by row */
  int *reached; /* the columns of this search */
  int n_reached;
} Matching;

static void reach_from(Matching *matching, int row, double distance,
                       int search) {
  const Sets *const edges = matching->edges;
  for (int e = edges->start[row]; e < edges->start[row + 1]; e++) {
    Column *const column = &matching->columns[edges->item[e]];
    if (column->search != search) {
      *column =
          (Column){column->price, column->row, INFINITY, row, search, false};
      matching->reached[matching->n_reached++] = edges->item[e];
    }
    const double slack =
        distance + matching->profit[row] + column->price - matching->weight[e];
    if (!column->settled && slack < column->slack) {
      column->slack = slack;
      column->from = row;
    }
  }
}

static int nearest_column(const Matching *matching, double limit) {
  int nearest = -1;
  for (int k = 0; k < matching->n_reached; k++) {
    const Column *const column = &matching->columns[matching->reached[k]];
    if (!column->settled && column->slack < limit) {
      limit = column->slack;
      nearest = matching->reached[k];
    }
  }
  return nearest;
}

/* The path ends at a free column, or at a row that gives up its match. */
static void add_row(Matching *matching, int first) {
  Column *const columns = matching->columns;
  const Sets *const edges = matching->edges;
  for (int e = edges->start[first]; e < edges->start[first + 1]; e++) {
    matching->profit[first] =
        fmax(matching->profit[first], matching->weight[e]);
  }
  double length = matching->profit[first];
  int end = -1; /* the path's last column */
  matching->n_reached = 0;
  matching->match[first] = -1;
  reach_from(matching, first, 0, first + 1);
  for (int c; (c = nearest_column(matching, length)) >= 0;) {
    const int row = columns[c].row;
    const double to_end =
        columns[c].slack + (row < 0 ? 0 : matching->profit[row]);
    columns[c].settled = true;
    if (to_end < length) {
      length = to_end;
      end = c;
    }
    if (row >= 0) {
      reach_from(matching, row, columns[c].slack, first + 1);
    }
  }
  matching->profit[first] -= length;
  for (int k = 0; k < matching->n_reached; k++) {
    Column *const column = &columns[matching->reached[k]];
    if (column->settled && column->row >= 0) {
      column->price += length - column->slack;
      matching->profit[column->row] -= length - column->slack;
    }
  }
  if (end >= 0 && columns[end].row >= 0) {
    matching->match[columns[end].row] = -1;
  }
  while (end >= 0) {
    const int row = columns[end].from;
    const int before = matching->match[row];
    columns[end].row = row;
    matching->match[row] = end;
    end = before;
  }
}

double heaviest_matching(Job *job, const Sets *edges, const double *weight,
                         int n_columns) {
  Matching matching = {.edges = edges,
                       .weight = weight,
                       .columns = NEW(job, Column, n_columns),
                       .profit = NEW(job, double, edges->n),
                       .match = NEW(job, int, edges->n),
                       .reached = NEW(job, int, n_columns)};
  for (int c = 0; c < n_columns && !job_stopped(job); c++) {
    matching.columns[c].row = -1;
  }
  for (int row = 0; row < edges->n && !job_stopped(job); row++) {
    add_row(&matching, row);
  }
  double total = 0;
  for (int row = 0; row < edges->n && !job_stopped(job); row++) {
    for (int e = edges->start[row]; e < edges->start[row + 1]; e++) {
      total += edges->item[e] == matching.match[row] ? weight[e] : 0;
    }
  }
  return total;
}
