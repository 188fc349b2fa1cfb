#include "predict/listing.h"

#include "base/parallel.h"
#include "base/top_k.h"

#include <math.h>
#include <string.h>

/* Two terms are alike from this Jaccard index of their carriers. */
static const double ALIKE = 0.6;

/* A term and its ancestor are both listed only if the ancestor's score is over
 * this many times the term's. */
static const double SAFER = 2;

/* To come before a protein's most informative term, a term needs this score, or
 * this share of that term's worth. */
static const double CONFIDENT = 0.5;
static const double NEARLY = 0.75;

/* A term of the protein in hand. But for `pair`, zero between proteins. */
typedef struct {
  int pair;
  bool barred;
  double listed; /* its score, once it is listed */
  double below;  /* the highest score of a listed descendant */
} TermState;

typedef struct {
  Scored *ranked;
  TermState *term;
} Scratch;

typedef struct {
  Job *job;
  const ListingInput *in;
  double *information; /* by term: the square of its information content */
  Sets alike;          /* by term */
  int *n_listed;       /* by protein */
  int *pair;           /* a protein's start where its scored pairs do */
  Scratch scratch[MAX_THREADS];
} Lister;

static Sets find_alike(Job *job, const ListingInput *in) {
  const Sets *const labels = &in->labels;
  const int n_terms = in->ancestors.n;
  const Sets carriers = sets_transpose(job, labels, n_terms);
  int *const shared = NEW(job, int, n_terms);
  int *const met = NEW(job, int, n_terms + 1);
  bool *const scored = NEW(job, bool, n_terms);
  for (int k = 0; scored && k < in->pairs.start[in->pairs.n]; k++) {
    scored[in->pairs.item[k]] = true;
  }
  SetBuilder alike = {0};
  for (int t = 0; t < n_terms && !job_stopped(job); t++) {
    const int size = in->general[t] || !scored[t] ? 0 : set_size(&carriers, t);
    int n_met = 0;
    for (int k = 0; k < size; k++) {
      const int p = set_items(&carriers, t)[k];
      for (int j = labels->start[p]; j < labels->start[p + 1]; j++) {
        met[n_met] = labels->item[j];
        n_met += shared[labels->item[j]]++ == 0;
      }
    }
    int n = 0;
    for (int k = 0; k < n_met; k++) {
      const int u = met[k];
      met[n] = u;
      n += shared[u] >= ALIKE * (size + set_size(&carriers, u) - shared[u]);
      shared[u] = 0;
    }
    sets_append(job, &alike, met, n);
  }
  return sets_built(&alike);
}

/* fmax() is a call, and these loops are short. */
static inline double higher(double x, double y) {
  return x > y ? x : y;
}

/* What a prediction tells: the score's excess over the term's share of the
 * proteins, times the square of its information content. */
static double worth(const Lister *lister, double score, int t) {
  return higher(score - lister->in->share[t], 0) * lister->information[t];
}

/* Adds the general term of most worth to the `n` ranked ones, if it is
 * confident and far likelier than any of them. Returns the new number. */
static int add_general(const Lister *lister, const Scratch *scratch,
                       int protein, int n) {
  const ListingInput *const in = lister->in;
  double likeliest = 0;
  double most = 0;
  for (int k = 0; k < n; k++) {
    const Scored specific = scratch->ranked[k];
    likeliest = higher(likeliest, specific.score);
    most = higher(most, worth(lister, specific.score, specific.item));
  }
  int added = 0;
  for (int pair = in->pairs.start[protein]; pair < in->pairs.start[protein + 1];
       pair++) {
    const int t = in->pairs.item[pair];
    const double score = in->score[pair];
    if (in->general[t] && !scratch->term[t].barred && score >= CONFIDENT &&
        score > SAFER * likeliest && worth(lister, score, t) > most) {
      most = worth(lister, score, t);
      scratch->term[t].pair = pair;
      scratch->ranked[n] = (Scored){score, t};
      added = 1;
    }
  }
  return n + added;
}

static void bar_terms(const Sets *sets, int i, TermState *term, bool barred) {
  for (int k = sets->start[i]; k < sets->start[i + 1]; k++) {
    term[sets->item[k]].barred = barred;
  }
}

static bool repeats_lineage(const Sets *ancestors, const TermState *term, int t,
                            double score) {
  bool repeats = score <= SAFER * term[t].below;
  for (int k = ancestors->start[t]; k < ancestors->start[t + 1]; k++) {
    const double above = term[ancestors->item[k]].listed;
    repeats |= above > 0 && above <= SAFER * score;
  }
  return repeats;
}

/* Takes the `n` ranked terms by falling worth, and keeps those that add to the
 * ones before. Returns how many they are. */
static int keep_distinct(const Lister *lister, const Scratch *scratch, int n) {
  const ListingInput *const in = lister->in;
  const Sets *const ancestors = &in->ancestors;
  Scored *const ranked = scratch->ranked;
  TermState *const term = scratch->term;
  for (int k = 0; k < n; k++) {
    ranked[k].score = worth(lister, ranked[k].score, ranked[k].item);
  }
  sort_scored(ranked, n);
  const double best_worth = ranked[0].score;
  const double best_score = in->score[term[ranked[0].item].pair];
  int kept = 0;
  for (int k = 0; k < n; k++) {
    const int t = ranked[k].item;
    const double score = in->score[term[t].pair];
    const bool vague = score > best_score && score < CONFIDENT &&
                       ranked[k].score < NEARLY * best_worth;
    if (vague || term[t].barred || repeats_lineage(ancestors, term, t, score)) {
      continue;
    }
    ranked[kept++] = (Scored){score, t};
    term[t].listed = score;
    bar_terms(&lister->alike, t, term, true);
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      TermState *const above = &term[ancestors->item[i]];
      above->below = higher(above->below, score);
    }
  }
  for (int k = 0; k < kept; k++) {
    const int t = ranked[k].item;
    term[t].listed = 0;
    bar_terms(&lister->alike, t, term, false);
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      term[ancestors->item[i]].below = 0;
    }
  }
  return kept;
}

static void list_protein(void *context, int protein, int worker) {
  const Lister *const lister = context;
  const ListingInput *const in = lister->in;
  const Scratch *const scratch = &lister->scratch[worker];
  const int first = in->pairs.start[protein];
  int n = 0;
  bar_terms(&in->labels, protein, scratch->term, !in->known);
  for (int pair = first; pair < in->pairs.start[protein + 1]; pair++) {
    const int t = in->pairs.item[pair];
    if (!in->general[t] && !scratch->term[t].barred) {
      scratch->term[t].pair = pair;
      scratch->ranked[n++] = (Scored){in->score[pair], t};
    }
  }
  n = in->distinct ? add_general(lister, scratch, protein, n) : n;
  bar_terms(&in->labels, protein, scratch->term, false);
  if (in->distinct && n > 0) {
    n = keep_distinct(lister, scratch, n);
  }
  sort_scored(scratch->ranked, n);
  lister->n_listed[protein] = n < in->top ? n : in->top;
  for (int k = 0; k < lister->n_listed[protein]; k++) {
    lister->pair[first + k] = scratch->term[scratch->ranked[k].item].pair;
  }
  job_advance(lister->job, 1);
}

Listing list_pairs(Job *job, const ListingInput *input) {
  const Sets *const pairs = &input->pairs;
  Lister lister = {.job = job,
                   .in = input,
                   .information = NEW(job, double, input->ancestors.n),
                   .n_listed = NEW(job, int, pairs->n),
                   .pair = NEW(job, int, pairs->start[pairs->n])};
  for (int worker = 0; worker < job->threads; worker++) {
    lister.scratch[worker] = (Scratch){NEW(job, Scored, input->ancestors.n),
                                       NEW(job, TermState, input->ancestors.n)};
  }
  for (int t = 0; t < input->ancestors.n && lister.information; t++) {
    lister.information[t] = pow(log(input->share[t]), 2);
  }
  job_stage(job, "Listing terms", pairs->n);
  if (input->distinct) {
    lister.alike = find_alike(job, input);
  }
  parallel_for(job, pairs->n, list_protein, &lister);
  Listing listing = {0, lister.pair};
  for (int p = 0; p < pairs->n && !job_stopped(job); p++) {
    memmove(listing.pair + listing.n, lister.pair + pairs->start[p],
            sizeof(int) * (size_t)lister.n_listed[p]);
    listing.n += lister.n_listed[p];
  }
  return listing;
}
