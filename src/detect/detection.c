#include "detect/detection.h"

#include <string.h>

Random run_random(const Job *job, const Run *run) {
  uint64_t key = 0;
  memcpy(&key, &run->resolution, sizeof key);
  return random_stream(random_stream(job->seed, key).state,
                       (uint64_t)run->replicate);
}

void run_note(Job *job, Run *run, double quality) {
  run->trace =
      job_reserve(job, run->trace, (size_t)run->n_steps + 1, sizeof(double));
  if (!job_stopped(job)) {
    run->trace[run->n_steps++] = quality;
  }
}

int count_proteins(const Sets *members, int c, int n_proteins) {
  int n = set_size(members, c);
  while (n > 0 && set_items(members, c)[n - 1] >= n_proteins) {
    n--;
  }
  return n;
}

bool run_admits(Run *run, SizeRange size, int n_proteins) {
  if (n_proteins == 0) {
    return false;
  }
  run->n_found++;
  return n_proteins >= size.smallest && n_proteins <= size.largest;
}

void run_add_sets(Job *job, Run *run, SizeRange size, int n_proteins,
                  const Sets *members) {
  for (int c = 0; c < members->n; c++) {
    if (run_admits(run, size, count_proteins(members, c, n_proteins))) {
      sets_append(job, &run->modules, set_items(members, c),
                  set_size(members, c));
    }
  }
}

void run_add_partition(Job *job, Run *run, SizeRange size, const Graph *graph,
                       const int *module) {
  const int n = graph->n_nodes;
  const int *const one_each = count_up(job, n + 1);
  if (job_stopped(job)) {
    return;
  }
  const Sets members = sets_transpose(job, &(Sets){n, one_each, module}, n);
  run_add_sets(job, run, size, graph->n_proteins, &members);
  sets_free(job, &members);
  job_free(job, one_each);
}
