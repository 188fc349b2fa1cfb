/* Proteins' most specific terms, and what it takes to compare two of them.
 *
 * A term of a closed set is most specific if the set has none of its
 * descendants. Those that are so for any protein are numbered from 0, in the
 * order of their first proteins. Ancestors keep the ontology's numbers.
 * The job owns the memory. */
#ifndef MODWALK_SIMILARITY_SPECIFIC_TERMS_H
#define MODWALK_SIMILARITY_SPECIFIC_TERMS_H

#include "base/sets.h"

typedef struct {
  const int *profile; /* of each protein */
  Sets of_profile;
  const int *term; /* the ontology's number for each */
  Sets ancestors;  /* of each, itself included, ascending */
} SpecificTerms;

/* `terms` has closed sets, and `parents` a set for every term. */
SpecificTerms specific_terms(Job *job, const Sets *terms, const Sets *parents);

/* The information content of each of the ontology's terms that is in use. */
double *information_content(Job *job, const Sets *terms, int n_terms);

/* For each item of `specific->ancestors`, Wang's S-value: the largest product
 * of `weights`, one for each item of `parents`, on a path up to it. */
double *semantic_values(Job *job, const SpecificTerms *specific,
                        const Sets *parents, const double *weights);

#endif
