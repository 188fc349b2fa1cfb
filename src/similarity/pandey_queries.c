#include "similarity/pandey_queries.h"

#include "similarity/pandey_bitsets.h"

#include <string.h>

typedef struct {
  int term;  /* the rarest */
  int first; /* of its conditions among the rare terms */
  int n_rare;
} Query;

/* Queries are answered a few at a time, each step for all of them before the
 * next. That hides cache misses, and loops whose length nothing can predict. */
enum { GROUP = 32 };

typedef struct {
  int n;
  Query query[GROUP]; /* with the rare terms that have no bit set */
  Head left[GROUP];   /* the terms that no condition implies yet */
  int n_conditions[GROUP];
  /* Padded, or the rows would compete for one cache set. */
  uint16_t conditions[GROUP][COMMON_TERMS + 32];
} Group;

struct PandeyQueries {
  Job *job;
  const PandeyIndex *index;
  int capacity;
  int n;
  Query *query;
  Head *heads;
  int *rare_terms;
  int n_rare_terms;
  bool *covered; /* by term; false between queries */
  int *bucket;   /* by term */
  int *order;
  int *passed; /* places among a term's carriers */
  int *counts;
  Group group;
};

PandeyQueries *queries_new(Job *job, const PandeyIndex *index, int capacity) {
  const TermIndex *const terms = index->terms;
  PandeyQueries *const self = NEW(job, PandeyQueries, 1);
  if (self) {
    self->job = job;
    self->index = index;
    self->capacity = capacity;
    self->query = NEW(job, Query, capacity);
    self->heads = NEW(job, Head, capacity);
    self->rare_terms = NEW(job, int, capacity + terms->most_rare);
    self->covered = NEW(job, bool, terms->carriers.n);
    self->bucket = NEW(job, int, terms->carriers.n + 1);
    self->order = NEW(job, int, capacity);
    self->passed = NEW(job, int, terms->n_proteins);
    self->counts = NEW(job, int, capacity);
  }
  return self;
}

bool queries_full(const PandeyQueries *self) {
  return self->n == self->capacity || self->n_rare_terms >= self->capacity;
}

/* Keeps the rare terms, the rarest apart, that no rarer one implies. */
static void add_rare_conditions(PandeyQueries *self, const int *rare, int n) {
  const Sets *const implied = &self->index->implied_rare;
  const int t = rare[n - 1];
  if (set_size(implied, t) == n - 1 ||
      set_size(&self->index->terms->carriers, t) == 1) {
    return;
  }
  for (int k = n - 1; k >= 0; k--) {
    const int u = rare[k];
    if (!self->covered[u]) {
      self->rare_terms[self->n_rare_terms] = u;
      self->n_rare_terms += u != t;
      for (int j = implied->start[u]; j < implied->start[u + 1]; j++) {
        self->covered[implied->item[j]] = true;
      }
    } else if (set_size(implied, u) > 0) {
      /* Lists stop short, so a long chain of terms is followed link by link. */
      self->covered[set_items(implied, u)[0]] = true;
    }
    self->covered[u] = false;
  }
}

int queries_add(PandeyQueries *self, const Head *head, const int *rare, int n) {
  const int first = self->n_rare_terms;
  if (n > 0) {
    add_rare_conditions(self, rare, n);
  }
  self->query[self->n] = (Query){n > 0 ? rare[n - 1] : head_rarest(head), first,
                                 self->n_rare_terms - first};
  self->heads[self->n] = *head;
  return self->n++;
}

static void order_by_term(const PandeyQueries *self) {
  const int n_terms = self->index->terms->carriers.n;
  int *const bucket = self->bucket;
  memset(bucket, 0, sizeof(int) * ((size_t)n_terms + 1));
  for (int q = 0; q < self->n; q++) {
    bucket[self->query[q].term + 1]++;
  }
  for (int t = 0; t < n_terms; t++) {
    bucket[t + 1] += bucket[t];
  }
  for (int q = 0; q < self->n; q++) {
    self->order[bucket[self->query[q].term]++] = q;
  }
}

INLINE void add_condition(Group *group, int g, int u, const Head *implied) {
  group->conditions[g][group->n_conditions[g]++] = (uint16_t)u;
  head_remove(&group->left[g], &implied[u]);
}

/* Takes the first of the `left` queries in `order`, and asks for the next. */
INLINE void take_group(PandeyQueries *self, const int *order, int left) {
  const Head *const implied = self->index->implied;
  Group *const group = &self->group;
  group->n = left < GROUP ? left : GROUP;
  for (int g = 0; g < group->n; g++) {
    const int later = order[g + GROUP < left ? g + GROUP : g];
    __builtin_prefetch(&self->query[later]);
    __builtin_prefetch(&self->heads[later]);
    Query query = self->query[order[g]];
    group->left[g] = self->heads[order[g]];
    head_remove(&group->left[g], &implied[query.term]);
    group->n_conditions[g] = 0;
    for (; query.n_rare > 0 && query.term < COMMON_TERMS; query.n_rare--) {
      add_condition(group, g, self->rare_terms[query.first++], implied);
    }
    group->query[g] = query;
  }
}

/* Makes each query's rarest term in word w a condition, until none is left. */
INLINE void add_head_conditions(Group *group, int w, const Head *implied) {
  int open[GROUP] = {0};
  int n_open = 0;
  for (int g = 0; g < group->n; g++) {
    open[n_open] = g;
    n_open += group->left[g].word[w] != 0;
  }
  while (n_open > 0) {
    int still = 0;
    for (int k = 0; k < n_open; k++) {
      const int g = open[k];
      const uint64_t word = group->left[g].word[w];
      const int u = 64 * w + (63 ^ __builtin_clzll(word));
      add_condition(group, g, u, implied);
      open[still] = g;
      still += (word & ~implied[u].word[w]) != 0;
    }
    n_open = still;
  }
}

INLINE Intersection intersection_of(const PandeyQueries *self, int g) {
  return intersection_new(self->index, self->group.query[g].term,
                          self->group.conditions[g],
                          self->group.n_conditions[g]);
}

INLINE int answer(const PandeyQueries *self, int g) {
  const Query query = self->group.query[g];
  const Intersection intersection = intersection_of(self, g);
  if (query.n_rare == 0) {
    return intersection_count(&intersection);
  }
  const int *const carrier =
      set_items(&self->index->terms->carriers, query.term);
  int *const passed = self->passed;
  int n = intersection_list(&intersection, passed);
  for (int k = 0; k < query.n_rare; k++) {
    const int u = self->rare_terms[query.first + k];
    int still = 0;
    for (int c = 0; c < n; c++) {
      const int place = passed[c];
      passed[still] = place;
      still += carries_rare_term(self->index, carrier[place], u);
    }
    n = still;
  }
  return n;
}

VECTORISED static void answer_group(PandeyQueries *self, int first) {
  take_group(self, self->order + first, self->n - first);
  for (int w = HEAD_WORDS - 1; w >= 0; w--) {
    add_head_conditions(&self->group, w, self->index->implied);
  }
  for (int g = 0; g < self->group.n; g++) {
    const Intersection later =
        intersection_of(self, g + 2 < self->group.n ? g + 2 : g);
    intersection_prefetch(&later);
    self->counts[self->order[first + g]] = answer(self, g);
  }
}

const int *queries_run(PandeyQueries *self) {
  order_by_term(self);
  for (int q = 0; q < self->n && !job_stopped(self->job); q += GROUP) {
    answer_group(self, q);
  }
  self->n = 0;
  self->n_rare_terms = 0;
  return self->counts;
}
