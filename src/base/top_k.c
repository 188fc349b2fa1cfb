#include "base/top_k.h"

#include "base/random.h"

#include <stdbool.h>

/* Without a branch, since no predictor can guess the answer. */
static inline bool worse(Scored x, Scored y) {
  return (x.score < y.score) | (!(x.score > y.score) & (x.item > y.item));
}

/* By field: reading all of an entry that was just written in parts stalls. */
static inline void swap(Scored *x, Scored *y) {
  const Scored held = {x->score, x->item};
  x->score = y->score;
  x->item = y->item;
  y->score = held.score;
  y->item = held.item;
}

/* Moves what is better than a random entry in front of it, and returns its
 * place. To land near `most`, that entry is the best of several. */
static int partition(Scored *scored, int n, int most, Random *random) {
  swap(&scored[random_below(random, n)], &scored[n - 1]);
  for (int draws = n / 2 / most; draws > 1; draws--) {
    Scored *const other = &scored[random_below(random, n)];
    if (worse(scored[n - 1], *other)) {
      swap(other, &scored[n - 1]);
    }
  }
  const Scored pivot = scored[n - 1];
  int place = 0;
  for (int k = 0; k < n - 1; k++) {
    /* Copies of the pivot go to either side in turn. */
    const bool better =
        worse((Scored){pivot.score, pivot.item + (k & 1)}, scored[k]);
    swap(&scored[k], &scored[place]);
    place += better;
  }
  swap(&scored[place], &scored[n - 1]);
  return place;
}

static void quicksort(Scored *scored, int n, int most, Random *random) {
  while (n > 1 && most > 0) {
    const int place = partition(scored, n, most, random);
    quicksort(scored + place + 1, n - place - 1, most - place - 1, random);
    n = place;
  }
}

int sort_best(Scored *scored, int n, int most) {
  quicksort(scored, n, most, &(Random){0});
  return n < most ? n : most;
}

Scored select_scored(Scored *scored, int n, int place) {
  Random random = {0};
  while (n > 1) {
    const int at = partition(scored, n, n, &random);
    if (at < place) {
      scored += at + 1;
      place -= at + 1;
      n -= at + 1;
    } else {
      n = at > place ? at : 0;
    }
  }
  return scored[place];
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
