#include "similarity/specific_terms.h"

#include "terms/closure.h"
#include "terms/term_index.h"

#include <math.h>

/* In a closed set, a term with a descendant is some term's parent. */
static Sets most_specific(Job *job, const Sets *terms, const Sets *parents) {
  int *const refined = NEW(job, int, parents->n); /* in a protein, plus one */
  int *const kept = NEW(job, int, parents->n);
  SetBuilder lists = {0};
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    const int *const set = set_items(terms, p);
    const int size = set_size(terms, p);
    for (int k = 0; k < size; k++) {
      const int end = parents->start[set[k] + 1];
      for (int link = parents->start[set[k]]; link < end; link++) {
        refined[parents->item[link]] = p + 1;
      }
    }
    int n = 0;
    for (int k = 0; k < size; k++) {
      kept[n] = set[k];
      n += refined[set[k]] != p + 1;
    }
    sets_append(job, &lists, kept, n);
  }
  return sets_built(&lists);
}

SpecificTerms specific_terms(Job *job, const Sets *terms, const Sets *parents) {
  const Sets of_protein = most_specific(job, terms, parents);
  const int *const profile = term_index(job, &of_protein, parents->n).profile;
  int *const number = NEW(job, int, parents->n); /* plus one */
  int *const term = NEW(job, int, parents->n);
  int *const numbers = NEW(job, int, parents->n);
  SetBuilder lists = {0};
  int n = 0;
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    if (profile[p] < lists.n) {
      continue;
    }
    for (int k = 0; k < set_size(&of_protein, p); k++) {
      const int t = set_items(&of_protein, p)[k];
      if (!number[t]) {
        term[n] = t;
        number[t] = ++n;
      }
      numbers[k] = number[t] - 1;
    }
    sets_append(job, &lists, numbers, set_size(&of_protein, p));
  }
  const Sets alone = {n, count_up(job, n + 1), term};
  return (SpecificTerms){profile, sets_built(&lists), term,
                         close_terms(job, &alone, parents)};
}

double *information_content(Job *job, const Sets *terms, int n_terms) {
  double *const content = NEW(job, double, n_terms); /* carriers at first */
  if (!content) {
    return NULL;
  }
  for (int k = 0; k < terms->start[terms->n]; k++) {
    content[terms->item[k]]++;
  }
  for (int t = 0; t < n_terms; t++) {
    content[t] = content[t] > 0 ? log2(terms->n / content[t]) : 0;
  }
  return content;
}

double *semantic_values(Job *job, const SpecificTerms *specific,
                        const Sets *parents, const double *weights) {
  if (job_stopped(job)) {
    return NULL;
  }
  const Sets *const ancestors = &specific->ancestors;
  double *const values = NEW(job, double, ancestors->start[ancestors->n]);
  double *const value = NEW(job, double, parents->n);
  int *const waiting = NEW(job, int, parents->n); /* for so many children */
  int *const ready = NEW(job, int, parents->n);
  for (int s = 0; s < ancestors->n && !job_stopped(job); s++) {
    for (int k = ancestors->start[s]; k < ancestors->start[s + 1]; k++) {
      const int t = ancestors->item[k];
      value[t] = 0;
      for (int j = 0; j < set_size(parents, t); j++) {
        waiting[set_items(parents, t)[j]]++;
      }
    }
    ready[0] = specific->term[s];
    value[ready[0]] = 1;
    waiting[ready[0]] = 0;
    for (int k = 0, n = 1; k < n; k++) {
      const int t = ready[k];
      for (int link = parents->start[t]; link < parents->start[t + 1]; link++) {
        const int parent = parents->item[link];
        value[parent] = fmax(value[parent], value[t] * weights[link]);
        if (--waiting[parent] == 0) {
          ready[n++] = parent;
        }
      }
    }
    for (int k = ancestors->start[s]; k < ancestors->start[s + 1]; k++) {
      values[k] = value[ancestors->item[k]];
    }
  }
  return values;
}
