/* Pandey's measure: -log2 of the share of proteins that carry every term that
 * a pair shares. Most pairs share a head that was counted before. The others
 * wait for a query to the index. */
#include "similarity/pandey_queries.h"
#include "similarity/rare_terms.h"
#include "similarity/similarity.h"

#include <math.h>

enum { CHUNK = 32, MOST_WAITING = 1 << 19 };

typedef struct {
  TermIndex terms;
  const PandeyIndex *index;
  double *information; /* by count of proteins, and 0 for a count of 0 */
} Pandey;

/* A count of proteins, or ~q while query q is open. A new cache says that
 * the empty head has a count of 0. */
typedef struct {
  Head *key;
  int *count;
  int shift; /* from a hash to a slot */
} Cache;

typedef struct {
  double *out;
  int query;
  int slot; /* in the cache, or any if the pair shares rare terms */
} Waiting;

typedef struct {
  RareTerms rare;
  int *far; /* places of the row's columns that share no rare term */
  int n_far;
  Cache cache;
  PandeyQueries *queries;
  Waiting *waiting;
  int n_waiting;
  int capacity;
} Scratch;

/* Sixteen or more slots for each profile, unless memory is short. */
static Cache cache_new(Job *job, const TermIndex *terms) {
  const size_t affordable = job_share(job, 16) / sizeof(Head);
  size_t slots = 2;
  int shift = 63;
  for (; slots < 16 * (size_t)terms->n_profiles && 2 * slots <= affordable;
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
  const double pairs = (double)most * pandey->terms.n_profiles;
  const double affordable = (double)job_share(job, 32) / 64;
  const int capacity = 1 + (int)fmin(fmin(pairs, affordable), MOST_WAITING);
  Scratch *const scratch = NEW(job, Scratch, 1);
  if (scratch) {
    *scratch = (Scratch){.rare = rare_terms_new(job, &pandey->terms, most),
                         .far = NEW(job, int, most),
                         .cache = cache_new(job, &pandey->terms),
                         .queries = queries_new(job, pandey->index, capacity),
                         .waiting = NEW(job, Waiting, capacity),
                         .capacity = capacity};
  }
  return scratch;
}

static void settle(const void *source, void *memory) {
  const Pandey *const pandey = source;
  Scratch *const scratch = memory;
  const int *const counts = queries_run(scratch->queries);
  for (int k = 0; k < scratch->n_waiting; k++) {
    const Waiting waiting = scratch->waiting[k];
    int *const cached = &scratch->cache.count[waiting.slot];
    *waiting.out = pandey->information[counts[waiting.query]];
    *cached = *cached == ~waiting.query ? counts[waiting.query] : *cached;
  }
  scratch->n_waiting = 0;
}

INLINE void wait_for(const Pandey *pandey, Scratch *scratch, Waiting waiting) {
  scratch->waiting[scratch->n_waiting++] = waiting;
  if (scratch->n_waiting == scratch->capacity ||
      queries_full(scratch->queries)) {
    settle(pandey, scratch);
  }
}

INLINE void score_head(const Pandey *pandey, Scratch *scratch,
                       const Head *shared, int slot, double *out) {
  const Cache *const cache = &scratch->cache;
  if (!head_equal(shared, &cache->key[slot])) {
    cache->key[slot] = *shared;
    cache->count[slot] = head_equal(shared, &(Head){{0}})
                             ? 0
                             : ~queries_add(scratch->queries, shared, NULL, 0);
  }
  if (cache->count[slot] >= 0) {
    *out = pandey->information[cache->count[slot]];
  } else {
    wait_for(pandey, scratch, (Waiting){out, ~cache->count[slot], slot});
  }
}

/* Takes the far columns a chunk at a time, so that their cache misses overlap.
 */
INLINE void score_far(const Pandey *pandey, Scratch *scratch, double *out) {
  const RareTerms *const rare = &scratch->rare;
  const Head *const head = pandey->terms.head;
  const Head own = head[rare->row];
  for (int first = 0; first < scratch->n_far; first += CHUNK) {
    const int *const far = scratch->far + first;
    const int left = scratch->n_far - first;
    const int n = left < CHUNK ? left : CHUNK;
    Head shared[CHUNK];
    int slot[CHUNK];
    for (int k = 0; k < n; k++) {
      __builtin_prefetch(
          &head[rare->columns[far[k + CHUNK < left ? k + CHUNK : k]]]);
      shared[k] = head_and(&own, &head[rare->columns[far[k]]]);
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
  const Head *const head = pandey->terms.head;
  Scratch *const scratch = memory;
  RareTerms *const rare = &scratch->rare;
  rare_terms_divide(rare, i, columns, n, scratch->far);
  scratch->n_far = n - rare->n_near;
  for (int j = 0; j < rare->n_near; j++) {
    const int k = rare->near[j];
    const int later = rare->near[j + 8 < rare->n_near ? j + 8 : j];
    __builtin_prefetch(&head[columns[later]]);
    const int n_shared = rare_terms_shared(rare, j);
    if (n_shared == 0) {
      scratch->far[scratch->n_far++] = k;
      continue;
    }
    const Head shared = head_and(&head[i], &head[columns[k]]);
    const int query =
        queries_add(scratch->queries, &shared, rare->shared, n_shared);
    wait_for(pandey, scratch, (Waiting){out + k, query, 0});
  }
  score_far(pandey, scratch, out);
}

Similarity similarity_pandey(Job *job, const Sets *terms, int n_terms) {
  const int n = terms->n;
  const Pandey parts = {.terms = term_index(job, terms, n_terms),
                        .information = NEW(job, double, n + 2)};
  Pandey *const pandey = NEW(job, Pandey, 1);
  if (job_stopped(job)) {
    return (Similarity){0};
  }
  *pandey = parts;
  pandey->index = pandey_index_new(job, &pandey->terms);
  for (int count = 1; count <= n; count++) {
    pandey->information[count] = log2((double)n / count);
  }
  return (Similarity){.n_profiles = pandey->terms.n_profiles,
                      .profile = pandey->terms.profile,
                      .high = pandey->information[1],
                      .source = pandey,
                      .new_scratch = new_scratch,
                      .row = pandey_row,
                      .settle = settle};
}
