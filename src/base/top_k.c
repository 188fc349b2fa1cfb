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

void top_k_offer(TopK *top_k, int item, double score) {
  const Scored entry = {score, item};
  if (top_k->n < top_k->capacity) {
    int at = top_k->n++;
    for (; at > 0 && worse(entry, top_k->kept[(at - 1) / 2]);
         at = (at - 1) / 2) {
      top_k->kept[at] = top_k->kept[(at - 1) / 2];
    }
    top_k->kept[at] = entry;
  } else if (worse(top_k->kept[0], entry)) {
    replace_top(top_k->kept, top_k->n, entry);
  }
}

void top_k_sort(TopK *top_k) {
  for (int n = top_k->n - 1; n > 0; n--) {
    const Scored worst = top_k->kept[0];
    replace_top(top_k->kept, n, top_k->kept[n]);
    top_k->kept[n] = worst;
  }
}
