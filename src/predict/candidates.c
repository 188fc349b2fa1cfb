#include "predict/candidates.h"
#include "base/parallel.h"
#include "base/random.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Job *job;
  const Evidence *evidence;
  const CandidateQuery *query;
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
      const int slot = focus->slot[set_items(&in->labels, neighbor)[j]];
      if (slot) {
        Candidate *const candidate = &focus->candidate[slot - 1];
        candidate->inside_votes += candidate->module == module;
      }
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

/* The last candidate takes its place. */
static void drop_candidate(Focus *focus, int c) {
  const int term = focus->candidate[c].term;
  focus->candidate[c] = focus->candidate[--focus->n];
  focus->slot[focus->candidate[c].term] = c + 1;
  focus->slot[term] = 0;
}

static void keep_asked(Focus *focus, const int *asked) {
  for (int c = focus->n - 1; c >= 0; c--) {
    if (!asked[focus->candidate[c].term]) {
      drop_candidate(focus, c);
    }
  }
}

static void keep_sample(Focus *focus, int n, Random random) {
  while (focus->n > n) {
    drop_candidate(focus, random_below(&random, focus->n));
  }
}

static void count_row(void *context, int row, int worker) {
  const Search *const search = context;
  Focus *const focus =
      focus_begin(search->evidence, search->query->rows[row], worker);
  gather_votes(&search->evidence->in, focus);
  keep_asked(focus, search->query->asked);
  search->start[row + 1] = focus->n;
  focus_end(search->evidence, focus);
}

static void fill_row(void *context, int row, int worker) {
  const Search *const search = context;
  const Evidence *const evidence = search->evidence;
  const int protein = search->query->rows[row];
  const int first = search->start[row];
  Focus *const focus = focus_begin(evidence, protein, worker);
  const int voters = gather_votes(&evidence->in, focus);
  rank_votes(focus, voters, search->rank[worker]);
  keep_asked(focus, search->query->asked);
  keep_sample(focus, search->start[row + 1] - first,
              random_stream(search->job->seed, (uint64_t)protein));
  choose_modules(evidence, focus);
  for (int k = 0; k < set_size(&evidence->memberships, protein); k++) {
    count_inside(evidence, focus,
                 set_items(&evidence->memberships, protein)[k]);
  }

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

/* Turns the rows' sizes into starts. A sample takes the same share of each. */
static void place_rows(const Search *search) {
  const CandidateQuery *const query = search->query;
  double total = 0;
  for (int row = 0; row < query->n_rows; row++) {
    total += search->start[row + 1];
  }
  if (fmin(total, query->most) > INT_MAX) {
    job_stop(search->job, STATUS_OVER_BUDGET);
    return;
  }
  double end = 0;
  for (int row = 0; row < query->n_rows; row++) {
    end += search->start[row + 1];
    search->start[row + 1] =
        (int)(total > query->most ? end * query->most / total : end);
  }
}

CandidateTable find_candidates(Job *job, const Evidence *evidence,
                               const CandidateQuery *query) {
  const int n_rows = query->n_rows;
  CandidateTable table = {0};
  Search search = {.job = job,
                   .evidence = evidence,
                   .query = query,
                   .start = NEW(job, int, n_rows + 1),
                   .column = table.column};
  for (int w = 0; w < job->threads; w++) {
    search.rank[w] = NEW(job, int, evidence->in.labels.n + 1);
  }
  job_stage(job, "Counting neighbours", n_rows);
  parallel_for(job, n_rows, count_row, &search);
  if (job_stopped(job)) {
    return table;
  }
  place_rows(&search);
  const int total = search.start[n_rows];
  search.term = NEW(job, int, total);
  for (int f = 0; f < N_FEATURES; f++) {
    table.column[f] = query->wanted[f] ? NEW(job, double, total) : NULL;
  }
  parallel_for(job, n_rows, fill_row, &search);
  table.terms = (Sets){n_rows, search.start, search.term};
  return table;
}
