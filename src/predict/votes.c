#include "predict/votes.h"

#include "base/solve.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

Votes votes_new(Job *job, const Labels *labels) {
  return (Votes){.term = NEW(job, TermVotes, labels->ancestors.n),
                 .voted = NEW(job, int, labels->ancestors.n + 1),
                 .ridge_place = NEW(job, uint8_t, labels->terms.n)};
}

/* Voters that resemble each other repeat the same evidence, and plain votes
 * count it many times. Kernel ridge regression on the overlap weighs the
 * closest against each other. Returns how many those are. */
static int ridge_weights(const Votes *votes, const Source *source,
                         const int *visible, int protein, double *weight) {
  const Sets *const near = &source->nearest;
  const float *const overlap = source->closeness[CLOSENESS_OVERLAP];
  int voters[RIDGE_VOTERS];
  int n = 0;
  for (int k = near->start[protein];
       k < near->start[protein + 1] && n < RIDGE_VOTERS; k++) {
    if (visible[near->item[k]]) {
      voters[n] = near->item[k];
      weight[n] = sqrtf(overlap[k]);
      votes->ridge_place[near->item[k]] = (uint8_t)++n;
    }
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
      listed[i][votes->ridge_place[near->item[k]]] = overlap[k];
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
    votes->ridge_place[voters[i]] = 0;
  }
  solve_symmetric(kernel, weight, n, NOISE);
  return n;
}

INLINE void add_vote(TermVotes *restrict sum, const TermVotes *restrict vote) {
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    sum->by_closeness.by[m] += vote->by_closeness.by[m];
  }
  sum->closest = vote->closest > sum->closest ? vote->closest : sum->closest;
  sum->ridge += vote->ridge;
}

VECTORISED static void add_voter(Votes *votes, TermVotes vote, const int *terms,
                                 int n) {
  int n_voted = votes->n_voted;
  add_vote(&votes->total, &vote);
  for (int i = 0; i < n; i++) {
    TermVotes *const sum = &votes->term[terms[i]];
    votes->voted[n_voted] = terms[i];
    n_voted += sum->closest <= 0;
    add_vote(sum, &vote);
  }
  votes->n_voted = n_voted;
}

void cast_votes(Votes *votes, const Source *source, const Labels *labels,
                int protein) {
  while (votes->n_voted > 0) {
    votes->term[votes->voted[--votes->n_voted]] = (TermVotes){.ridge = 0};
  }
  votes->total = (TermVotes){.ridge = 0};
  double ridge[RIDGE_VOTERS];
  const int n_ridge =
      ridge_weights(votes, source, labels->visible, protein, ridge);
  const Sets *const nearest = &source->nearest;
  for (int k = nearest->start[protein], n = 0; k < nearest->start[protein + 1];
       k++) {
    const int voter = nearest->item[k];
    if (!labels->visible[voter]) {
      continue;
    }
    TermVotes vote = {.ridge = n < n_ridge ? (float)ridge[n++] : 0};
    for (int m = 0; m < CLOSENESS_MEASURES; m++) {
      vote.by_closeness.by[m] = source->closeness[m][k];
    }
    /* Never 0, which marks a term without votes. */
    vote.closest = fmaxf(vote.by_closeness.by[CLOSENESS_OVERLAP], 1e-12F);
    add_voter(votes, vote, set_items(&labels->terms, voter),
              set_size(&labels->terms, voter));
  }
}
