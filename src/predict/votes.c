#include "predict/votes.h"

#include "base/solve.h"
#include "predict/columns.h"

#include <math.h>
#include <string.h>

void votes_init(Job *job, const Labels *labels, Votes *votes) {
  const int n_terms = labels->ancestors.n;
  votes->term = NEW(job, TermVotes, n_terms + BLOCK);
  votes->place = NEW(job, int, n_terms);
  votes->hits = NEW(job, int, n_terms + 1);
  votes->ridge_place = NEW(job, uint8_t, labels->terms.n);
}

/* Voters that resemble each other repeat the same evidence, and plain votes
 * count it many times. Kernel ridge regression on the overlap weighs the
 * closest against each other. */
static void weigh_by_ridge(Votes *votes, const Source *source) {
  const Sets *const near = &source->nearest;
  const float *const overlap = source->closeness[CLOSENESS_OVERLAP];
  const int *const voters = votes->voter;
  uint8_t *const place = votes->ridge_place;
  const int n = votes->n < RIDGE_VOTERS ? votes->n : RIDGE_VOTERS;
  double weight[RIDGE_VOTERS];
  for (int i = 0; i < n; i++) {
    weight[i] = sqrtf(votes->vote[i].by_closeness.by[CLOSENESS_OVERLAP]);
    place[voters[i]] = (uint8_t)(i + 1);
  }
  /* Column 0 takes the proteins that are not voters, which spares a branch. */
  float listed[RIDGE_VOTERS][RIDGE_VOTERS + 1];
  memset(listed, 0, sizeof listed[0] * (size_t)n);
  for (int i = 0; i < n; i++) {
    const int next = voters[i + 1 < n ? i + 1 : i];
    for (int k = near->start[next]; k < near->start[next + 1]; k += 16) {
      __builtin_prefetch(near->item + k);
      __builtin_prefetch(overlap + k);
    }
#pragma GCC unroll 4
    for (int k = near->start[voters[i]]; k < near->start[voters[i] + 1]; k++) {
      listed[i][place[near->item[k]]] = overlap[k];
    }
  }
  double kernel[RIDGE_VOTERS * RIDGE_VOTERS];
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      const float one = listed[i][j + 1];
      const float other = listed[j][i + 1];
      kernel[i * n + j] = sqrtf(one > other ? one : other);
    }
    kernel[i * n + i] = 1 + NOISE;
    place[voters[i]] = 0;
  }
  solve_symmetric(kernel, weight, n, NOISE);
  for (int i = 0; i < n; i++) {
    votes->vote[i].ridge = (float)weight[i];
  }
}

INLINE void add_vote(TermVotes *restrict sum, const TermVotes *restrict vote) {
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    sum->by_closeness.by[m] += vote->by_closeness.by[m];
  }
  sum->closest = vote->closest > sum->closest ? vote->closest : sum->closest;
  sum->ridge += vote->ridge;
}

void cast_votes(Votes *votes, const Source *source, const Labels *labels,
                int protein) {
  const Sets *const nearest = &source->nearest;
  int n = 0;
  for (int k = nearest->start[protein];
       k < nearest->start[protein + 1] && n < MOST_NEAREST; k++) {
    TermVotes *const vote = &votes->vote[n];
    for (int m = 0; m < CLOSENESS_MEASURES; m++) {
      vote->by_closeness.by[m] = source->closeness[m][k];
    }
    /* Never 0, which marks a term without votes. */
    const float overlap = source->closeness[CLOSENESS_OVERLAP][k];
    vote->closest = overlap > 1e-12F ? overlap : 1e-12F;
    vote->ridge = 0;
    votes->voter[n] = nearest->item[k];
    n += labels->visible[nearest->item[k]];
  }
  votes->n = n;
  weigh_by_ridge(votes, source);
  votes->total = (TermVotes){.ridge = 0};
  for (int k = 0; k < n; k++) {
    add_vote(&votes->total, &votes->vote[k]);
  }
}

VECTORISED void count_votes(const Votes *votes, const Labels *labels,
                            const int *terms, int n) {
  int *const place = votes->place;
  int *const hits = votes->hits;
  TermVotes *const sums = votes->term;
  memset(sums, 0, sizeof(TermVotes) * (size_t)(n + BLOCK));
  for (int c = 0; c < n; c++) {
    place[terms[c]] = c + 1;
  }
  for (int k = 0; k < votes->n; k++) {
    const int *const own = set_items(&labels->terms, votes->voter[k]);
    const int n_own = set_size(&labels->terms, votes->voter[k]);
    size_t n_hits = 0;
#pragma GCC unroll 4
    for (int i = 0; i < n_own; i++) {
      const int at = place[own[i]];
      hits[n_hits] = at;
      n_hits += at != 0;
    }
    const TermVotes vote = votes->vote[k];
    for (size_t i = 0; i < n_hits; i++) {
      add_vote(&sums[hits[i] - 1], &vote);
    }
  }
  for (int c = 0; c < n; c++) {
    place[terms[c]] = 0;
  }
}
