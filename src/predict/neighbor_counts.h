/* What a protein's neighbours and modules say about its terms. Every count is
 * over annotated proteins, and leaves out the protein in question, so that its
 * own terms never speak for it. All memory belongs to the job. */
#ifndef MODWALK_PREDICT_NEIGHBOR_COUNTS_H
#define MODWALK_PREDICT_NEIGHBOR_COUNTS_H

#include "base/hypergeometric.h"
#include "base/sets.h"

/* Borrowed from the host. A protein that is not annotated has no labels. */
typedef struct {
  int n_terms;
  Sets labels;
  const int *annotated;
  Sets neighbors;
  Sets modules;
} EvidenceInput;

/* A term that is considered for a protein. */
typedef struct {
  int term;
  int votes;        /* neighbours with the term */
  int module;       /* where the term is most enriched, or -1 */
  int module_hits;  /* other members with the term */
  double module_p;  /* 1 without a module */
  int inside;       /* neighbours in the module */
  int inside_votes; /* those of them with the term */
} Candidate;

/* One thread's view of one protein. */
typedef struct {
  int protein;
  int n;
  Candidate *candidate;
  int *slot;  /* by term: 1 + its place among the candidates, or 0 */
  bool *own;  /* by term */
  int *place; /* by candidate: scratch */
} Focus;

typedef struct {
  EvidenceInput in;
  int population;
  int *carriers;     /* by term */
  Sets memberships;  /* by protein */
  Sets module_terms; /* ascending */
  int *module_hits;  /* beside module_terms.item */
  int *module_size;  /* annotated members */
  Hypergeometric tail;
  Focus **focus; /* by worker */
} Evidence;

Evidence evidence_new(Job *job, const EvidenceInput *input);

/* Starts on a protein, with no candidates. focus_end() must follow. */
Focus *focus_begin(const Evidence *evidence, int protein, int worker);
void focus_end(const Evidence *evidence, Focus *focus);

/* The candidate for a term, which is added if it is new. */
static inline Candidate *focus_add(Focus *focus, int term) {
  if (!focus->slot[term]) {
    focus->candidate[focus->n] =
        (Candidate){.term = term, .module = -1, .module_p = 1};
    focus->slot[term] = ++focus->n;
  }
  return &focus->candidate[focus->slot[term] - 1];
}

static inline int other_proteins(const Evidence *evidence, const Focus *focus) {
  return evidence->population - evidence->in.annotated[focus->protein];
}

static inline int other_carriers(const Evidence *evidence, const Focus *focus,
                                 int term) {
  return evidence->carriers[term] - focus->own[term];
}

static inline int other_members(const Evidence *evidence, const Focus *focus,
                                int module) {
  return evidence->module_size[module] - evidence->in.annotated[focus->protein];
}

/* Sets each candidate's module, module_hits and module_p. Of modules that tie,
 * the first is chosen. */
void choose_modules(const Evidence *evidence, Focus *focus);

#endif
