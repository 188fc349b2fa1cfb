#include "base/random.h"
#include "r/bridge.h"

#include <limits.h>

/* Uniform numbers from one stream of the seed, without R's generator. */
SEXP r_uniform(SEXP args, SEXP control) {
  const int n = read_int(args, "n", 0, INT_MAX);
  const int seed = read_int(control, "seed", -INT_MAX, INT_MAX);
  const int stream = read_int(args, "stream", -INT_MAX, INT_MAX);
  Random random = random_stream((uint64_t)seed, (uint64_t)stream);
  SEXP x = Rf_allocVector(REALSXP, n);
  double *const out = REAL(x);
  for (int i = 0; i < n; i++) {
    out[i] = random_unit(&random);
  }
  return x;
}
