#include "base/sets.h"

#include <limits.h>
#include <string.h>

int *count_up(Job *job, int n) {
  int *const values = NEW(job, int, n);
  for (int i = 0; values && i < n; i++) {
    values[i] = i;
  }
  return values;
}

Sets sets_transpose(Job *job, const Sets *sets, int n_items) {
  const int total = sets->start[sets->n];
  int *const start = NEW(job, int, n_items + 2);
  int *const item = NEW(job, int, total);
  if (job_stopped(job)) {
    return (Sets){0};
  }
  /* Counted two places up, so that filling leaves each start where it belongs.
   */
  for (int k = 0; k < total; k++) {
    start[sets->item[k] + 2]++;
  }
  for (int i = 2; i < n_items + 2; i++) {
    start[i] += start[i - 1];
  }
  for (int i = 0; i < sets->n; i++) {
    for (int k = sets->start[i]; k < sets->start[i + 1]; k++) {
      item[start[sets->item[k] + 1]++] = i;
    }
  }
  return (Sets){n_items, start, item};
}

/* Transposing twice sorts every set in linear time. */
Sets sets_sorted(Job *job, const Sets *sets, int n_items) {
  const Sets by_item =
      job_stopped(job) ? (Sets){0} : sets_transpose(job, sets, n_items);
  if (!by_item.start) {
    return (Sets){0};
  }
  const Sets sorted = sets_transpose(job, &by_item, sets->n);
  sets_free(job, &by_item);
  return sorted;
}

void sets_free(Job *job, const Sets *sets) {
  job_free(job, sets->start);
  job_free(job, sets->item);
}

void sets_append(Job *job, SetBuilder *builder, const int *items, int n) {
  if (n > INT_MAX - builder->n_items) {
    job_stop(job, STATUS_NO_MEMORY);
    return;
  }
  const int end = builder->n_items + n;
  builder->item = job_reserve(job, builder->item, (size_t)end, sizeof(int));
  builder->start =
      job_reserve(job, builder->start, (size_t)builder->n + 2, sizeof(int));
  if (job_stopped(job)) {
    return;
  }
  memcpy(builder->item + builder->n_items, items, sizeof(int) * (size_t)n);
  builder->n_items = end;
  builder->start[++builder->n] = end;
}

Sets sets_built(const SetBuilder *builder) {
  static const int none[1] = {0};
  return builder->n ? (Sets){builder->n, builder->start, builder->item}
                    : (Sets){0, none, none};
}
