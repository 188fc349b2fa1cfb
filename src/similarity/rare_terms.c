#include "similarity/rare_terms.h"

/* Reading a column's tail takes as long as this many marks. */
enum { MARKS_PER_COLUMN = 32 };

/* Columns: first their tail's address is fetched, and later the tail. */
enum { FAR_AHEAD = 12, LOOK_AHEAD = 6 };

Tails tails_new(Job *job, const TermIndex *index, int most) {
  return (Tails){.index = index,
                 .has = NEW(job, bool, index->carriers.n),
                 .mark = NEW(job, uint64_t, index->n_profiles),
                 .near = NEW(job, int, most),
                 .far = NEW(job, int, most),
                 .shared = NEW(job, int, index->longest_tail + 1)};
}

/* Returns the number of marks that the row would make. */
static int64_t note_terms(const Tails *tails, bool has) {
  const TermIndex *const index = tails->index;
  int64_t marks = 0;
  for (int k = 0; k < set_size(&index->tail, tails->row); k++) {
    const int t = set_items(&index->tail, tails->row)[k];
    tails->has[t] = has;
    marks += set_size(&index->carriers, t);
  }
  return marks;
}

static void mark_carriers(const Tails *tails) {
  const TermIndex *const index = tails->index;
  uint64_t *const mark = tails->mark;
  for (int k = 0; k < set_size(&index->tail, tails->row); k++) {
    const int t = set_items(&index->tail, tails->row)[k];
    const int *const carrier = set_items(&index->carriers, t);
    const int n = set_size(&index->carriers, t);
    const uint64_t bit = k < 63 ? (uint64_t)1 << k : UNMARKED;
    for (int c = 0; c < n; c++) {
      mark[carrier[c]] |= bit;
    }
  }
}

void tails_divide(Tails *tails, int row, const int *columns, int n) {
  note_terms(tails, false);
  tails->row = row;
  const bool marking = note_terms(tails, true) < (int64_t)MARKS_PER_COLUMN * n;
  const Tails now = *tails;
  for (int k = 0; k < n; k++) {
    now.mark[columns[k]] = marking ? 0 : UNMARKED;
  }
  if (marking) {
    mark_carriers(tails);
  }
  int n_near = 0;
  for (int k = 0; k < n; k++) {
    now.near[n_near] = k;
    now.far[k - n_near] = k;
    n_near += now.mark[columns[k]] != 0;
  }
  tails->columns = columns;
  tails->n_near = n_near;
  tails->n_far = n - n_near;
}

int tails_read(const Tails *tails, int j) {
  const Sets *const tail = &tails->index->tail;
  const int *const columns = tails->columns;
  const int *const near = tails->near + j;
  if (j + FAR_AHEAD < tails->n_near) {
    __builtin_prefetch(&tail->start[columns[near[FAR_AHEAD]]]);
    const int *const later = set_items(tail, columns[near[LOOK_AHEAD]]);
    __builtin_prefetch(later);
    __builtin_prefetch(later + 16);
  }
  const int *const term = set_items(tail, columns[near[0]]);
  const int size = set_size(tail, columns[near[0]]);
  const bool *const has = tails->has;
  int *const shared = tails->shared;
  int n = 0;
  for (int k = 0; k < size; k++) {
    const int t = term[k];
    shared[n] = t;
    n += has[t];
  }
  return n;
}
