#include "detect/agreement.h"

#include "base/matching.h"
#include "base/overlaps.h"

#include <math.h>

BestMatches best_matches(Job *job, const Sets *sets, const Sets *others,
                         int n_items) {
  const int n = sets->n;
  const BestMatches best = {NEW(job, int, n), NEW(job, double, n),
                            NEW(job, double, n), NEW(job, double, n),
                            NEW(job, double, n)};
  Overlaps found =
      overlaps_new(job, sets_transpose(job, others, n_items), others->n);
  job_stage(job, "Matching modules", n);
  for (int i = 0; i < n && !job_stopped(job); i++) {
    const int size = set_size(sets, i);
    overlaps_find(&found, set_items(sets, i), size, NULL);
    best.match[i] = -1;
    for (int k = 0; k < found.n; k++) {
      const int j = found.met[k];
      const double shared = found.shared[j];
      const double score = overlap_score(shared, size, set_size(others, j));
      if (score > best.overlap[i] ||
          (score == best.overlap[i] && j < best.match[i])) {
        best.overlap[i] = score;
        best.match[i] = j;
      }
      best.jaccard[i] =
          fmax(best.jaccard[i], shared / (size + set_size(others, j) - shared));
      best.most[i] = fmax(best.most[i], shared);
      best.total[i] += shared;
    }
    job_advance(job, 1);
  }
  return best;
}

static double weigh_pair(PairWeight weight, double shared, int a, int b) {
  return weight == PAIR_DICE ? 2 * shared / (a + b)
                             : overlap_score(shared, a, b);
}

double matched_overlap(Job *job, const Sets *sets, const Sets *others,
                       int n_items, PairWeight weight, double least) {
  Overlaps found =
      overlaps_new(job, sets_transpose(job, others, n_items), others->n);
  int *const close = NEW(job, int, others->n);
  SetBuilder pairs = {0};
  double *score = NULL;
  for (int i = 0; i < sets->n && !job_stopped(job); i++) {
    overlaps_find(&found, set_items(sets, i), set_size(sets, i), NULL);
    score = job_reserve(job, score, (size_t)pairs.n_items + found.n + 1,
                        sizeof(double));
    int n = 0;
    for (int k = 0; k < found.n && score; k++) {
      close[n] = found.met[k];
      score[pairs.n_items + n] =
          weigh_pair(weight, found.shared[close[n]], set_size(sets, i),
                     set_size(others, close[n]));
      n += score[pairs.n_items + n] > least;
    }
    sets_append(job, &pairs, close, n);
  }
  const Sets edges = sets_built(&pairs);
  return heaviest_matching(job, &edges, score, others->n);
}
