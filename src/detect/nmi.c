#include "detect/nmi.h"

#include <math.h>
#include <string.h>

/* With S the sum of k log k over the sizes k of a partition's modules, n times
 * its entropy is n log n - S. */
struct Nmi {
  int n;
  double *k_log_k;
  int *start; /* the anchor's modules, as runs of `nodes` */
  int *nodes;
  double reference_sum;
  int *labels;
  int *shared; /* zero between uses, like `sizes` */
  int *sizes;
};

Nmi *nmi_new(Job *job, int n) {
  const Nmi parts = {.n = n,
                     .k_log_k = NEW(job, double, n + 1),
                     .start = NEW(job, int, n + 2),
                     .nodes = NEW(job, int, n),
                     .labels = NEW(job, int, n),
                     .shared = NEW(job, int, n),
                     .sizes = NEW(job, int, n)};
  Nmi *const nmi = NEW(job, Nmi, 1);
  if (nmi) {
    *nmi = parts;
    for (int k = 1; k <= n; k++) {
      nmi->k_log_k[k] = k * log(k);
    }
  }
  return nmi;
}

void nmi_set_reference(Nmi *nmi, const int *module) {
  const int n = nmi->n;
  int *const start = nmi->start;
  memset(start, 0, sizeof(int) * ((size_t)n + 2));
  for (int v = 0; v < n; v++) {
    start[module[v] + 2]++;
  }
  nmi->reference_sum = 0;
  for (int c = 2; c < n + 2; c++) {
    nmi->reference_sum += nmi->k_log_k[start[c]];
    start[c] += start[c - 1];
  }
  for (int v = 0; v < n; v++) {
    nmi->nodes[start[module[v] + 1]++] = v;
  }
}

double nmi_distance(Nmi *nmi, const int *module) {
  const int n = nmi->n;
  double joint_sum = 0;
  int highest = 0;
  for (int c = 0; nmi->start[c] < n; c++) {
    int n_labels = 0;
    for (int k = nmi->start[c]; k < nmi->start[c + 1]; k++) {
      const int label = module[nmi->nodes[k]];
      if (nmi->shared[label]++ == 0) {
        nmi->labels[n_labels++] = label;
      }
    }
    for (int k = 0; k < n_labels; k++) {
      const int label = nmi->labels[k];
      joint_sum += nmi->k_log_k[nmi->shared[label]];
      nmi->sizes[label] += nmi->shared[label];
      nmi->shared[label] = 0;
      highest = label > highest ? label : highest;
    }
  }
  double sum = 0;
  for (int label = 0; label <= highest; label++) {
    sum += nmi->k_log_k[nmi->sizes[label]];
    nmi->sizes[label] = 0;
  }
  const double entropies = 2 * nmi->k_log_k[n] - nmi->reference_sum - sum;
  return entropies > 0 ? (nmi->reference_sum + sum - 2 * joint_sum) / entropies
                       : 0;
}
