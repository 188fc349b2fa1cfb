#include "predict/lineage.h"

Sets nearest_ancestors(Job *job, const Sets *ancestors) {
  /* By term: one more than the last term that it was found to lie far above. */
  int *const far = NEW(job, int, ancestors->n);
  int *const nearest = NEW(job, int, ancestors->n + 1);
  SetBuilder parents = {0};
  for (int t = 0; t < ancestors->n && !job_stopped(job); t++) {
    const int *const above = set_items(ancestors, t);
    const int n_above = set_size(ancestors, t);
    for (int k = 0; k < n_above; k++) {
      const int u = above[k];
      for (int i = ancestors->start[u]; i < ancestors->start[u + 1]; i++) {
        if (u != t && ancestors->item[i] != u) {
          far[ancestors->item[i]] = t + 1;
        }
      }
    }
    int n = 0;
    for (int k = 0; k < n_above; k++) {
      nearest[n] = above[k];
      n += above[k] != t && far[above[k]] != t + 1;
    }
    sets_append(job, &parents, nearest, n);
  }
  return sets_built(&parents);
}

float below_parents(const Sets *parents, const float *by_term, int t,
                    float score) {
  for (int i = parents->start[t]; i < parents->start[t + 1]; i++) {
    const float above = by_term[parents->item[i]];
    const float bound = above > 0 ? above : score;
    score = bound < score ? bound : score;
  }
  return score;
}

static void raise_ancestors(const Sets *parents, const int *terms, int n,
                            float *by_term) {
  for (int c = n - 1; c >= 0; c--) {
    const int t = terms[c];
    const float score = by_term[t];
    for (int i = parents->start[t]; i < parents->start[t + 1]; i++) {
      float *const above = &by_term[parents->item[i]];
      const float raised = *above < score ? score : *above;
      *above = *above > 0 ? raised : 0;
    }
  }
}

/* Raising ancestors to their descendants would inflate the scores, and lowering
 * descendants deflate them. The mean of the two keeps the order too. */
static void meet_halfway(const Sets *parents, const int *terms, int n,
                         const float *score, float *by_term) {
  float lowered[MOST_SCORED];
  for (int c = 0; c < n; c++) {
    by_term[terms[c]] = lowered[c] =
        below_parents(parents, by_term, terms[c], score[c]);
  }
  for (int c = 0; c < n; c++) {
    by_term[terms[c]] = score[c];
  }
  raise_ancestors(parents, terms, n, by_term);
  for (int c = 0; c < n; c++) {
    by_term[terms[c]] = (lowered[c] + by_term[terms[c]]) / 2;
  }
}

/* A term that the protein has is certain, so its score lowers none that it
 * lacks, and is raised to them instead. So those that it lacks go first. */
void order_scores(const Sets *parents, const int *terms, int n,
                  const float *score, const bool *has, float *by_term) {
  int n_chosen = 0;
  for (int known = 0; known <= 1; known++) {
    int chosen[MOST_SCORED];
    float theirs[MOST_SCORED];
    n_chosen = 0;
    for (int c = 0; c < n; c++) {
      if (has[terms[c]] == known) {
        chosen[n_chosen] = terms[c];
        theirs[n_chosen++] = score[c];
      }
    }
    meet_halfway(parents, chosen, n_chosen, theirs, by_term);
  }
  if (n_chosen > 0) {
    raise_ancestors(parents, terms, n, by_term);
  }
}
