#include "similarity/pandey_queries.h"

#include "similarity/pandey_bitsets.h"

#include <string.h>

typedef struct {
  int term;  /* the rarest */
  int first; /* of its conditions among the tail terms */
  int n_tail;
} Question;

/* Questions are answered a few at a time, each step for all of them before the
 * next. That hides cache misses, and loops whose length nothing can predict. */
enum { GROUP = 32 };

typedef struct {
  int n;
  Question asked[GROUP]; /* with the tail terms that no sieve can test */
  Head left[GROUP];      /* the terms that no condition implies yet */
  int n_conditions[GROUP];
  /* Padded, or the rows would compete for one cache set. */
  uint16_t conditions[GROUP][COMMON_TERMS + 32];
} Group;

struct Questions {
  Job *job;
  const Census *census;
  int capacity;
  int n;
  Question *asked;
  Head *heads;
  int *tail_terms;
  int n_tail_terms;
  bool *covered; /* by term; false between questions */
  int *bucket;   /* by term */
  int *order;
  int *passed; /* places among a term's carriers */
  int *counts;
  Group group;
};

Questions *questions_new(Job *job, const Census *census, int capacity) {
  const TermIndex *const index = census->index;
  Questions *const self = NEW(job, Questions, 1);
  if (self) {
    self->job = job;
    self->census = census;
    self->capacity = capacity;
    self->asked = NEW(job, Question, capacity);
    self->heads = NEW(job, Head, capacity);
    self->tail_terms = NEW(job, int, capacity + index->longest_tail);
    self->covered = NEW(job, bool, index->carriers.n);
    self->bucket = NEW(job, int, index->carriers.n + 1);
    self->order = NEW(job, int, capacity);
    self->passed = NEW(job, int, index->n_proteins);
    self->counts = NEW(job, int, capacity);
  }
  return self;
}

bool questions_full(const Questions *self) {
  return self->n == self->capacity || self->n_tail_terms >= self->capacity;
}

/* Keeps the tail terms, the rarest apart, that no rarer one implies. */
static void add_tail_conditions(Questions *self, const int *tail, int n) {
  const Sets *const implied = &self->census->implied_tail;
  const int t = tail[n - 1];
  if (set_size(implied, t) == n - 1 ||
      set_size(&self->census->index->carriers, t) == 1) {
    return;
  }
  for (int k = n - 1; k >= 0; k--) {
    const int u = tail[k];
    if (!self->covered[u]) {
      self->tail_terms[self->n_tail_terms] = u;
      self->n_tail_terms += u != t;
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

int questions_ask(Questions *self, const Head *head, const int *tail, int n) {
  const int first = self->n_tail_terms;
  if (n > 0) {
    add_tail_conditions(self, tail, n);
  }
  self->asked[self->n] = (Question){n > 0 ? tail[n - 1] : head_rarest(head),
                                    first, self->n_tail_terms - first};
  self->heads[self->n] = *head;
  return self->n++;
}

static void order_by_term(const Questions *self) {
  const int n_terms = self->census->index->carriers.n;
  int *const bucket = self->bucket;
  memset(bucket, 0, sizeof(int) * ((size_t)n_terms + 1));
  for (int q = 0; q < self->n; q++) {
    bucket[self->asked[q].term + 1]++;
  }
  for (int t = 0; t < n_terms; t++) {
    bucket[t + 1] += bucket[t];
  }
  for (int q = 0; q < self->n; q++) {
    self->order[bucket[self->asked[q].term]++] = q;
  }
}

INLINE void add_condition(Group *group, int g, int u, const Head *implied) {
  group->conditions[g][group->n_conditions[g]++] = (uint16_t)u;
  head_remove(&group->left[g], &implied[u]);
}

/* Takes the first of the `left` questions in `order`, and asks for the next. */
INLINE void take_group(Questions *self, const int *order, int left) {
  const Head *const implied = self->census->implied;
  Group *const group = &self->group;
  group->n = left < GROUP ? left : GROUP;
  for (int g = 0; g < group->n; g++) {
    const int later = order[g + GROUP < left ? g + GROUP : g];
    __builtin_prefetch(&self->asked[later]);
    __builtin_prefetch(&self->heads[later]);
    Question question = self->asked[order[g]];
    group->left[g] = self->heads[order[g]];
    head_remove(&group->left[g], &implied[question.term]);
    group->n_conditions[g] = 0;
    for (; question.n_tail > 0 && question.term < COMMON_TERMS;
         question.n_tail--) {
      add_condition(group, g, self->tail_terms[question.first++], implied);
    }
    group->asked[g] = question;
  }
}

/* Makes each question's rarest term in word w a condition, until none is left.
 */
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

INLINE Sieve sieve_of(const Questions *self, int g) {
  return sieve_new(self->census, self->group.asked[g].term,
                   self->group.conditions[g], self->group.n_conditions[g]);
}

INLINE int answer(const Questions *self, int g) {
  const Question question = self->group.asked[g];
  const Sieve sieve = sieve_of(self, g);
  if (question.n_tail == 0) {
    return sieve_count(&sieve);
  }
  const int *const carrier =
      set_items(&self->census->index->carriers, question.term);
  int *const passed = self->passed;
  int n = sieve_list(&sieve, passed);
  for (int k = 0; k < question.n_tail; k++) {
    const int u = self->tail_terms[question.first + k];
    int still = 0;
    for (int c = 0; c < n; c++) {
      const int place = passed[c];
      passed[still] = place;
      still += census_carries(self->census, carrier[place], u);
    }
    n = still;
  }
  return n;
}

VECTORISED static void answer_group(Questions *self, int first) {
  take_group(self, self->order + first, self->n - first);
  for (int w = HEAD_WORDS - 1; w >= 0; w--) {
    add_head_conditions(&self->group, w, self->census->implied);
  }
  for (int g = 0; g < self->group.n; g++) {
    const Sieve later = sieve_of(self, g + 2 < self->group.n ? g + 2 : g);
    sieve_prefetch(&later);
    self->counts[self->order[first + g]] = answer(self, g);
  }
}

const int *questions_answer(Questions *self) {
  order_by_term(self);
  for (int q = 0; q < self->n && !job_stopped(self->job); q += GROUP) {
    answer_group(self, q);
  }
  self->n = 0;
  self->n_tail_terms = 0;
  return self->counts;
}
