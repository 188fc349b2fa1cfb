/* Between R and the core: checked reading of arguments, running a kernel, and
 * writing results.
 *
 * An entry point reads its named list of arguments first, while an R error can
 * do no harm; what it reads stays R's. It then returns run_job(). */
#ifndef MODWALK_R_BRIDGE_H
#define MODWALK_R_BRIDGE_H

#include "base/parallel.h"
#include "base/sets.h"
#include "graph/graph.h"
#include "r/api.h"

/* Signals R's classed error for an argument that is not as it must be. */
_Noreturn void reject(const char *name);

/* R_NilValue if the list has no such element. */
SEXP field(SEXP list, const char *name);
int field_length(SEXP list, const char *name);

/* These check the type, the length and that every value is within bounds. */
const int *read_ints(SEXP list, const char *name, int n, int min, int max);
const double *read_doubles(SEXP list, const char *name, R_xlen_t n, double min,
                           double max);
int read_int(SEXP list, const char *name, int min, int max);
double read_double(SEXP list, const char *name, double min, double max);

/* Sets of distinct items below `n_items`, from list(start, item). */
Sets read_sets(SEXP list, const char *name, int n_items);

/* The element "graph". */
EdgeList read_edges(SEXP list);

/* Builds the R value of a kernel that succeeded, while its memory still lives.
 */
typedef SEXP Collect(const void *context);

/* Runs `kernel` in the background while this thread shows progress. However
 * the call ends, its threads are joined and its memory is released. */
SEXP run_job(SEXP control, Kernel *kernel, Collect *collect, void *context);

SEXP write_ints(const int *values, R_xlen_t n, int shift);
SEXP write_doubles(const double *values, R_xlen_t n);

/* list(size, item), with items counted from 1. */
SEXP write_sets(const Sets *sets);

#endif
