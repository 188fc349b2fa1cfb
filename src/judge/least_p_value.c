/* Of the terms that k or more proteins have, the rarest has the least p-value.
 * So a group needs one test for each k, not one for each term. */
#include "judge/least_p_value.h"

#include "base/hypergeometric.h"
#include "base/random.h"

#include <float.h>
#include <math.h>

enum { REMEMBERED = 1 << 14 };

typedef struct {
  uint64_t key;
  double value;
} Remembered;

struct LeastP {
  const TermIndex *index;
  Hypergeometric table;
  Head *at_least; /* by k: the head terms that k or more have */
  int *rarest;    /* by k: such a rare term, or -1 */
  /* By rare term: its count in the low 10 bits, and above them the number of
   * the group that it was counted for, which spares clearing it. */
  uint64_t *count;
  uint64_t group;
  Remembered tests[REMEMBERED];
};

LeastP *least_p_new(Job *job, const TermIndex *index, int largest) {
  LeastP *const self = NEW(job, LeastP, 1);
  if (self) {
    self->index = index;
    self->table = hypergeometric_new(job, index->n_proteins);
    self->at_least = NEW(job, Head, largest + 1);
    self->rarest = NEW(job, int, largest + 1);
    self->count = NEW(job, uint64_t, index->carriers.n);
  }
  return self;
}

INLINE double test(LeastP *self, int hits, int draws, int carriers) {
  const uint64_t key =
      (uint64_t)carriers << 20 | (uint64_t)draws << 10 | (uint64_t)hits;
  Remembered *const slot = &self->tests[scramble(key) % REMEMBERED];
  if (slot->key != key) {
    const double p = hypergeometric_upper(&self->table, hits, draws, carriers,
                                          self->index->n_proteins);
    *slot = (Remembered){key, -log10(fmax(p, DBL_MIN))};
  }
  return slot->value;
}

/* Adds the protein that makes the group `size` strong. */
INLINE void add_protein(LeastP *self, int profile, int size) {
  const Head own = self->index->head[profile];
  self->at_least[size] = (Head){{0}};
  self->rarest[size] = -1;
  for (int k = size; k > 0; k--) {
    const Head raised = k > 1 ? head_and(&self->at_least[k - 1], &own) : own;
    for (int w = 0; w < HEAD_WORDS; w++) {
      self->at_least[k].word[w] |= raised.word[w];
    }
  }
  const int *const rare = set_items(&self->index->rare, profile);
  const uint64_t group = self->group;
  for (int i = set_size(&self->index->rare, profile) - 1; i >= 0; i--) {
    uint64_t *const count = &self->count[rare[i]];
    if (*count < group) {
      *count = group + 1;
    } else if (rare[i] > self->rarest[++*count - group]) {
      self->rarest[*count - group] = rare[i];
    }
  }
}

VECTORISED static double best_test(LeastP *self, const int *proteins, int n) {
  self->group += 1 << 10;
  for (int i = 0; i < n; i++) {
    add_protein(self, self->index->profile[proteins[i]], i + 1);
  }
  double best = 0;
  for (int k = 2; k <= n; k++) {
    const int t = self->rarest[k] >= 0 ? self->rarest[k]
                                       : head_rarest(&self->at_least[k]);
    if (t >= 0) {
      best = fmax(best, test(self, k, n, set_size(&self->index->carriers, t)));
    }
  }
  return best;
}

double least_p_score(LeastP *self, const int *proteins, int n) {
  return best_test(self, proteins, n);
}
