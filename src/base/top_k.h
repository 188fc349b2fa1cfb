/* Sorts scored items, or keeps the best few of a stream of them, in the
 * caller's memory. Of two with the same score, the lower item is the better. */
#ifndef MODWALK_BASE_TOP_K_H
#define MODWALK_BASE_TOP_K_H

typedef struct {
  double score;
  int item;
} Scored;

/* Puts the `most` best in front, the best first, and returns how many those
 * are. */
int sort_best(Scored *scored, int n, int most);

static inline void sort_scored(Scored *scored, int n) {
  sort_best(scored, n, n);
}

/* The entry that sorting would put at `place`. Reorders the entries. */
Scored select_scored(Scored *scored, int n, int place);

typedef struct {
  Scored *kept; /* a heap with the worst on top */
  int n;
  int capacity;
} TopK;

void top_k_offer(TopK *top_k, int item, double score);

#endif
