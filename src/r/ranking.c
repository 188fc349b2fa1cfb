#include "predict/ranking.h"
#include "r/bridge.h"

typedef struct {
  EdgeList edges;
  const int *members;
  int n_members;
  const double *score;
} RankingCall;

static void compute(Job *job, void *context) {
  RankingCall *const call = context;
  call->score =
      ranking_scores(job, &call->edges, call->members, call->n_members);
}

static SEXP collect(const void *context) {
  const RankingCall *const call = context;
  return write_doubles(call->score, call->edges.n_proteins);
}

SEXP r_ranking(SEXP args, SEXP control) {
  RankingCall call = {.edges = read_edges(args),
                      .n_members = field_length(args, "members")};
  call.members =
      read_ints(args, "members", call.n_members, 0, call.edges.n_proteins - 1);
  return run_job(control, compute, collect, &call);
}
