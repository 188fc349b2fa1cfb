/* Sorts scored items, or keeps the best few of a stream of them, in the
 * caller's memory. Of two with the same score, the lower item is the better. */
#ifndef MODWALK_BASE_TOP_K_H
#define MODWALK_BASE_TOP_K_H

typedef struct {
  double score;
  int item;
} Scored;

/* The best first. */
void sort_scored(Scored *scored, int n);

typedef struct {
  Scored *kept; /* a heap with the worst on top, until sorted */
  int n;
  int capacity;
} TopK;

void top_k_offer(TopK *top_k, int item, double score);

/* Puts `kept` in order, the best first. Set n to 0 to start again. */
void top_k_sort(TopK *top_k);

#endif
