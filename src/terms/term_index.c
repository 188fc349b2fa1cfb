#include "terms/term_index.h"

#include "base/random.h"
#include "base/top_k.h"

#include <string.h>

static bool same_set(const Sets *sets, int i, int j) {
  const int n = set_size(sets, i);
  return n == set_size(sets, j) &&
         memcmp(set_items(sets, i), set_items(sets, j),
                sizeof(int) * (size_t)n) == 0;
}

/* Numbers the profiles in the order of their first proteins. */
static void find_profiles(Job *job, const Sets *terms, TermIndex *index) {
  const int n_slots = 2 * terms->n;
  int *const seen = NEW(job, int, n_slots); /* a protein plus one */
  index->profile = NEW(job, int, terms->n);
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    uint64_t hash = 0;
    for (int k = terms->start[p]; k < terms->start[p + 1]; k++) {
      hash += scramble((uint64_t)terms->item[k]);
    }
    int slot = bits_below(hash, n_slots);
    while (seen[slot] && !same_set(terms, p, seen[slot] - 1)) {
      slot = (slot + 1) % n_slots;
    }
    index->profile[p] =
        seen[slot] ? index->profile[seen[slot] - 1] : index->n_profiles++;
    seen[slot] = p + 1;
  }
  job_free(job, seen);
}

/* Lists each term's carriers under its new number, and returns the numbers. */
static int *rank_terms(Job *job, const Sets *terms, int n_terms,
                       TermIndex *index) {
  const int total = terms->start[terms->n];
  Scored *const ranked = NEW(job, Scored, n_terms); /* by carriers */
  int *const rank = NEW(job, int, n_terms);
  int *const start = NEW(job, int, n_terms + 2);
  int *const item = NEW(job, int, total);
  if (job_stopped(job)) {
    return NULL;
  }
  for (int k = 0; k < total; k++) {
    ranked[terms->item[k]].score++;
    ranked[terms->item[k]].item = terms->item[k];
  }
  sort_scored(ranked, n_terms);
  int n = 0;
  for (; n < n_terms && ranked[n].score > 0; n++) {
    rank[ranked[n].item] = n;
    start[n + 2] = start[n + 1] + (int)ranked[n].score;
  }
  for (int p = 0; p < terms->n; p++) {
    for (int k = terms->start[p]; k < terms->start[p + 1]; k++) {
      item[start[rank[terms->item[k]] + 1]++] = index->profile[p];
    }
  }
  index->carriers = (Sets){n, start, item};
  job_free(job, ranked);
  return rank;
}

static void split_head_and_rare(Job *job, const Sets *terms, const int *rank,
                                TermIndex *index) {
  index->head = NEW(job, Head, index->n_profiles);
  int *const rare = NEW(job, int, index->carriers.n);
  SetBuilder lists = {0};
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    if (index->profile[p] < lists.n) {
      continue;
    }
    int n = 0;
    for (int k = terms->start[p]; k < terms->start[p + 1]; k++) {
      const int t = rank[terms->item[k]];
      if (t < HEAD_TERMS) {
        index->head[lists.n].word[t / 64] |= (uint64_t)1 << (t % 64);
      } else {
        rare[n++] = t;
      }
    }
    sets_append(job, &lists, rare, n);
    index->most_rare = n > index->most_rare ? n : index->most_rare;
  }
  const Sets unsorted = sets_built(&lists);
  index->rare = sets_sorted(job, &unsorted, index->carriers.n);
  job_free(job, lists.item);
}

TermIndex term_index(Job *job, const Sets *terms, int n_terms) {
  if (job_stopped(job)) {
    return (TermIndex){0};
  }
  TermIndex index = {.n_proteins = terms->n};
  find_profiles(job, terms, &index);
  const int *const rank = rank_terms(job, terms, n_terms, &index);
  split_head_and_rare(job, terms, rank, &index);
  return job_stopped(job) ? (TermIndex){0} : index;
}
