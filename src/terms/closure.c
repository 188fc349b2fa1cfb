#include "terms/closure.h"

typedef struct {
  int *terms;
  int n;
  int *mark; /* per term, the last set that held it, plus one */
} Found;

static void add_new(Found *found, const Sets *sets, int i, int stamp) {
  for (int k = sets->start[i]; k < sets->start[i + 1]; k++) {
    const int term = sets->item[k];
    if (found->mark[term] != stamp) {
      found->mark[term] = stamp;
      found->terms[found->n++] = term;
    }
  }
}

Sets close_terms(Job *job, const Sets *sets, const Sets *parents) {
  Found found = {.terms = NEW(job, int, parents->n),
                 .mark = NEW(job, int, parents->n)};
  SetBuilder closed = {0};
  for (int i = 0; i < sets->n && !job_stopped(job); i++) {
    found.n = 0;
    add_new(&found, sets, i, i + 1);
    for (int k = 0; k < found.n; k++) {
      add_new(&found, parents, found.terms[k], i + 1);
    }
    sets_append(job, &closed, found.terms, found.n);
  }
  const Sets unsorted = sets_built(&closed);
  return sets_sorted(job, &unsorted, parents->n);
}
