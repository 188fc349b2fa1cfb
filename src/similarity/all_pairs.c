#include "similarity/all_pairs.h"

#include "base/parallel.h"

#include <math.h>

/* A band of rows is mirrored while it is in the processor's caches. */
enum { TALLEST_BAND = 32 };

typedef struct {
  Job *job;
  const AllPairs *pairs;
  int height;
  double *values[MAX_THREADS];
} Bands;

static void fill_band(void *context, int band, int worker) {
  const Bands *const bands = context;
  const AllPairs *const pairs = bands->pairs;
  const Similarity *const similarity = pairs->similarity;
  double *const values = bands->values[worker];
  const size_t width = (size_t)pairs->n;
  const int top = band * bands->height;
  const int end = (int)fmin(top + bands->height, pairs->n);
  for (int i = top; i < end && !job_stopped(bands->job); i++) {
    similarity->row(similarity->source, pairs->scratch[worker],
                    pairs->profiles[i], pairs->profiles, i + 1,
                    values + (size_t)(i - top) * width);
    job_advance(bands->job, i + 1);
  }
  similarity_settle(similarity, pairs->scratch[worker]);
  for (int i = top; i < end; i++) {
    pairs->store(pairs->context, i, 0, values + (size_t)(i - top) * width, 1,
                 i + 1);
  }
  for (int j = 0; j < end - 1; j++) {
    const int first = j < top ? top : j + 1;
    pairs->store(pairs->context, j, first,
                 values + (size_t)(first - top) * width + j, width,
                 end - first);
  }
}

void fill_all_pairs(Job *job, const AllPairs *pairs) {
  const int n = pairs->n;
  const double fits = (double)job_share(job, 4) / sizeof(double) / (n + 1);
  Bands bands = {job, pairs, (int)fmax(fmin(fits, TALLEST_BAND), 1), {NULL}};
  for (int worker = 0; worker < job->threads; worker++) {
    bands.values[worker] = NEW(job, double, (size_t)bands.height *(size_t)n);
  }
  job_stage(job, "Comparing proteins", (int64_t)n * (n + 1) / 2);
  parallel_for(job, (n + bands.height - 1) / bands.height, fill_band, &bands);
  for (int worker = 0; worker < job->threads; worker++) {
    job_free(job, bands.values[worker]);
  }
}

typedef struct {
  double *cells;
  int n;
  double missing;
  int *place; /* of the known proteins, and then of the others */
  int n_known;
} Matrix;

static double *matrix_row(const Matrix *matrix, int i) {
  return matrix->cells + (size_t)matrix->place[i] * (size_t)matrix->n;
}

static void store_known(void *context, int row, int first, const double *values,
                        size_t stride, int n) {
  const Matrix *const matrix = context;
  double *const out = matrix_row(matrix, row);
  for (int k = 0; k < n; k++) {
    out[matrix->place[first + k]] = values[(size_t)k * stride];
  }
}

static void store_missing(void *context, int row, int worker) {
  (void)worker;
  const Matrix *const matrix = context;
  double *const out = matrix_row(matrix, row);
  for (int k = row < matrix->n_known ? matrix->n_known : 0; k < matrix->n;
       k++) {
    out[matrix->place[k]] = matrix->missing;
  }
}

void similarity_of_all(Job *job, const Similarity *similarity,
                       const int *proteins, int n, double missing,
                       double *out) {
  Matrix matrix = {.n = n, .missing = missing, .place = NEW(job, int, n)};
  int *const profiles = NEW(job, int, n);
  if (job_stopped(job)) {
    return;
  }
  for (int i = 0, last = n - 1; i < n; i++) {
    if (proteins[i] < 0) {
      matrix.place[last--] = i;
    } else {
      profiles[matrix.n_known] = similarity->profile[proteins[i]];
      matrix.place[matrix.n_known++] = i;
    }
  }
  matrix.cells = out;
  prefer_huge_pages(out, sizeof(double) * (size_t)n * (size_t)n);
  fill_all_pairs(job,
                 &(AllPairs){similarity, similarity_scratch(job, similarity, n),
                             profiles, matrix.n_known, store_known, &matrix});
  parallel_for(job, n, store_missing, &matrix);
}
