#include "similarity/on_demand.h"

#include <math.h>

enum { MOST_LOOKUPS = 1 << 21 };

typedef struct {
  uint64_t *sum;
  int n; /* of its lookups */
} Sum;

struct OnDemand {
  const Scorer *scorer;
  void *scratch;
  int capacity; /* of each list */

  /* The distinct columns of one row after another. */
  int *columns;
  double *values;
  int n_columns;
  int row;
  int row_start;
  int *place; /* by profile: where it last was in the columns, plus one */

  int *lookups; /* places in the columns */
  int n_lookups;
  Sum *sums;
  int n_sums;
};

OnDemand *on_demand_new(const Scorer *scorer, int worker, int longest,
                        double expected) {
  Job *const job = scorer->job;
  const double bytes_each = 2 * sizeof(int) + sizeof(double) + sizeof(Sum);
  const double fits = (double)job_share(job, 16) / bytes_each;
  const int capacity = longest + (int)fmin(fmin(expected, fits), MOST_LOOKUPS);
  const OnDemand parts = {.scorer = scorer,
                          .capacity = capacity,
                          .columns = NEW(job, int, capacity),
                          .values = NEW(job, double, capacity + 1),
                          .place = NEW(job, int, scorer->blank + 1),
                          .lookups = NEW(job, int, capacity),
                          .sums = NEW(job, Sum, capacity)};
  OnDemand *const on_demand = NEW(job, OnDemand, 1);
  if (job_stopped(job)) {
    return NULL;
  }
  *on_demand = parts;
  on_demand->scratch = scorer->scratch[worker];
  /* The blank column seems to be in every row already, and is worth 0 units. */
  on_demand->place[scorer->blank] = capacity + 1;
  on_demand->values[capacity] = scorer->similarity.low;
  return on_demand;
}

void on_demand_free(const OnDemand *on_demand) {
  if (on_demand) {
    Job *const job = on_demand->scorer->job;
    job_free(job, on_demand->columns);
    job_free(job, on_demand->values);
    job_free(job, on_demand->lookups);
    job_free(job, on_demand->sums);
    job_free(job, on_demand->place);
    job_free(job, on_demand);
  }
}

static void end_row(OnDemand *on_demand) {
  const Similarity *const similarity = &on_demand->scorer->similarity;
  const int start = on_demand->row_start;
  if (on_demand->n_columns > start) {
    similarity->row(similarity->source, on_demand->scratch, on_demand->row,
                    on_demand->columns + start, on_demand->n_columns - start,
                    on_demand->values + start);
  }
  on_demand->row_start = on_demand->n_columns;
}

void on_demand_add(OnDemand *on_demand, int row, const int *proteins, int n,
                   uint64_t *sum) {
  if (n > on_demand->capacity - on_demand->n_lookups) {
    on_demand_finish(on_demand);
  }
  if (row != on_demand->row) {
    end_row(on_demand);
    on_demand->row = row;
  }
  const int *const profile = on_demand->scorer->profile;
  int *const place = on_demand->place;
  int *const distinct = on_demand->columns;
  int *const lookups = on_demand->lookups + on_demand->n_lookups;
  const int row_start = on_demand->row_start;
  int n_distinct = on_demand->n_columns;
  for (int k = 0; k < n; k++) {
    const int column = profile[proteins[k]];
    const int last = place[column];
    const bool fresh = last <= row_start;
    distinct[n_distinct] = column;
    n_distinct += fresh;
    const int now = last + (n_distinct - last) * fresh; /* without a branch */
    place[column] = now;
    lookups[k] = now - 1;
  }
  on_demand->n_columns = n_distinct;
  on_demand->n_lookups += n;
  on_demand->sums[on_demand->n_sums].sum = sum;
  on_demand->sums[on_demand->n_sums++].n = n;
}

void on_demand_finish(OnDemand *on_demand) {
  const Scorer scorer = *on_demand->scorer;
  end_row(on_demand);
  similarity_settle(&scorer.similarity, on_demand->scratch);
  const int *lookup = on_demand->lookups;
  for (int s = 0; s < on_demand->n_sums; s++) {
    uint64_t total = 0;
    for (const int *const end = lookup + on_demand->sums[s].n; lookup < end;
         lookup++) {
      total += scorer_units(&scorer, on_demand->values[*lookup]);
    }
    *on_demand->sums[s].sum = total;
  }
  for (int k = 0; k < on_demand->n_columns; k++) {
    on_demand->place[on_demand->columns[k]] = 0;
  }
  on_demand->n_columns = on_demand->row_start = on_demand->n_lookups =
      on_demand->n_sums = 0;
}
