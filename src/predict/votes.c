#include "predict/votes.h"

#include "base/solve.h"

#include <math.h>
#include <string.h>

/* Enough kin to show how a term behaves. */
enum { NEAREST_KIN = 20 };

/* The vote, by overlap, that a term's frequency casts. */
static const float PRIOR = 0.2F;

/* How much of a protein's function is its own, against 1 that it shares with
 * its kin. */
static const double NOISE = 3;

Ballot *ballot_new(Job *job, const Electorate *electorate) {
  const int n_terms = electorate->ancestors.n;
  Ballot *const ballot = NEW(job, Ballot, 1);
  if (ballot) {
    ballot->votes = NEW(job, Closeness, n_terms);
    ballot->closest = NEW(job, float, n_terms);
    ballot->support = NEW(job, float, n_terms);
    ballot->verdict = NEW(job, float, n_terms);
    ballot->voted = NEW(job, int, n_terms + 1);
    ballot->seat = NEW(job, int, electorate->terms.n);
  }
  return ballot;
}

typedef struct {
  Closeness total;
  float jury_total;
  int n_voted;
} Turnout;

static inline void add_closeness(Closeness *restrict sum,
                                 const Closeness *restrict part) {
  for (int m = 0; m < KIN_MEASURES; m++) {
    sum->by[m] += part->by[m];
  }
}

/* Collects the votes of a protein's first `most` kin. */
static Turnout cast_votes(const Poll *poll, int protein, int most,
                          Ballot *ballot) {
  const Kinship *const kinship = &poll->electorate->kinship;
  const Sets *const terms = &poll->electorate->terms;
  Turnout turnout = {.n_voted = 0};
  const int first = kinship->kin.start[protein];
  for (int k = 0; k < set_size(&kinship->kin, protein) && k < most; k++) {
    const int voter = kinship->kin.item[first + k];
    if (!poll->visible[voter]) {
      continue;
    }
    const Closeness weight = kinship->closeness[first + k];
    /* Never 0, which marks a term without votes. */
    const float overlap = fmaxf(weight.by[KIN_OVERLAP], 1e-12F);
    add_closeness(&turnout.total, &weight);
    for (int i = terms->start[voter]; i < terms->start[voter + 1]; i++) {
      const int t = terms->item[i];
      const float closest = ballot->closest[t];
      ballot->voted[turnout.n_voted] = t;
      turnout.n_voted += closest <= 0;
      ballot->closest[t] = overlap > closest ? overlap : closest;
      add_closeness(&ballot->votes[t], &weight);
    }
  }
  return turnout;
}

/* Kin who resemble each other tell the same story, and plain votes count it
 * many times. Kernel ridge regression on the overlap weighs them against each
 * other. Returns the sum of their weights. */
static float hear_jury(const Poll *poll, int protein, Ballot *ballot) {
  const Kinship *const kinship = &poll->electorate->kinship;
  const Sets *const kin = &kinship->kin;
  int jurors[JURY];
  double weight[JURY];
  int n = 0;
  for (int k = kin->start[protein]; k < kin->start[protein + 1] && n < JURY;
       k++) {
    if (poll->visible[kin->item[k]]) {
      jurors[n] = kin->item[k];
      weight[n] = sqrtf(kinship->closeness[k].by[KIN_OVERLAP]);
      ballot->seat[kin->item[k]] = ++n;
    }
  }
  double *const likeness = ballot->likeness;
  memset(likeness, 0, sizeof(double) * (size_t)(n * n));
  for (int i = 0; i < n; i++) {
    likeness[i * n + i] = 1 + NOISE;
    for (int k = kin->start[jurors[i]]; k < kin->start[jurors[i] + 1]; k++) {
      const int j = ballot->seat[kin->item[k]] - 1;
      if (j >= 0) {
        likeness[i * n + j] = likeness[j * n + i] =
            sqrtf(kinship->closeness[k].by[KIN_OVERLAP]);
      }
    }
  }
  solve_symmetric(likeness, weight, n, NOISE);

  const Sets *const terms = &poll->electorate->terms;
  double total = 0;
  for (int i = 0; i < n; i++) {
    ballot->seat[jurors[i]] = 0;
    total += weight[i];
    for (int k = terms->start[jurors[i]]; k < terms->start[jurors[i] + 1];
         k++) {
      ballot->verdict[terms->item[k]] += (float)weight[i];
    }
  }
  return (float)total;
}

static void clear_votes(Ballot *ballot, int n_voted) {
  for (int k = 0; k < n_voted; k++) {
    const int t = ballot->voted[k];
    ballot->votes[t] = (Closeness){{0}};
    ballot->closest[t] = ballot->support[t] = ballot->verdict[t] = 0;
  }
}

static inline float share(const Ballot *ballot, const Turnout *turnout, int t,
                          int measure) {
  return ballot->votes[t].by[measure] / (turnout->total.by[measure] + 1e-30F);
}

Poll poll_new(Job *job, const Electorate *electorate, const bool *visible,
              Ballot *ballot) {
  const Sets *const terms = &electorate->terms;
  const Poll poll = {electorate, visible,
                     NEW(job, TermFacts, electorate->ancestors.n)};
  /* First the sums: carriers, their votes, and everyone's squared votes. */
  int n_visible = 0;
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    if (!visible[p]) {
      continue;
    }
    n_visible++;
    const Turnout turnout = cast_votes(&poll, p, NEAREST_KIN, ballot);
    for (int i = terms->start[p]; i < terms->start[p + 1]; i++) {
      const int t = terms->item[i];
      poll.facts[t].frequency++;
      poll.facts[t].cohesion += share(ballot, &turnout, t, KIN_OVERLAP);
    }
    for (int k = 0; k < turnout.n_voted; k++) {
      const float vote = share(ballot, &turnout, ballot->voted[k], KIN_OVERLAP);
      poll.facts[ballot->voted[k]].reliability += vote * vote;
    }
    clear_votes(ballot, turnout.n_voted);
  }
  /* Then ratios, which rare terms must not take to extremes. */
  for (int t = 0; t < electorate->ancestors.n && !job_stopped(job); t++) {
    const TermFacts sums = poll.facts[t];
    poll.facts[t] = (TermFacts){
        .used = sums.frequency > 0,
        .frequency = (sums.frequency + 0.5F) / ((float)n_visible + 1),
        .cohesion = (sums.cohesion + 0.2F) / (sums.frequency + 1),
        .reliability = (sums.cohesion + 0.3F) / (sums.reliability + 0.3F)};
  }
  return poll;
}

/* A share as log odds. It is drawn a little towards the term's frequency, so
 * that no vote at all is not certainty. */
static float as_odds(float part, float frequency) {
  const float p = 0.8F * fminf(fmaxf(part, 0), 1) + 0.2F * frequency;
  return logf(p / (1 - p));
}

static void describe(const Poll *poll, const Ballot *ballot,
                     const Turnout *turnout, int t, float *x) {
  const TermFacts facts = poll->facts[t];
  const Closeness *const votes = &ballot->votes[t];
  float *const shares = x + EVIDENCE_SHARES;
  for (int m = 0; m < KIN_MEASURES; m++) {
    shares[m] = share(ballot, turnout, t, m);
  }
  const float f = facts.frequency;
  const float by_jury = ballot->verdict[t] + (1 - turnout->jury_total) * f;
  const float by_overlap = (votes->by[KIN_OVERLAP] + PRIOR * f) /
                           (turnout->total.by[KIN_OVERLAP] + PRIOR);
  x[EVIDENCE_BY_JURY] = as_odds(by_jury, f);
  x[EVIDENCE_BY_OVERLAP] = as_odds(by_overlap, f);
  x[EVIDENCE_BY_DIFFUSION] = as_odds(shares[KIN_DIFFUSION], f);
  x[EVIDENCE_BY_PARTNERS] = as_odds(shares[KIN_SPECIFIC], f);
  x[EVIDENCE_BY_FREQUENCY] = as_odds(f, f);
  x[EVIDENCE_LIFT] = by_overlap / f;
  x[EVIDENCE_OVERLAP_VOTES] = votes->by[KIN_OVERLAP];
  x[EVIDENCE_DIRECT_VOTES] = votes->by[KIN_DIRECT];
  x[EVIDENCE_CLOSEST_CARRIER] = ballot->closest[t];
  x[EVIDENCE_COHESION] = facts.cohesion;
  x[EVIDENCE_RELIABILITY] = facts.reliability;
  x[EVIDENCE_OVERLAP_TOTAL] = turnout->total.by[KIN_OVERLAP];
  x[EVIDENCE_DIRECT_TOTAL] = turnout->total.by[KIN_DIRECT];

  const Sets *const ancestors = &poll->electorate->ancestors;
  float least = KIN_MEASURES;
  for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
    const int above = ancestors->item[i];
    if (above != t && ballot->support[above] < least) {
      least = ballot->support[above];
    }
  }
  x[EVIDENCE_ANCESTORS] = ballot->support[t] / (least + 1e-30F);
}

void poll_protein(const Poll *poll, int protein, Ballot *ballot) {
  Turnout turnout = cast_votes(poll, protein, MOST_KIN, ballot);
  turnout.jury_total = hear_jury(poll, protein, ballot);

  /* An ancestor has at least its descendants' votes, and wins a tie. */
  Best best = {ballot->kept, 0, MOST_CANDIDATES};
  for (int k = 0; k < turnout.n_voted; k++) {
    const int t = ballot->voted[k];
    for (int m = 0; m < KIN_MEASURES; m++) {
      ballot->support[t] += share(ballot, &turnout, t, m);
    }
    best_offer(&best, t, ballot->support[t]);
  }
  best_sort(&best);

  ballot->n = best.n;
  for (int k = 0; k < best.n; k++) {
    ballot->term[k] = best.kept[k].item;
    describe(poll, ballot, &turnout, ballot->term[k], ballot->features[k]);
    ballot->features[k][EVIDENCE_DEGREE] =
        (float)poll->electorate->degree[protein];
  }
  clear_votes(ballot, turnout.n_voted);
}
