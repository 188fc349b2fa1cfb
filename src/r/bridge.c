#include "r/bridge.h"

#include <float.h>
#include <limits.h>
#include <string.h>

/* Hands over to core_failure() in R/core-call.R, which words the error. */
static _Noreturn void fail_in_r(Status status, const char *argument) {
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("modwalk"))));
  SEXP code = PROTECT(Rf_ScalarInteger((int)status));
  SEXP name = PROTECT(Rf_mkString(argument));
  Rf_eval(PROTECT(Rf_lang3(Rf_install("core_failure"), code, name)), package);
  Rf_error("core_failure() returned");
}

_Noreturn void reject(const char *name) {
  fail_in_r(STATUS_OK, name);
}

SEXP field(SEXP list, const char *name) {
  if (TYPEOF(list) != VECSXP) {
    reject(name);
  }
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (int i = 0; i < Rf_length(names); i++) {
    if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0) {
      return VECTOR_ELT(list, i);
    }
  }
  return R_NilValue;
}

int field_length(SEXP list, const char *name) {
  const R_xlen_t n = Rf_xlength(field(list, name));
  if (n > INT_MAX / 2) {
    reject(name);
  }
  return (int)n;
}

const int *read_ints(SEXP list, const char *name, int n, int min, int max) {
  SEXP x = field(list, name);
  if ((TYPEOF(x) != INTSXP && TYPEOF(x) != LGLSXP) || XLENGTH(x) != n) {
    reject(name);
  }
  const int *const values = INTEGER(x);
  for (int i = 0; i < n; i++) {
    if (values[i] < min || values[i] > max) {
      reject(name);
    }
  }
  return values;
}

const double *read_doubles(SEXP list, const char *name, R_xlen_t n, double min,
                           double max) {
  SEXP x = field(list, name);
  if (TYPEOF(x) != REALSXP || XLENGTH(x) != n) {
    reject(name);
  }
  const double *const values = REAL(x);
  for (R_xlen_t i = 0; i < n; i++) {
    if (!(values[i] >= min && values[i] <= max)) {
      reject(name);
    }
  }
  return values;
}

int read_int(SEXP list, const char *name, int min, int max) {
  return *read_ints(list, name, 1, min, max);
}

double read_double(SEXP list, const char *name, double min, double max) {
  return *read_doubles(list, name, 1, min, max);
}

Sets read_sets(SEXP list, const char *name, int n_items) {
  SEXP x = field(list, name);
  const int total = field_length(x, "item");
  const int n = field_length(x, "start") - 1;
  const Sets sets = {n, read_ints(x, "start", n + 1, 0, total),
                     read_ints(x, "item", total, 0, n_items - 1)};
  if (n < 0 || sets.start[0] != 0 || sets.start[n] != total) {
    reject(name);
  }
  int *const holder = (int *)S_alloc(n_items + 1, sizeof(int));
  for (int i = 0; i < n; i++) {
    if (set_size(&sets, i) < 0) {
      reject(name);
    }
    for (int k = sets.start[i]; k < sets.start[i + 1]; k++) {
      if (holder[sets.item[k]] == i + 1) {
        reject(name);
      }
      holder[sets.item[k]] = i + 1;
    }
  }
  return sets;
}

/* Whether edge e follows edge e - 1 and joins two nodes that may be joined. */
static bool edge_in_order(const EdgeList *edges, int e) {
  const int from = edges->from[e];
  const int to = edges->to[e];
  if (from >= to ||
      (edges->n_proteins < edges->n_nodes && to < edges->n_proteins)) {
    return false;
  }
  return e == 0 || from > edges->from[e - 1] ||
         (from == edges->from[e - 1] && to > edges->to[e - 1]);
}

EdgeList read_edges(SEXP list) {
  SEXP x = field(list, "graph");
  EdgeList edges = {.n_nodes = read_int(x, "nodes", 0, INT_MAX / 2),
                    .n_edges = field_length(x, "from")};
  edges.n_proteins = read_int(x, "proteins", 0, edges.n_nodes);
  edges.from = read_ints(x, "from", edges.n_edges, 0, edges.n_proteins - 1);
  edges.to = read_ints(x, "to", edges.n_edges, 0, edges.n_nodes - 1);
  const double least_positive = DBL_MIN * DBL_EPSILON;
  edges.weight =
      read_doubles(x, "weight", edges.n_edges, least_positive, DBL_MAX);
  for (int e = 0; e < edges.n_edges; e++) {
    if (!edge_in_order(&edges, e)) {
      reject("graph");
    }
  }
  return edges;
}

typedef struct {
  Job job;
  Background background;
  SEXP progress;
  Collect *collect;
} Supervision;

static void show_progress(const Supervision *watch) {
  const Job *const job = &watch->job;
  SEXP stage = PROTECT(Rf_mkString(atomic_load(&job->stage)));
  SEXP done = PROTECT(Rf_ScalarReal((double)atomic_load(&job->done)));
  SEXP total = PROTECT(Rf_ScalarReal((double)atomic_load(&job->total)));
  Rf_eval(PROTECT(Rf_lang4(watch->progress, stage, done, total)), R_BaseEnv);
  UNPROTECT(4);
}

static SEXP supervise(void *data) {
  Supervision *const watch = data;
  while (!background_wait(&watch->background)) {
    R_CheckUserInterrupt();
    show_progress(watch);
  }
  if (job_stopped(&watch->job)) {
    fail_in_r(atomic_load(&watch->job.status), "");
  }
  return watch->collect(watch->background.context);
}

static void clean_up(void *data, Rboolean jumped) {
  (void)jumped;
  Supervision *const watch = data;
  job_stop(&watch->job, STATUS_CANCELLED);
  background_join(&watch->background);
  job_release(&watch->job);
}

SEXP run_job(SEXP control, Kernel *kernel, Collect *collect, void *context) {
  Supervision watch = {.progress = field(control, "progress"),
                       .collect = collect};
  const int threads = read_int(control, "threads", 1, MAX_THREADS);
  const int seed = read_int(control, "seed", -INT_MAX, INT_MAX);
  const double budget = read_double(control, "memory", 0, 0x1p50);
  SEXP token = PROTECT(R_MakeUnwindCont());

  job_init(&watch.job, threads, (uint64_t)seed, (size_t)budget);
  background_start(&watch.background, &watch.job, kernel, context);
  SEXP value = R_UnwindProtect(supervise, &watch, clean_up, &watch, token);
  UNPROTECT(1);
  return value;
}

SEXP write_ints(const int *values, R_xlen_t n, int shift) {
  SEXP x = Rf_allocVector(INTSXP, n);
  int *const out = INTEGER(x);
  for (R_xlen_t i = 0; i < n; i++) {
    out[i] = values[i] + shift;
  }
  return x;
}

SEXP write_doubles(const double *values, R_xlen_t n) {
  SEXP x = Rf_allocVector(REALSXP, n);
  double *const out = REAL(x);
  for (R_xlen_t i = 0; i < n; i++) {
    out[i] = ISNAN(values[i]) ? NA_REAL : values[i];
  }
  return x;
}

SEXP write_sets(const Sets *sets) {
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"size", "item", ""}));
  int *const size =
      INTEGER(SET_VECTOR_ELT(x, 0, Rf_allocVector(INTSXP, sets->n)));
  for (int i = 0; i < sets->n; i++) {
    size[i] = set_size(sets, i);
  }
  SET_VECTOR_ELT(x, 1, write_ints(sets->item, sets->start[sets->n], 1));
  UNPROTECT(1);
  return x;
}
