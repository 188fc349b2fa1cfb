#include "similarity/pandey_index.h"

#include "base/parallel.h"

/* These keep the implied lists linear in size and in time, when many terms have
 * the same carriers or proteins have very many terms. */
enum { MOST_IMPLIED = 64, MOST_TRIED = 256 };

/* Places each term's bit sets; returns their total length. A term with one
 * carrier implies all of that carrier's, and needs none. */
static size_t lay_out(const PandeyIndex *index) {
  const Sets *const carriers = &index->terms->carriers;
  size_t total = 0;
  for (int t = 0; t < carriers->n; t++) {
    index->offset[t] = total;
    if (set_size(carriers, t) > 1) {
      total += bitset_words(index, t) * (size_t)bitsets_of_term(t);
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

INLINE void index_heads(const PandeyIndex *index, int t) {
  const Head *const head = index->terms->head;
  const int *const carrier = set_items(&index->terms->carriers, t);
  const int n = set_size(&index->terms->carriers, t);
  const size_t n_words = bitset_words(index, t);
  Head implied = head[carrier[0]];
  for (int first = 0; first < n && n > 1; first += 64) {
    Head rows[64] = {{{0}}};
    for (int c = first; c < n && c < first + 64; c++) {
      rows[c - first] = head[carrier[c]];
      implied = head_and(&implied, &head[carrier[c]]);
    }
    transpose(rows);
    uint64_t *const column = index->bits + index->offset[t] + first / 64;
    for (int u = 0; u < t && u < HEAD_TERMS; u++) {
      column[(size_t)u * n_words] = rows[u % 64].word[u / 64];
    }
  }
  index->implied[t] = implied;
}

INLINE void index_rare_terms(const PandeyIndex *index, int t) {
  const Sets *const rare = &index->terms->rare;
  const int *const carrier = set_items(&index->terms->carriers, t);
  const int n = set_size(&index->terms->carriers, t);
  const size_t n_words = bitset_words(index, t);
  for (int c = 0; c < n && n > 1; c++) {
    uint64_t *const column = index->bits + index->offset[t] + c / 64;
    /* The list has t itself, which ends the loop. */
    for (const int *u = set_items(rare, carrier[c]); *u < t; u++) {
      column[(size_t)*u * n_words] |= (uint64_t)1 << (c % 64);
    }
  }
}

VECTORISED static void index_term(void *context, int t, int worker) {
  (void)worker;
  index_heads(context, t);
  if (bitsets_of_term(t) > HEAD_TERMS) {
    index_rare_terms(context, t);
  }
}

/* Only for terms whose bit set is no larger than 64 bytes for each carrier. */
static void index_dense_terms(Job *job, PandeyIndex *index) {
  const Sets *const carriers = &index->terms->carriers;
  const size_t n_words = ((size_t)index->terms->n_profiles + 63) / 64;
  int end = HEAD_TERMS;
  while (end < carriers->n && n_words <= 8 * (size_t)set_size(carriers, end)) {
    end++;
  }
  index->end_of_dense = end;
  index->dense_words = n_words;
  index->dense = NEW(job, uint64_t, (size_t)(end - HEAD_TERMS) * n_words);
  for (int t = HEAD_TERMS; t < end && !job_stopped(job); t++) {
    uint64_t *const set = index->dense + (size_t)(t - HEAD_TERMS) * n_words;
    for (int c = carriers->start[t]; c < carriers->start[t + 1]; c++) {
      set[carriers->item[c] / 64] |= (uint64_t)1 << (carriers->item[c] % 64);
    }
  }
}

static bool implies(const PandeyIndex *index, int t, int u) {
  const Sets *const carriers = &index->terms->carriers;
  for (int c = carriers->start[t + 1] - 1; c >= carriers->start[t]; c--) {
    if (!carries_rare_term(index, carriers->item[c], u)) {
      return false;
    }
  }
  return true;
}

/* The carrier of t with the fewest rare terms. */
static int plainest_carrier(const TermIndex *terms, int t) {
  const int *const carrier = set_items(&terms->carriers, t);
  int best = carrier[0];
  for (int c = 1; c < set_size(&terms->carriers, t); c++) {
    if (set_size(&terms->rare, carrier[c]) < set_size(&terms->rare, best)) {
      best = carrier[c];
    }
  }
  return best;
}

/* What rare term t implies is among the terms of any one carrier. */
static int list_implied(const PandeyIndex *index, int t, int *found) {
  const Sets *const lists = &index->terms->rare;
  const int carrier = plainest_carrier(index->terms, t);
  const int *const rare = set_items(lists, carrier);
  const int place = sorted_place(rare, set_size(lists, carrier), t);
  const int last = place > MOST_TRIED ? place - MOST_TRIED : 0;
  int n = 0;
  for (int k = place - 1; k >= last && n < MOST_IMPLIED; k--) {
    found[n] = rare[k];
    n += implies(index, t, rare[k]);
  }
  return n;
}

static Sets find_implied_rare(Job *job, const PandeyIndex *index) {
  SetBuilder implied = {0};
  for (int t = 0; t < index->terms->carriers.n && !job_stopped(job); t++) {
    int found[MOST_IMPLIED];
    const int n = t < HEAD_TERMS ? 0 : list_implied(index, t, found);
    sets_append(job, &implied, found, n);
  }
  return sets_built(&implied);
}

PandeyIndex *pandey_index_new(Job *job, const TermIndex *terms) {
  const PandeyIndex parts = {.terms = terms,
                             .implied = NEW(job, Head, terms->carriers.n),
                             .offset = NEW(job, size_t, terms->carriers.n)};
  PandeyIndex *const index = NEW(job, PandeyIndex, 1);
  if (job_stopped(job)) {
    return NULL;
  }
  *index = parts;
  index->bits = NEW(job, uint64_t, lay_out(index));
  parallel_for(job, terms->carriers.n, index_term, index);
  index_dense_terms(job, index);
  index->implied_rare = find_implied_rare(job, index);
  return index;
}
