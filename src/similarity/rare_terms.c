#include "similarity/rare_terms.h"

/* Reading a column's list takes as long as this many marks. */
enum { MARKS_PER_COLUMN = 32 };

/* Columns: first their list's address is fetched, and later the list. */
enum { FAR_AHEAD = 12, LOOK_AHEAD = 6 };

RareTerms rare_terms_new(Job *job, const TermIndex *index, int most) {
  return (RareTerms){.index = index,
                     .has = NEW(job, bool, index->carriers.n),
                     .mark = NEW(job, uint64_t, index->n_profiles),
                     .near = NEW(job, int, most),

                     .shared = NEW(job, int, index->most_rare + 1)};
}

/* Returns the number of marks that the row would make. */
static int64_t note_terms(const RareTerms *rare, bool has) {
  const TermIndex *const index = rare->index;
  int64_t marks = 0;
  for (int k = 0; k < set_size(&index->rare, rare->row); k++) {
    const int t = set_items(&index->rare, rare->row)[k];
    rare->has[t] = has;
    marks += set_size(&index->carriers, t);
  }
  return marks;
}

static void mark_carriers(const RareTerms *rare) {
  const TermIndex *const index = rare->index;
  uint64_t *const mark = rare->mark;
  for (int k = 0; k < set_size(&index->rare, rare->row); k++) {
    const int t = set_items(&index->rare, rare->row)[k];
    const int *const carrier = set_items(&index->carriers, t);
    const int n = set_size(&index->carriers, t);
    const uint64_t bit = k < 63 ? (uint64_t)1 << k : UNMARKED;
    for (int c = 0; c < n; c++) {
      mark[carrier[c]] |= bit;
    }
  }
}

void rare_terms_divide(RareTerms *rare, int row, const int *columns, int n,
                       int *far) {
  note_terms(rare, false);
  rare->row = row;
  const bool marking = note_terms(rare, true) < (int64_t)MARKS_PER_COLUMN * n;
  const RareTerms now = *rare;
  for (int k = 0; k < n; k++) {
    now.mark[columns[k]] = marking ? 0 : UNMARKED;
  }
  if (marking) {
    mark_carriers(rare);
  }
  int n_near = 0;
  for (int k = 0; k < n; k++) {
    now.near[n_near] = k;
    if (far) {
      far[k - n_near] = k;
    }
    n_near += now.mark[columns[k]] != 0;
  }
  rare->columns = columns;
  rare->n_near = n_near;
}

int rare_terms_read(const RareTerms *rare, int j) {
  const Sets *const lists = &rare->index->rare;
  const int *const columns = rare->columns;
  const int *const near = rare->near + j;
  if (j + FAR_AHEAD < rare->n_near) {
    __builtin_prefetch(&lists->start[columns[near[FAR_AHEAD]]]);
    const int *const later = set_items(lists, columns[near[LOOK_AHEAD]]);
    __builtin_prefetch(later);
    __builtin_prefetch(later + 16);
  }
  const int *const term = set_items(lists, columns[near[0]]);
  const int size = set_size(lists, columns[near[0]]);
  const bool *const has = rare->has;
  int *const shared = rare->shared;
  int n = 0;
  for (int k = 0; k < size; k++) {
    const int t = term[k];
    shared[n] = t;
    n += has[t];
  }
  return n;
}
