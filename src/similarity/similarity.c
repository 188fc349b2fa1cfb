#include "similarity/similarity.h"

typedef struct {
  const double *values;
  int n;
} Matrix;

static void matrix_row(const void *source, void *scratch, int i,
                       const int *columns, int n, double *out) {
  (void)scratch;
  const Matrix *const matrix = source;
  const double *const row = matrix->values + (size_t)i * (size_t)matrix->n;
  for (int k = 0; k < n; k++) {
    out[k] = row[columns[k]];
  }
}

Similarity similarity_matrix(Job *job, const double *values, int n, double low,
                             double high) {
  Matrix *const matrix = NEW(job, Matrix, 1);
  if (matrix) {
    *matrix = (Matrix){values, n};
  }
  return (Similarity){.n_profiles = n,
                      .profile = count_up(job, n),
                      .low = low,
                      .high = high,
                      .source = matrix,
                      .row = matrix_row};
}

void **similarity_scratch(Job *job, const Similarity *similarity, int most) {
  void **const scratch = NEW(job, void *, job->threads);
  for (int worker = 0; worker < job->threads && !job_stopped(job); worker++) {
    if (similarity->new_scratch) {
      scratch[worker] = similarity->new_scratch(job, similarity->source, most);
    }
  }
  return scratch;
}
