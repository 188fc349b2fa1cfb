/* Upper tails of the hypergeometric distribution, from a table of log
 * factorials. The table belongs to the job, and any thread may read it. */
#ifndef MODWALK_BASE_HYPERGEOMETRIC_H
#define MODWALK_BASE_HYPERGEOMETRIC_H

#include "base/job.h"

/* A probability is a small difference of large log factorials. Each is kept as
 * a whole number and a fraction, so that the large parts cancel exactly. */
typedef struct {
  double whole;
  double fraction;
} SplitLog;

typedef struct {
  const SplitLog *log_factorial;
} Hypergeometric;

/* Not to be used if the job has stopped. */
Hypergeometric hypergeometric_new(Job *job, int largest_population);

/* The chance of `hits` or more carriers among `draws` taken without
 * replacement. `draws` and `carriers` are from 0 to `population`, which is at
 * most the table's largest. `hits` may be anything. */
double hypergeometric_upper(const Hypergeometric *table, int hits, int draws,
                            int carriers, int population);

/* The chance of exactly `hits`, which must be a possible number. */
double hypergeometric_density(const Hypergeometric *table, int hits, int draws,
                              int carriers, int population);

#endif
