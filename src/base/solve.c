#include "base/solve.h"

#include <math.h>
#include <stddef.h>

static inline double dot(const double *x, const double *y, int n) {
  double sum = 0;
  for (int k = 0; k < n; k++) {
    sum += x[k] * y[k];
  }
  return sum;
}

void solve_symmetric(double *a, double *b, int n, double least) {
  const size_t width = (size_t)n;
  for (int i = 0; i < n; i++) {
    double *const row = a + i * width;
    for (int j = 0; j < i; j++) {
      row[j] = (row[j] - dot(row, a + j * width, j)) / a[j * width + j];
    }
    row[i] = sqrt(fmax(row[i] - dot(row, row, i), least));
    b[i] = (b[i] - dot(row, b, i)) / row[i];
  }
  for (int i = n - 1; i >= 0; i--) {
    b[i] /= a[i * width + i];
    for (int j = 0; j < i; j++) {
      b[j] -= a[i * width + j] * b[i];
    }
  }
}
