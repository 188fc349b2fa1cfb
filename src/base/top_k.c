#include "base/top_k.h"

#include <stdbool.h>
#include <stdlib.h>

static inline bool worse(Scored x, Scored y) {
  return x.score < y.score || (x.score == y.score && x.item > y.item);
}

static int best_first(const void *left, const void *right) {
  const Scored *const a = left;
  const Scored *const b = right;
  const int order = (a->score < b->score) - (a->score > b->score);
  return order ? order : a->item - b->item;
}

void sort_scored(Scored *scored, int n) {
  qsort(scored, (size_t)n, sizeof *scored, best_first);
}

static void replace_top(Scored *heap, int n, Scored entry) {
  int at = 0;
  for (int child = 1; child < n; child = 2 * at + 1) {
    child += child + 1 < n && worse(heap[child + 1], heap[child]);
    if (!worse(heap[child], entry)) {
      break;
    }
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = entry;
}

void best_offer(Best *best, int item, double score) {
  const Scored entry = {score, item};
  if (best->n < best->capacity) {
    int at = best->n++;
    for (; at > 0 && worse(entry, best->kept[(at - 1) / 2]);
         at = (at - 1) / 2) {
      best->kept[at] = best->kept[(at - 1) / 2];
    }
    best->kept[at] = entry;
  } else if (worse(best->kept[0], entry)) {
    replace_top(best->kept, best->n, entry);
  }
}

void best_sort(Best *best) {
  for (int n = best->n - 1; n > 0; n--) {
    const Scored worst = best->kept[0];
    replace_top(best->kept, n, best->kept[n]);
    best->kept[n] = worst;
  }
}
