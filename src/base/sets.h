/* Many sets of integers in two arrays: set i is item[start[i] .. start[i + 1]).
 * Those made here belong to the job. */
#ifndef MODWALK_BASE_SETS_H
#define MODWALK_BASE_SETS_H

#include "base/job.h"

typedef struct {
  int n;
  const int *start;
  const int *item;
} Sets;

static inline int set_size(const Sets *sets, int i) {
  return sets->start[i + 1] - sets->start[i];
}

static inline const int *set_items(const Sets *sets, int i) {
  return sets->item + sets->start[i];
}

/* The place of `item` among `n` ascending items, if it is one of them. */
static inline int sorted_place(const int *sorted, int n, int item) {
  const int *at = sorted;
  while (n > 1) {
    const int half = n / 2;
    at += at[half] <= item ? half : 0;
    n -= half;
  }
  return (int)(at - sorted);
}

static inline bool sorted_holds(const int *sorted, int n, int item) {
  return n > 0 && sorted[sorted_place(sorted, n, item)] == item;
}

/* 0, 1, ..., n - 1. */
int *count_up(Job *job, int n);

/* For each of `n_items` items, the sets that hold it, in ascending order. */
Sets sets_transpose(Job *job, const Sets *sets, int n_items);

/* The same sets, each in ascending order. */
Sets sets_sorted(Job *job, const Sets *sets, int n_items);

void sets_free(Job *job, const Sets *sets);

/* Sets that are written one after another. Start from a zeroed builder. Once
 * the job has stopped, writing does nothing. */
typedef struct {
  int n;
  int n_items;
  int *start;
  int *item;
} SetBuilder;

void sets_append(Job *job, SetBuilder *builder, const int *items, int n);
Sets sets_built(const SetBuilder *builder);

#endif
