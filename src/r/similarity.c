#include "r/similarity.h"

#include "similarity/all_pairs.h"

#include <float.h>
#include <limits.h>

static void read_links(SEXP x, SimilaritySpec *spec) {
  spec->parents = read_sets(x, "parents", spec->n_terms);
  if (spec->parents.n != spec->n_terms) {
    reject("parents");
  }
  if (spec->measure == MEASURE_WANG) {
    spec->weights =
        read_doubles(x, "weights", spec->parents.start[spec->n_terms], 0, 1);
  }
}

SimilaritySpec read_similarity(SEXP args, int n_proteins) {
  SEXP x = field(args, "similarity");
  SimilaritySpec spec = {.measure =
                             (Measure)read_int(x, "measure", 0, MEASURE_MATRIX),
                         .n_proteins = n_proteins};
  if (spec.measure == MEASURE_MATRIX) {
    spec.n_scored = read_int(x, "n", 0, INT_MAX);
    spec.low = read_double(x, "low", -DBL_MAX / 4, DBL_MAX / 4);
    spec.high = read_double(x, "high", spec.low, DBL_MAX / 4);
    spec.values =
        read_doubles(x, "values", (R_xlen_t)spec.n_scored * spec.n_scored,
                     spec.low, spec.high);
  } else {
    spec.n_terms = read_int(x, "n_terms", 0, INT_MAX / 2);
    spec.terms = read_sets(x, "terms", spec.n_terms);
    spec.n_scored = spec.terms.n;
    if (spec.measure >= MEASURE_RESNIK) {
      read_links(x, &spec);
    }
  }
  spec.position = read_ints(x, "position", n_proteins, -1, spec.n_scored - 1);
  return spec;
}

static Similarity make_similarity(Job *job, const SimilaritySpec *spec) {
  switch (spec->measure) {
  case MEASURE_PANDEY:
    return similarity_pandey(job, &spec->terms, spec->n_terms);
  case MEASURE_SIMUI:
    return similarity_simui(job, &spec->terms, spec->n_terms);
  case MEASURE_SIMGIC:
    return similarity_simgic(job, &spec->terms, spec->n_terms);
  case MEASURE_RESNIK:
    return similarity_resnik(job, &spec->terms, &spec->parents);
  case MEASURE_LIN:
    return similarity_lin(job, &spec->terms, &spec->parents);
  case MEASURE_WANG:
    return similarity_wang(job, &spec->terms, &spec->parents, spec->weights);
  case MEASURE_MATRIX:
    break;
  }
  return similarity_matrix(job, spec->values, spec->n_scored, spec->low,
                           spec->high);
}

Scorer *make_scorer(Job *job, const SimilaritySpec *spec) {
  const Similarity similarity = make_similarity(job, spec);
  Scorer *const scorer =
      scorer_new(job, &similarity, spec->position, spec->n_proteins);
  return job_stopped(job) ? NULL : scorer;
}

SEXP write_means(const Scorer *scorer, const double *means, R_xlen_t n) {
  SEXP x = write_doubles(means, n);
  double *const out = REAL(x);
  for (R_xlen_t i = 0; i < n; i++) {
    out[i] = ISNAN(out[i]) ? NA_REAL : scorer_value(scorer, out[i]);
  }
  return x;
}

typedef struct {
  SimilaritySpec spec;
  SEXP matrix;
  double *out;
} AllPairsCall;

static void compute_all_pairs(Job *job, void *context) {
  const AllPairsCall *const call = context;
  const Similarity similarity = make_similarity(job, &call->spec);
  similarity_of_all(job, &similarity, call->spec.position,
                    call->spec.n_proteins, NA_REAL, call->out);
}

static SEXP collect_all_pairs(const void *context) {
  return ((const AllPairsCall *)context)->matrix;
}

/* The matrix is named here, because R would copy it to do so. */
SEXP r_similarity(SEXP args, SEXP control) {
  const int n = field_length(field(args, "similarity"), "position");
  AllPairsCall call = {.spec = read_similarity(args, n)};
  call.matrix = PROTECT(Rf_allocMatrix(REALSXP, n, n));
  call.out = REAL(call.matrix);
  Rf_setAttrib(call.matrix, R_DimNamesSymbol, field(args, "dimnames"));
  SEXP value = run_job(control, compute_all_pairs, collect_all_pairs, &call);
  UNPROTECT(1);
  return value;
}
