/* Enrichment of terms in modules, with Benjamini and Hochberg's false discovery
 * rate within each module. A p-value is the larger of two exact tails: members
 * are drawn from the whole population, or each from its own stratum. Results
 * belong to the job. */
#ifndef MODWALK_JUDGE_ENRICHMENT_H
#define MODWALK_JUDGE_ENRICHMENT_H

#include "base/sets.h"

/* Which of the terms that a module has are kept. */
typedef enum {
  KEEP_BY_P,  /* those with a p-value up to the cut */
  KEEP_BY_FDR /* those with a rate up to the cut */
} Keep;

typedef struct {
  Sets labels;        /* for each protein of the population, its tested terms */
  int n_terms;        /* all count as tests, whether or not a module has them */
  Sets modules;       /* of those proteins */
  const int *stratum; /* of each protein, from 0 */
  int n_strata;
  /* For each module, the least count that is tested. Other terms enter the
   * rates with a p-value of 1. */
  const int *fewest;
  Keep keep;
  double cut;
} EnrichmentInput;

typedef struct {
  int term;
  int count;
  double p;
  double fdr;
} TermTest;

/* The terms that are kept of a module, by p-value and then by term. */
typedef struct {
  int n;
  const TermTest *tests;
} Enriched;

/* One for each module. Not to be used if the job has stopped. */
const Enriched *enrich_modules(Job *job, const EnrichmentInput *input);

/* For each module, a set for each of its `terms`: the members that have it. Not
 * to be used if the job has stopped. */
const Sets *members_with_terms(Job *job, const Sets *labels, int n_terms,
                               const Sets *modules, const Sets *terms);

/* Folds each module's terms, which come best first with their `members`, as
 * members_with_terms() gives them. Up to `top` terms stay. For each term in
 * turn this gives the place in its module of the one that stands for it, or -1.
 * Not to be used if the job has stopped. */
const int *fold_terms(Job *job, const Sets *members, const Sets *terms,
                      int n_proteins, int top);

#endif
