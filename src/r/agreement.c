#include "detect/agreement.h"
#include "r/bridge.h"

#include <limits.h>

typedef struct {
  Sets sets;
  Sets others;
  int n_items;
  PairWeight weight;
  double least; /* of the pairs to match one to one; 1 for none */
  BestMatches best;
  double matched;
} AgreementCall;

static void compute(Job *job, void *context) {
  AgreementCall *const call = context;
  call->best = best_matches(job, &call->sets, &call->others, call->n_items);
  if (call->least < 1) {
    call->matched = matched_overlap(job, &call->sets, &call->others,
                                    call->n_items, call->weight, call->least);
  }
}

static SEXP collect(const void *context) {
  const AgreementCall *const call = context;
  const int n = call->sets.n;
  const char *names[] = {"match", "overlap", "jaccard", "most",
                         "total", "matched", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_ints(call->best.match, n, 1));
  SET_VECTOR_ELT(x, 1, write_doubles(call->best.overlap, n));
  SET_VECTOR_ELT(x, 2, write_doubles(call->best.jaccard, n));
  SET_VECTOR_ELT(x, 3, write_doubles(call->best.most, n));
  SET_VECTOR_ELT(x, 4, write_doubles(call->best.total, n));
  SET_VECTOR_ELT(x, 5, Rf_ScalarReal(call->matched));
  UNPROTECT(1);
  return x;
}

SEXP r_agreement(SEXP args, SEXP control) {
  AgreementCall call = {.n_items = read_int(args, "n_items", 0, INT_MAX / 2),
                        .least = read_double(args, "least", 0, 1)};
  call.weight = read_int(args, "dice", 0, 1) ? PAIR_DICE : PAIR_OVERLAP;
  call.sets = read_sets(args, "sets", call.n_items);
  call.others = read_sets(args, "others", call.n_items);
  return run_job(control, compute, collect, &call);
}
