#include "predict/support.h"
#include "base/parallel.h"

/* One thread's list of those who speak for a protein: its partners, then the
 * distant. */
typedef struct {
  int *protein;
  int n_direct;
  int n;
  bool *waiting; /* by protein: a partner that is not listed yet */
  int *partners;
  int *place; /* by candidate: its place among the supported pairs */
} Voters;

typedef struct {
  Job *job;
  const Evidence *evidence;
  const Graph *graph;
  const Sets *pairs;
  double p_value;
  int *first_supported; /* by protein */
  Voters voters[MAX_THREADS];
  Support support;
} Search;

/* Marks the partners as waiting, and returns how many they are. */
static int mark_partners(const Graph *graph, int protein, Voters *voters) {
  const bool bipartite = graph_is_bipartite(graph);
  int n = 0;
  for (int arc = graph->start[protein]; arc < graph->start[protein + 1];
       arc++) {
    const int via = graph->target[arc];
    const int *const reached =
        graph->target + (bipartite ? graph->start[via] : arc);
    for (int k = bipartite ? graph_degree(graph, via) : 1; k-- > 0;) {
      if (reached[k] != protein && !voters->waiting[reached[k]]) {
        voters->waiting[reached[k]] = true;
        voters->partners[n++] = reached[k];
      }
    }
  }
  return n;
}

static void list_voters(const Search *search, int protein, Voters *voters) {
  const Sets *const neighbors = &search->evidence->in.neighbors;
  voters->n = voters->n_direct = mark_partners(search->graph, protein, voters);
  int next = 0;
  for (int k = 0; k < set_size(neighbors, protein); k++) {
    const int q = set_items(neighbors, protein)[k];
    if (q != protein) {
      voters->protein[voters->waiting[q] ? next++ : voters->n++] = q;
      voters->waiting[q] = false;
    }
  }
  for (int k = 0; k < voters->n_direct; k++) {
    if (voters->waiting[voters->partners[k]]) {
      voters->protein[next++] = voters->partners[k];
      voters->waiting[voters->partners[k]] = false;
    }
  }
}

/* Lists the protein's voters, and makes its terms the candidates. */
static Focus *begin_protein(Search *search, int protein, int worker) {
  list_voters(search, protein, &search->voters[worker]);
  Focus *const focus = focus_begin(search->evidence, protein, worker);
  for (int c = 0; c < set_size(search->pairs, protein); c++) {
    focus_add(focus, set_items(search->pairs, protein)[c]);
  }
  return focus;
}

static void count_support(void *context, int protein, int worker) {
  Search *const search = context;
  job_advance(search->job, 1);
  if (set_size(search->pairs, protein) == 0) {
    return;
  }
  const Sets *const labels = &search->evidence->in.labels;
  const Support *const support = &search->support;
  const Voters *const voters = &search->voters[worker];
  const int first = search->pairs->start[protein];
  Focus *const focus = begin_protein(search, protein, worker);
  for (int k = 0; k < voters->n; k++) {
    const int q = voters->protein[k];
    int *const count =
        k < voters->n_direct ? support->direct : support->distant;
    for (int j = labels->start[q]; j < labels->start[q + 1]; j++) {
      if (focus->slot[labels->item[j]]) {
        count[first + focus->slot[labels->item[j]] - 1]++;
      }
    }
  }
  choose_modules(search->evidence, focus);
  for (int c = 0; c < focus->n; c++) {
    const Candidate *const candidate = &focus->candidate[c];
    support->module[first + c] =
        candidate->module_p < search->p_value ? candidate->module : -1;
    search->first_supported[protein + 1] += support->direct[first + c] > 0;
  }
  focus_end(search->evidence, focus);
}

static void name_supporters(void *context, int protein, int worker) {
  Search *const search = context;
  job_advance(search->job, 1);
  int next = search->first_supported[protein];
  if (next == search->first_supported[protein + 1]) {
    return;
  }
  const Sets *const labels = &search->evidence->in.labels;
  const Support *const support = &search->support;
  const Voters *const voters = &search->voters[worker];
  Focus *const focus = begin_protein(search, protein, worker);
  int unnamed = 0;
  for (int c = 0; c < focus->n; c++) {
    const int direct = support->direct[search->pairs->start[protein] + c];
    voters->place[c] = next;
    next += direct > 0;
    unnamed += direct < N_SUPPORTERS ? direct : N_SUPPORTERS;
  }
  for (int k = 0; k < voters->n_direct && unnamed > 0; k++) {
    const int q = voters->protein[k];
    for (int j = labels->start[q]; j < labels->start[q + 1]; j++) {
      const int c = focus->slot[labels->item[j]] - 1;
      if (c >= 0 && focus->candidate[c].votes < N_SUPPORTERS) {
        support->supporter[focus->candidate[c].votes++][voters->place[c]] = q;
        unnamed--;
      }
    }
  }
  focus_end(search->evidence, focus);
}

Support find_support(Job *job, const Evidence *evidence, const Graph *graph,
                     const Sets *pairs, double p_value) {
  const int n = pairs->n;
  Search search = {.job = job,
                   .evidence = evidence,
                   .graph = graph,
                   .pairs = pairs,
                   .p_value = p_value,
                   .first_supported = NEW(job, int, n + 1),
                   .support = {.direct = NEW(job, int, pairs->start[n]),
                               .distant = NEW(job, int, pairs->start[n]),
                               .module = NEW(job, int, pairs->start[n])}};
  for (int worker = 0; worker < job->threads; worker++) {
    search.voters[worker] =
        (Voters){.protein = NEW(job, int, n),
                 .waiting = NEW(job, bool, n),
                 .partners = NEW(job, int, n),
                 .place = NEW(job, int, evidence->in.n_terms)};
  }
  job_stage(job, "Finding support", 2 * (int64_t)n);
  parallel_for(job, n, count_support, &search);
  if (job_stopped(job)) {
    return search.support;
  }
  for (int p = 0; p < n; p++) {
    search.first_supported[p + 1] += search.first_supported[p];
  }
  const int supported = search.support.n_supported = search.first_supported[n];
  for (int w = 0; w < N_SUPPORTERS; w++) {
    int *const column = search.support.supporter[w] = NEW(job, int, supported);
    for (int k = 0; column && k < supported; k++) {
      column[k] = -1;
    }
  }
  parallel_for(job, n, name_supporters, &search);
  return search.support;
}
