#include "predict/candidates.h"
#include "base/parallel.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Job *job;
  const Evidence *evidence;
  const int *rows;
  int *start;
  int *term;
  double **column;
  int *rank[MAX_THREADS]; /* by number of votes */
} Search;

/* Adds the neighbours' terms, and returns the number of voters. */
static int gather_votes(const EvidenceInput *in, Focus *focus) {
  int voters = 0;
  for (int k = 0; k < set_size(&in->neighbors, focus->protein); k++) {
    const int neighbor = set_items(&in->neighbors, focus->protein)[k];
    const int *const labels = set_items(&in->labels, neighbor);
    const int n = set_size(&in->labels, neighbor);
    voters += in->annotated[neighbor];
    for (int j = 0; j < n; j++) {
      focus_add(focus, labels[j])->votes++;
    }
  }
  return voters;
}

/* Terms that tie share the worst rank: the number with as many votes or more.
 */
static void rank_votes(const Focus *focus, int voters, int *rank) {
  memset(rank, 0, sizeof(int) * ((size_t)voters + 1));
  for (int c = 0; c < focus->n; c++) {
    rank[focus->candidate[c].votes]++;
  }
  for (int votes = voters; votes > 0; votes--) {
    rank[votes - 1] += rank[votes];
  }
}

static int compare_ints(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static bool is_member(const Evidence *evidence, int protein, int module) {
  const Sets *const sets = &evidence->memberships;
  return bsearch(&module, set_items(sets, protein),
                 (size_t)set_size(sets, protein), sizeof(int),
                 compare_ints) != NULL;
}

/* Counts the neighbours in a module, for the candidates that chose it. */
static void count_inside(const Evidence *evidence, Focus *focus, int module) {
  const EvidenceInput *const in = &evidence->in;
  int inside = 0;
  for (int k = 0; k < set_size(&in->neighbors, focus->protein); k++) {
    const int neighbor = set_items(&in->neighbors, focus->protein)[k];
    if (!is_member(evidence, neighbor, module)) {
      continue;
    }
    inside += in->annotated[neighbor];
    for (int j = 0; j < set_size(&in->labels, neighbor); j++) {
      Candidate *const candidate =
          focus_add(focus, set_items(&in->labels, neighbor)[j]);
      candidate->inside_votes += candidate->module == module;
    }
  }
  for (int c = 0; c < focus->n; c++) {
    if (focus->candidate[c].module == module) {
      focus->candidate[c].inside = inside;
    }
  }
}

static double feature_of(const Evidence *evidence, const Focus *focus,
                         const Candidate *c, int voters, const int *rank,
                         Feature feature) {
  const int carriers = other_carriers(evidence, focus, c->term);
  const int population = other_proteins(evidence, focus);
  switch (feature) {
  case FEATURE_COUNT:
    return c->votes;
  case FEATURE_MARGIN:
    return c->votes - (voters - c->votes);
  case FEATURE_FRACTION:
    return (double)c->votes / voters;
  case FEATURE_RANK:
    return rank[c->votes];
  case FEATURE_NEIGHBOR_P:
    return hypergeometric_upper(&evidence->tail, c->votes, voters, carriers,
                                population);
  case FEATURE_INSIDE:
    return c->inside;
  case FEATURE_INSIDE_RATIO:
    return (double)c->inside / voters;
  case FEATURE_INSIDE_FRACTION:
    return c->inside ? (double)c->inside_votes / c->inside : 0;
  case FEATURE_MODULE_P:
    return c->module_p;
  case FEATURE_INSIDE_P:
    return c->inside_votes
               ? hypergeometric_upper(&evidence->tail, c->inside_votes,
                                      c->inside, c->module_hits,
                                      other_members(evidence, focus, c->module))
               : 1;
  default:
    return (double)carriers / population;
  }
}

static void count_row(void *context, int row, int worker) {
  const Search *const search = context;
  Focus *const focus = focus_begin(search->evidence, search->rows[row], worker);
  gather_votes(&search->evidence->in, focus);
  search->start[row + 1] = focus->n;
  focus_end(search->evidence, focus);
}

static void fill_row(void *context, int row, int worker) {
  const Search *const search = context;
  const Evidence *const evidence = search->evidence;
  const int protein = search->rows[row];
  Focus *const focus = focus_begin(evidence, protein, worker);
  const int voters = gather_votes(&evidence->in, focus);
  rank_votes(focus, voters, search->rank[worker]);
  choose_modules(evidence, focus);
  for (int k = 0; k < set_size(&evidence->memberships, protein); k++) {
    count_inside(evidence, focus,
                 set_items(&evidence->memberships, protein)[k]);
  }

  const int first = search->start[row];
  int *const term = search->term + first;
  for (int c = 0; c < focus->n; c++) {
    term[c] = focus->candidate[c].term;
  }
  qsort(term, (size_t)focus->n, sizeof(int), compare_ints);
  for (Feature f = 0; f < N_FEATURES; f++) {
    for (int c = 0; search->column[f] && c < focus->n; c++) {
      search->column[f][first + c] =
          feature_of(evidence, focus, focus_add(focus, term[c]), voters,
                     search->rank[worker], f);
    }
  }
  focus_end(evidence, focus);
  job_advance(search->job, 1);
}

CandidateTable find_candidates(Job *job, const Evidence *evidence,
                               const int *rows, int n_rows, const int *wanted) {
  CandidateTable table = {0};
  Search search = {.job = job,
                   .evidence = evidence,
                   .rows = rows,
                   .start = NEW(job, int, n_rows + 1),
                   .column = table.column};
  for (int w = 0; w < job->threads; w++) {
    search.rank[w] = NEW(job, int, evidence->in.labels.n + 1);
  }
  job_stage(job, "Counting neighbours", n_rows);
  parallel_for(job, n_rows, count_row, &search);
  for (int row = 0; row < n_rows && !job_stopped(job); row++) {
    if (search.start[row + 1] > INT_MAX - search.start[row]) {
      job_stop(job, STATUS_OVER_BUDGET);
    } else {
      search.start[row + 1] += search.start[row];
    }
  }
  if (job_stopped(job)) {
    return table;
  }
  const int total = search.start[n_rows];
  search.term = NEW(job, int, total);
  for (int f = 0; f < N_FEATURES; f++) {
    table.column[f] = wanted[f] ? NEW(job, double, total) : NULL;
  }
  parallel_for(job, n_rows, fill_row, &search);
  table.terms = (Sets){n_rows, search.start, search.term};
  return table;
}
