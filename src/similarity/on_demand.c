#include "similarity/on_demand.h"

#include <math.h>

enum { LARGEST_BATCH = 1 << 21 };

typedef struct {
  uint64_t *sum;
  int n; /* of its lookups */
} Sum;

struct Batch {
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

Batch *batch_new(const Scorer *scorer, int worker, int longest,
                 double expected) {
  Job *const job = scorer->job;
  const double bytes_each = 2 * sizeof(int) + sizeof(double) + sizeof(Sum);
  const double fits = (double)job_share(job, 16) / bytes_each;
  const int capacity = longest + (int)fmin(fmin(expected, fits), LARGEST_BATCH);
  const Batch parts = {.scorer = scorer,
                       .capacity = capacity,
                       .columns = NEW(job, int, capacity),
                       .values = NEW(job, double, capacity + 1),
                       .place = NEW(job, int, scorer->blank + 1),
                       .lookups = NEW(job, int, capacity),
                       .sums = NEW(job, Sum, capacity)};
  Batch *const batch = NEW(job, Batch, 1);
  if (job_stopped(job)) {
    return NULL;
  }
  *batch = parts;
  batch->scratch = scorer->scratch[worker];
  /* The blank column seems to be in every row already, and is worth 0 units. */
  batch->place[scorer->blank] = capacity + 1;
  batch->values[capacity] = scorer->similarity.low;
  return batch;
}

void batch_free(const Batch *batch) {
  if (batch) {
    Job *const job = batch->scorer->job;
    job_free(job, batch->columns);
    job_free(job, batch->values);
    job_free(job, batch->lookups);
    job_free(job, batch->sums);
  }
}

static void end_row(Batch *batch) {
  const Similarity *const similarity = &batch->scorer->similarity;
  const int start = batch->row_start;
  if (batch->n_columns > start) {
    similarity->row(similarity->source, batch->scratch, batch->row,
                    batch->columns + start, batch->n_columns - start,
                    batch->values + start);
  }
  batch->row_start = batch->n_columns;
}

void batch_add(Batch *batch, int row, const int *columns, int n,
               uint64_t *sum) {
  if (n > batch->capacity - batch->n_lookups) {
    batch_finish(batch);
  }
  if (row != batch->row) {
    end_row(batch);
    batch->row = row;
  }
  int *const place = batch->place;
  int *const distinct = batch->columns;
  int *const lookups = batch->lookups + batch->n_lookups;
  const int row_start = batch->row_start;
  int n_distinct = batch->n_columns;
  for (int k = 0; k < n; k++) {
    const int column = columns[k];
    const int last = place[column];
    const bool fresh = last <= row_start;
    distinct[n_distinct] = column;
    n_distinct += fresh;
    const int now = last + (n_distinct - last) * fresh; /* without a branch */
    place[column] = now;
    lookups[k] = now - 1;
  }
  batch->n_columns = n_distinct;
  batch->n_lookups += n;
  batch->sums[batch->n_sums].sum = sum;
  batch->sums[batch->n_sums++].n = n;
}

void batch_finish(Batch *batch) {
  const Scorer scorer = *batch->scorer;
  end_row(batch);
  similarity_settle(&scorer.similarity, batch->scratch);
  const int *lookup = batch->lookups;
  for (int s = 0; s < batch->n_sums; s++) {
    uint64_t total = 0;
    for (const int *const end = lookup + batch->sums[s].n; lookup < end;
         lookup++) {
      total += scorer_units(&scorer, batch->values[*lookup]);
    }
    *batch->sums[s].sum = total;
  }
  for (int k = 0; k < batch->n_columns; k++) {
    batch->place[batch->columns[k]] = 0;
  }
  batch->n_columns = batch->row_start = batch->n_lookups = batch->n_sums = 0;
}
