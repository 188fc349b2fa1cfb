#include "detect/nmi.h"

#include <math.h>
#include <string.h>

/* With S the sum of k log k over the sizes k of a partition's modules, n times
 * its entropy is n log n - S. */
struct Ruler {
  int n;
  double *k_log_k;
  int *start; /* the anchor's modules, as runs of `nodes` */
  int *nodes;
  double anchor_sum;
  int *labels;
  int *shared; /* zero between uses, like `sizes` */
  int *sizes;
};

Ruler *ruler_new(Job *job, int n) {
  const Ruler parts = {.n = n,
                       .k_log_k = NEW(job, double, n + 1),
                       .start = NEW(job, int, n + 2),
                       .nodes = NEW(job, int, n),
                       .labels = NEW(job, int, n),
                       .shared = NEW(job, int, n),
                       .sizes = NEW(job, int, n)};
  Ruler *const ruler = NEW(job, Ruler, 1);
  if (ruler) {
    *ruler = parts;
    for (int k = 1; k <= n; k++) {
      ruler->k_log_k[k] = k * log(k);
    }
  }
  return ruler;
}

void ruler_anchor(Ruler *ruler, const int *module) {
  const int n = ruler->n;
  int *const start = ruler->start;
  memset(start, 0, sizeof(int) * ((size_t)n + 2));
  for (int v = 0; v < n; v++) {
    start[module[v] + 2]++;
  }
  ruler->anchor_sum = 0;
  for (int c = 2; c < n + 2; c++) {
    ruler->anchor_sum += ruler->k_log_k[start[c]];
    start[c] += start[c - 1];
  }
  for (int v = 0; v < n; v++) {
    ruler->nodes[start[module[v] + 1]++] = v;
  }
}

double ruler_distance(Ruler *ruler, const int *module) {
  const int n = ruler->n;
  double joint_sum = 0;
  int highest = 0;
  for (int c = 0; ruler->start[c] < n; c++) {
    int n_labels = 0;
    for (int k = ruler->start[c]; k < ruler->start[c + 1]; k++) {
      const int label = module[ruler->nodes[k]];
      if (ruler->shared[label]++ == 0) {
        ruler->labels[n_labels++] = label;
      }
    }
    for (int k = 0; k < n_labels; k++) {
      const int label = ruler->labels[k];
      joint_sum += ruler->k_log_k[ruler->shared[label]];
      ruler->sizes[label] += ruler->shared[label];
      ruler->shared[label] = 0;
      highest = label > highest ? label : highest;
    }
  }
  double sum = 0;
  for (int label = 0; label <= highest; label++) {
    sum += ruler->k_log_k[ruler->sizes[label]];
    ruler->sizes[label] = 0;
  }
  const double entropies = 2 * ruler->k_log_k[n] - ruler->anchor_sum - sum;
  return entropies > 0 ? (ruler->anchor_sum + sum - 2 * joint_sum) / entropies
                       : 0;
}
