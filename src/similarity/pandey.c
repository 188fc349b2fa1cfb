/* Pandey's measure: -log2 of the share of proteins that carry every term that
 * a pair shares. Most pairs share a head that was counted before. The others
 * wait for the census. */
#include "similarity/pandey_queries.h"
#include "similarity/rare_terms.h"
#include "similarity/similarity.h"

#include <math.h>

enum { CHUNK = 32, MOST_WAITING = 1 << 19 };

typedef struct {
  TermIndex index;
  const Census *census;
  double *surprise; /* by count of proteins, and 0 for a count of 0 */
} Pandey;

/* A count of proteins, or ~q while question q is open. A new cache says that
 * the empty head has a count of 0. */
typedef struct {
  Head *key;
  int *count;
  int shift; /* from a hash to a slot */
} Cache;

typedef struct {
  double *out;
  int question;
  int slot; /* in the cache, or any if the pair shares tail terms */
} Waiting;

typedef struct {
  Tails tails;
  Cache cache;
  Questions *questions;
  Waiting *waiting;
  int n_waiting;
  int capacity;
} Scratch;

/* Sixteen or more slots for each profile, unless memory is short. */
static Cache cache_new(Job *job, const TermIndex *index) {
  const size_t affordable = job_share(job, 16) / sizeof(Head);
  size_t slots = 2;
  int shift = 63;
  for (; slots < 16 * (size_t)index->n_profiles && 2 * slots <= affordable;
       shift--) {
    slots *= 2;
  }
  return (Cache){NEW(job, Head, slots), NEW(job, int, slots), shift};
}

INLINE int cache_slot(const Cache *cache, const Head *x) {
  uint64_t folded = 0;
#pragma GCC unroll 8
  for (int w = 0; w < HEAD_WORDS; w++) {
    folded += x->word[w] << (7 * w) | x->word[w] >> ((64 - 7 * w) % 64);
  }
  return (int)((folded ^ (folded >> 32)) * 0x9e3779b97f4a7c15U >> cache->shift);
}

static void *new_scratch(Job *job, const void *source, int most) {
  const Pandey *const pandey = source;
  const double pairs = (double)most * pandey->index.n_profiles;
  const double affordable = (double)job_share(job, 32) / 64;
  const int capacity = 1 + (int)fmin(fmin(pairs, affordable), MOST_WAITING);
  Scratch *const scratch = NEW(job, Scratch, 1);
  if (scratch) {
    *scratch =
        (Scratch){.tails = tails_new(job, &pandey->index, most),
                  .cache = cache_new(job, &pandey->index),
                  .questions = questions_new(job, pandey->census, capacity),
                  .waiting = NEW(job, Waiting, capacity),
                  .capacity = capacity};
  }
  return scratch;
}

static void settle(const void *source, void *memory) {
  const Pandey *const pandey = source;
  Scratch *const scratch = memory;
  const int *const counts = questions_answer(scratch->questions);
  for (int k = 0; k < scratch->n_waiting; k++) {
    const Waiting waiting = scratch->waiting[k];
    int *const cached = &scratch->cache.count[waiting.slot];
    *waiting.out = pandey->surprise[counts[waiting.question]];
    *cached = *cached == ~waiting.question ? counts[waiting.question] : *cached;
  }
  scratch->n_waiting = 0;
}

INLINE void wait_for(const Pandey *pandey, Scratch *scratch, Waiting waiting) {
  scratch->waiting[scratch->n_waiting++] = waiting;
  if (scratch->n_waiting == scratch->capacity ||
      questions_full(scratch->questions)) {
    settle(pandey, scratch);
  }
}

INLINE void score_head(const Pandey *pandey, Scratch *scratch,
                       const Head *shared, int slot, double *out) {
  const Cache *const cache = &scratch->cache;
  if (!head_equal(shared, &cache->key[slot])) {
    cache->key[slot] = *shared;
    cache->count[slot] =
        head_equal(shared, &(Head){{0}})
            ? 0
            : ~questions_ask(scratch->questions, shared, NULL, 0);
  }
  if (cache->count[slot] >= 0) {
    *out = pandey->surprise[cache->count[slot]];
  } else {
    wait_for(pandey, scratch, (Waiting){out, ~cache->count[slot], slot});
  }
}

/* Takes the far columns a chunk at a time, so that their cache misses overlap.
 */
INLINE void score_far(const Pandey *pandey, Scratch *scratch, double *out) {
  const Tails *const tails = &scratch->tails;
  const Head *const head = pandey->index.head;
  const Head own = head[tails->row];
  for (int first = 0; first < tails->n_far; first += CHUNK) {
    const int *const far = tails->far + first;
    const int left = tails->n_far - first;
    const int n = left < CHUNK ? left : CHUNK;
    Head shared[CHUNK];
    int slot[CHUNK];
    for (int k = 0; k < n; k++) {
      __builtin_prefetch(
          &head[tails->columns[far[k + CHUNK < left ? k + CHUNK : k]]]);
      shared[k] = head_and(&own, &head[tails->columns[far[k]]]);
    }
    for (int k = 0; k < n; k++) {
      slot[k] = cache_slot(&scratch->cache, &shared[k]);
      __builtin_prefetch(&scratch->cache.key[slot[k]]);
      __builtin_prefetch(&scratch->cache.count[slot[k]]);
    }
    for (int k = 0; k < n; k++) {
      score_head(pandey, scratch, &shared[k], slot[k], out + far[k]);
    }
  }
}

VECTORISED static void pandey_row(const void *source, void *memory, int i,
                                  const int *columns, int n, double *out) {
  const Pandey *const pandey = source;
  const Head *const head = pandey->index.head;
  Scratch *const scratch = memory;
  Tails *const tails = &scratch->tails;
  tails_divide(tails, i, columns, n);
  for (int j = 0; j < tails->n_near; j++) {
    const int k = tails->near[j];
    const int later = tails->near[j + 8 < tails->n_near ? j + 8 : j];
    __builtin_prefetch(&head[columns[later]]);
    const int n_shared = tails_shared(tails, j);
    if (n_shared == 0) {
      tails->far[tails->n_far++] = k;
      continue;
    }
    const Head shared = head_and(&head[i], &head[columns[k]]);
    const int question =
        questions_ask(scratch->questions, &shared, tails->shared, n_shared);
    wait_for(pandey, scratch, (Waiting){out + k, question, 0});
  }
  score_far(pandey, scratch, out);
}

Similarity similarity_pandey(Job *job, const Sets *terms, int n_terms) {
  const int n = terms->n;
  const Pandey parts = {.index = term_index(job, terms, n_terms),
                        .surprise = NEW(job, double, n + 2)};
  Pandey *const pandey = NEW(job, Pandey, 1);
  if (job_stopped(job)) {
    return (Similarity){0};
  }
  *pandey = parts;
  pandey->census = census_new(job, &pandey->index);
  for (int count = 1; count <= n; count++) {
    pandey->surprise[count] = log2((double)n / count);
  }
  return (Similarity){.n_profiles = pandey->index.n_profiles,
                      .profile = pandey->index.profile,
                      .high = pandey->surprise[1],
                      .source = pandey,
                      .new_scratch = new_scratch,
                      .row = pandey_row,
                      .settle = settle};
}
