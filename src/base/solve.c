#include "base/solve.h"

#include "base/vector.h"

#include <math.h>
#include <stddef.h>

/* Four sums do not wait for each other. */
INLINE double dot(const double *x, const double *y, int n) {
  double sum[4] = {0};
  int k = 0;
  for (; k + 4 <= n; k += 4) {
    for (int i = 0; i < 4; i++) {
      sum[i] += (x + k)[i] * (y + k)[i];
    }
  }
  double rest = (sum[0] + sum[2]) + (sum[1] + sum[3]);
  for (; k < n; k++) {
    rest += x[k] * y[k];
  }
  return rest;
}

VECTORISED void solve_symmetric(double *a, double *b, int n, double least) {
  const size_t width = (size_t)n;
  for (int j = 0; j < n; j++) {
    double *const pivot = a + j * width;
    pivot[j] = sqrt(fmax(pivot[j] - dot(pivot, pivot, j), least));
    const double inverse = 1 / pivot[j];
    b[j] = (b[j] - dot(pivot, b, j)) * inverse;
    for (int i = j + 1; i < n; i++) {
      double *const row = a + i * width;
      row[j] = (row[j] - dot(row, pivot, j)) * inverse;
    }
  }
  for (int i = n - 1; i >= 0; i--) {
    b[i] /= a[i * width + i];
    for (int j = 0; j < i; j++) {
      b[j] -= a[i * width + j] * b[i];
    }
  }
}
