#include "predict/thresholds.h"

typedef struct {
  int made;
  int hits;
} Record;

static double precision(Record record) {
  return record.made > 0 ? (double)record.hits / record.made : 0;
}

void sum_to_thresholds(Job *job, const RankedPairs *pairs,
                       double *sums[THRESHOLD_SUMS]) {
  Record *const records = NEW(job, Record, pairs->n_proteins);
  for (int s = 0; s < THRESHOLD_SUMS; s++) {
    sums[s] = NEW(job, double, pairs->n_thresholds);
  }
  double sum[THRESHOLD_SUMS] = {0};
  for (int at = 0, k = 0; at < pairs->n_thresholds && !job_stopped(job); at++) {
    for (; k < pairs->ends[at]; k++) {
      const int p = pairs->protein[k];
      const int truth = pairs->truth[k];
      const Record before = records[p];
      records[p] = (Record){before.made + 1, before.hits + truth};
      sum[SUM_HITS] += truth;
      sum[SUM_COVERED] += before.made == 0 && pairs->counted[p];
      sum[SUM_PRECISION] += precision(records[p]) - precision(before);
      sum[SUM_RECALL] += truth ? 1.0 / pairs->n_true[p] : 0;
      sum[truth ? SUM_FOUND : SUM_WRONG] +=
          pairs->information[pairs->term[k]] * pairs->counted[p];
    }
    for (int s = 0; s < THRESHOLD_SUMS; s++) {
      sums[s][at] = sum[s];
    }
  }
}
