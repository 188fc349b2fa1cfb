/* Hypergeometric enrichment of terms in modules, with Benjamini and Hochberg's
 * false discovery rate within each module. Results belong to the job. */
#ifndef MODWALK_JUDGE_ENRICHMENT_H
#define MODWALK_JUDGE_ENRICHMENT_H

#include "base/sets.h"

typedef struct {
  Sets labels;  /* for each protein of the population, its tested terms */
  int n_terms;  /* all count as tests, whether or not a module has them */
  Sets modules; /* of those proteins */
  double max_fdr;
} EnrichmentInput;

typedef struct {
  int term;
  int count;
  double p;
  double fdr;
} TermTest;

/* The terms that a module has, up to `max_fdr`, by p-value and then by term. */
typedef struct {
  int n;
  const TermTest *tests;
} Enriched;

/* One for each module. Not to be used if the job has stopped. */
const Enriched *enrich_modules(Job *job, const EnrichmentInput *input);

#endif
