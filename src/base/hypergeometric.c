#include "base/hypergeometric.h"

#include <math.h>

/* A tail's terms fall ever faster, so the rest after one this small is lost in
 * the rounding of the first. */
static const double NEGLIGIBLE = 1e-14;

Hypergeometric hypergeometric_new(Job *job, int largest_population) {
  SplitLog *const logs = NEW(job, SplitLog, (size_t)largest_population + 1);
  if (logs == NULL) {
    return (Hypergeometric){0};
  }
  for (int i = 1; i < largest_population; i++) {
    const double sum = logs[i].fraction + log(i + 1);
    logs[i + 1] = (SplitLog){logs[i].whole + floor(sum), sum - floor(sum)};
  }
  return (Hypergeometric){logs};
}

static inline SplitLog log_choose(const Hypergeometric *table, int n, int k) {
  const SplitLog *const f = table->log_factorial;
  return (SplitLog){f[n].whole - f[k].whole - f[n - k].whole,
                    f[n].fraction - f[k].fraction - f[n - k].fraction};
}

double hypergeometric_density(const Hypergeometric *table, int hits, int draws,
                              int carriers, int population) {
  const SplitLog with = log_choose(table, carriers, hits);
  const SplitLog without =
      log_choose(table, population - carriers, draws - hits);
  const SplitLog all = log_choose(table, population, draws);
  return exp((with.whole + without.whole - all.whole) +
             (with.fraction + without.fraction - all.fraction));
}

/* The upper tail from a possible number of hits above the mean. */
static double falling_tail(const Hypergeometric *table, int hits, int draws,
                           int carriers, int population) {
  const int spare = population - carriers - draws;
  double term = 1;
  double sum = 1;
  for (int k = hits; term > NEGLIGIBLE; k++) {
    term *= (double)(carriers - k) * (draws - k) /
            ((double)(k + 1) * (spare + k + 1));
    sum += term;
  }
  return sum * hypergeometric_density(table, hits, draws, carriers, population);
}

double hypergeometric_upper(const Hypergeometric *table, int hits, int draws,
                            int carriers, int population) {
  const int others = population - carriers;
  if (hits <= 0 || hits <= draws - others) {
    return 1;
  }
  if (hits > draws || hits > carriers) {
    return 0;
  }
  if ((int64_t)hits * population > (int64_t)draws * carriers) {
    return falling_tail(table, hits, draws, carriers, population);
  }
  /* Too few carriers are too many of the others. */
  return 1 - falling_tail(table, draws - hits + 1, draws, others, population);
}
