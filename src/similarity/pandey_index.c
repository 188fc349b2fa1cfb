#include "similarity/pandey_index.h"

#include "base/parallel.h"

/* These keep the implied tails linear in size and in time, when many terms have
 * the same carriers or proteins have very many terms. */
enum { MOST_IMPLIED = 64, MOST_TRIED = 256 };

/* Places each term's bit sets; returns their total length. A term with one
 * carrier implies all of that carrier's, and needs none. */
static size_t lay_out(const Census *census) {
  const Sets *const carriers = &census->index->carriers;
  size_t total = 0;
  for (int t = 0; t < carriers->n; t++) {
    census->offset[t] = total;
    if (set_size(carriers, t) > 1) {
      total += census_words(census, t) * (size_t)census_reach(t);
    }
  }
  return total;
}

/* Mirrors each of the eight 64 x 64 squares of bits in its diagonal, by
 * swapping ever smaller corners. */
INLINE void transpose(Head *rows) {
  uint64_t mask = UINT32_MAX;
  for (int span = 32; span > 0; span /= 2, mask ^= mask << span) {
    for (int r = 0; r < 64; r = (r + span + 1) & ~span) {
      Head low = rows[r];
      Head high = rows[r + span];
      for (int w = 0; w < HEAD_WORDS; w++) {
        const uint64_t differ = ((low.word[w] >> span) ^ high.word[w]) & mask;
        low.word[w] ^= differ << span;
        high.word[w] ^= differ;
      }
      rows[r] = low;
      rows[r + span] = high;
    }
  }
}

INLINE void index_heads(const Census *census, int t) {
  const Head *const head = census->index->head;
  const int *const carrier = set_items(&census->index->carriers, t);
  const int n = set_size(&census->index->carriers, t);
  const size_t n_words = census_words(census, t);
  Head implied = head[carrier[0]];
  for (int first = 0; first < n && n > 1; first += 64) {
    Head rows[64] = {{{0}}};
    for (int c = first; c < n && c < first + 64; c++) {
      rows[c - first] = head[carrier[c]];
      implied = head_and(&implied, &head[carrier[c]]);
    }
    transpose(rows);
    uint64_t *const column = census->bits + census->offset[t] + first / 64;
    for (int u = 0; u < t && u < HEAD_TERMS; u++) {
      column[(size_t)u * n_words] = rows[u % 64].word[u / 64];
    }
  }
  census->implied[t] = implied;
}

INLINE void index_tails(const Census *census, int t) {
  const Sets *const tails = &census->index->tail;
  const int *const carrier = set_items(&census->index->carriers, t);
  const int n = set_size(&census->index->carriers, t);
  const size_t n_words = census_words(census, t);
  for (int c = 0; c < n && n > 1; c++) {
    uint64_t *const column = census->bits + census->offset[t] + c / 64;
    /* The tail has t itself, which ends the loop. */
    for (const int *u = set_items(tails, carrier[c]); *u < t; u++) {
      column[(size_t)*u * n_words] |= (uint64_t)1 << (c % 64);
    }
  }
}

VECTORISED static void index_term(void *context, int t, int worker) {
  (void)worker;
  index_heads(context, t);
  if (census_reach(t) > HEAD_TERMS) {
    index_tails(context, t);
  }
}

/* Only for terms whose bit set is no larger than 64 bytes for each carrier. */
static void index_dense_terms(Job *job, Census *census) {
  const Sets *const carriers = &census->index->carriers;
  const size_t n_words = ((size_t)census->index->n_profiles + 63) / 64;
  int end = HEAD_TERMS;
  while (end < carriers->n && n_words <= 8 * (size_t)set_size(carriers, end)) {
    end++;
  }
  census->end_of_dense = end;
  census->dense_words = n_words;
  census->dense = NEW(job, uint64_t, (size_t)(end - HEAD_TERMS) * n_words);
  for (int t = HEAD_TERMS; t < end && !job_stopped(job); t++) {
    uint64_t *const set = census->dense + (size_t)(t - HEAD_TERMS) * n_words;
    for (int c = carriers->start[t]; c < carriers->start[t + 1]; c++) {
      set[carriers->item[c] / 64] |= (uint64_t)1 << (carriers->item[c] % 64);
    }
  }
}

static bool implies(const Census *census, int t, int u) {
  const Sets *const carriers = &census->index->carriers;
  for (int c = carriers->start[t + 1] - 1; c >= carriers->start[t]; c--) {
    if (!census_carries(census, carriers->item[c], u)) {
      return false;
    }
  }
  return true;
}

/* The carrier of t with the shortest tail. */
static int plainest_carrier(const TermIndex *index, int t) {
  const int *const carrier = set_items(&index->carriers, t);
  int best = carrier[0];
  for (int c = 1; c < set_size(&index->carriers, t); c++) {
    if (set_size(&index->tail, carrier[c]) < set_size(&index->tail, best)) {
      best = carrier[c];
    }
  }
  return best;
}

/* What tail term t implies is among the terms of any one carrier. */
static int list_implied(const Census *census, int t, int *found) {
  const Sets *const tails = &census->index->tail;
  const int carrier = plainest_carrier(census->index, t);
  const int *const tail = set_items(tails, carrier);
  const int place = sorted_place(tail, set_size(tails, carrier), t);
  const int last = place > MOST_TRIED ? place - MOST_TRIED : 0;
  int n = 0;
  for (int k = place - 1; k >= last && n < MOST_IMPLIED; k--) {
    found[n] = tail[k];
    n += implies(census, t, tail[k]);
  }
  return n;
}

static Sets find_implied_tails(Job *job, const Census *census) {
  SetBuilder implied = {0};
  for (int t = 0; t < census->index->carriers.n && !job_stopped(job); t++) {
    int found[MOST_IMPLIED];
    const int n = t < HEAD_TERMS ? 0 : list_implied(census, t, found);
    sets_append(job, &implied, found, n);
  }
  return sets_built(&implied);
}

Census *census_new(Job *job, const TermIndex *index) {
  const Census parts = {.index = index,
                        .implied = NEW(job, Head, index->carriers.n),
                        .offset = NEW(job, size_t, index->carriers.n)};
  Census *const census = NEW(job, Census, 1);
  if (job_stopped(job)) {
    return NULL;
  }
  *census = parts;
  census->bits = NEW(job, uint64_t, lay_out(census));
  parallel_for(job, index->carriers.n, index_term, census);
  index_dense_terms(job, census);
  census->implied_tail = find_implied_tails(job, census);
  return census;
}
