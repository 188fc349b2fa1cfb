#include "graph/layout.h"

#include <math.h>

enum { STRESS_ROUNDS = 50, SPREAD_ROUNDS = 40 };

typedef struct {
  int n;
  double *x;
  double *y;
} Points;

static double lesser(double a, double b) {
  return a < b ? a : b;
}

/* Floyd and Warshall's distances. Separate components lie just beyond the
 * longest path. */
static void path_lengths(size_t n, const double *span, double *far) {
  for (size_t i = 0; i < n * n; i++) {
    const double edge = span[i] > 0 ? span[i] : INFINITY;
    far[i] = i % (n + 1) == 0 ? 0 : edge;
  }
  for (size_t k = 0; k < n; k++) {
    for (size_t i = 0; i < n; i++) {
      const double first = far[i * n + k];
      for (size_t j = 0; j < n; j++) {
        far[i * n + j] = lesser(far[i * n + j], first + far[k * n + j]);
      }
    }
  }
  double longest = 0;
  for (size_t i = 0; i < n * n; i++) {
    longest = isfinite(far[i]) && far[i] > longest ? far[i] : longest;
  }
  for (size_t i = 0; i < n * n; i++) {
    far[i] = lesser(far[i], longest + 1);
  }
}

/* Points that coincide, or lie on one line, need a direction to part in. */
static void jitter(const Points *at, double reach) {
  const double golden_angle = 2.399963229728653;
  for (int i = 0; i < at->n; i++) {
    const double radius = reach * sqrt((double)i / at->n);
    at->x[i] += radius * cos(golden_angle * i);
    at->y[i] += radius * sin(golden_angle * i);
  }
}

/* Starts from the distances to three nodes that are far from each other. */
static void start_points(const Points *at, const double *far) {
  const size_t n = (size_t)at->n;
  size_t longest = 0;
  for (size_t i = 0; i < n * n; i++) {
    longest = far[i] > far[longest] ? i : longest;
  }
  const double *const a = far + longest / n * n;
  const double *const b = far + longest % n * n;
  size_t third = 0;
  for (size_t i = 0; i < n; i++) {
    third = a[i] * b[i] > a[third] * b[third] ? i : third;
  }
  for (size_t i = 0; i < n; i++) {
    at->x[i] = (a[i] - b[i]) / 2;
    at->y[i] = ((a[i] + b[i]) / 2 - far[third * n + i]) / 2;
  }
  jitter(at, 0.05 * far[longest]);
}

/* Stress majorisation: each node in turn goes where the others would have it,
 * and the near ones count most. */
static void lower_stress(const Points *at, const double *far) {
  for (int i = 0; i < at->n; i++) {
    const double *const wanted = far + (size_t)i * (size_t)at->n;
    double x = 0, y = 0, total = 0;
    for (int j = 0; j < at->n; j++) {
      if (j != i) {
        const double dx = at->x[i] - at->x[j], dy = at->y[i] - at->y[j];
        const double stretch = wanted[j] / sqrt(dx * dx + dy * dy + 1e-18);
        const double weight = 1 / (wanted[j] * wanted[j]);
        x += weight * (at->x[j] + stretch * dx);
        y += weight * (at->y[j] + stretch * dy);
        total += weight;
      }
    }
    at->x[i] = x / total;
    at->y[i] = y / total;
  }
}

static void centre(int n, double *z) {
  double mean = 0;
  for (int i = 0; i < n; i++) {
    mean += z[i] / n;
  }
  for (int i = 0; i < n; i++) {
    z[i] -= mean;
  }
}

/* Draws in the centred points that lie far out, which would leave the others
 * little of the page. */
static void draw_in(const Points *at) {
  double reach = 0;
  for (int i = 0; i < at->n; i++) {
    reach += 1.3 * hypot(at->x[i], at->y[i]) / at->n;
  }
  for (int i = 0; i < at->n; i++) {
    const double radius = hypot(at->x[i], at->y[i]);
    if (radius > reach) {
      const double kept = (1.25 - 0.25 * reach / radius) * reach / radius;
      at->x[i] *= kept;
      at->y[i] *= kept;
    }
  }
}

/* Turns the longest axis of centred points level. */
static void level(const Points *at) {
  double along = 0, across = 0;
  for (int i = 0; i < at->n; i++) {
    along += at->x[i] * at->x[i] - at->y[i] * at->y[i];
    across += 2 * at->x[i] * at->y[i];
  }
  const double angle = atan2(across, along) / 2;
  for (int i = 0; i < at->n; i++) {
    const double x = at->x[i], y = at->y[i];
    at->x[i] = x * cos(angle) + y * sin(angle);
    at->y[i] = y * cos(angle) - x * sin(angle);
  }
}

/* Centres an axis on the page, and makes it `least` long before it is scaled.
 * Returns the length that was scaled to 1. */
static double fit_axis(int n, double *z, double least) {
  double low = z[0], high = z[0];
  for (int i = 1; i < n; i++) {
    low = lesser(low, z[i]);
    high = -lesser(-high, -z[i]);
  }
  const double length = fmax(high - low, least);
  const double margin = (length - (high - low)) / 2;
  for (int i = 0; i < n; i++) {
    z[i] = (z[i] - low + margin) / length;
  }
  return length;
}

static void fill_page(const Points *at) {
  fit_axis(at->n, at->y, fit_axis(at->n, at->x, 1e-9) / 2);
}

static void push_apart(const Points *at, double room) {
  for (int i = 0; i < at->n; i++) {
    for (int j = 0; j < i; j++) {
      const double dx = at->x[i] - at->x[j], dy = at->y[i] - at->y[j];
      const double square = dx * dx + dy * dy + 1e-18;
      if (square < room * room) {
        const double push = 0.4 * (room / sqrt(square) - 1);
        at->x[i] += push * dx;
        at->y[i] += push * dy;
        at->x[j] -= push * dx;
        at->y[j] -= push * dy;
      }
    }
  }
}

double *lay_out(Job *job, int n, const double *span, double room) {
  double *const far = NEW(job, double, (size_t)n *(size_t)n);
  double *const places = NEW(job, double, 2 * n);
  if (job_stopped(job)) {
    return NULL;
  }
  const Points at = {.n = n, .x = places, .y = places + n};
  path_lengths((size_t)n, span, far);
  start_points(&at, far);
  for (int round = 0; round < STRESS_ROUNDS && !job_stopped(job); round++) {
    lower_stress(&at, far);
  }
  centre(n, at.x);
  centre(n, at.y);
  draw_in(&at);
  level(&at);
  fill_page(&at);
  jitter(&at, 0.1 * room);
  for (int round = 0; round < SPREAD_ROUNDS && !job_stopped(job); round++) {
    push_apart(&at, room);
    fill_page(&at);
  }
  return places;
}
