/* Closes sets of terms over an ontology. The job owns the result. */
#ifndef MODWALK_TERMS_CLOSURE_H
#define MODWALK_TERMS_CLOSURE_H

#include "base/sets.h"

/* Each of `sets` with all its terms' ancestors, in ascending order. `parents`
 * has a set for every term. */
Sets close_terms(Job *job, const Sets *sets, const Sets *parents);

#endif
