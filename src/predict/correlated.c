#include "predict/correlated.h"

#include "base/parallel.h"
#include "base/vector.h"

#include <math.h>

/* A panel holds the values of PANEL genes, sample by sample. ROWS genes are
 * multiplied with a panel at once, which keeps the sums in registers. A task
 * compares two bands of BAND panels. */
enum { PANEL = 16, ROWS = 4, BAND = 16 };

/* Two values correlate perfectly with any other two. */
enum { FEWEST_VALUES = 3 };

/* Up to here, a correlation could be the rounding error of zero. */
static const float WEAKEST = 1e-5f;

typedef struct {
  Job *job;
  Profiles profiles;
  int n_genes;
  int n_panels;
  int n_bands;
  float *panels;
  TopK *best;
  float *needed; /* for each gene, the correlation that may still be kept */
  int round;
} Search;

static float *panel_at(const Search *search, int panel) {
  return search->panels + (size_t)panel * PANEL * search->profiles.n_samples;
}

/* Genes that are left out stay zero, and so correlate with nothing. */
static void fill_panel(void *context, int panel, int worker) {
  (void)worker;
  const Search *const search = context;
  const Profiles *const profiles = &search->profiles;
  for (int g = panel * PANEL; g < (panel + 1) * PANEL; g++) {
    search->needed[g] = WEAKEST;
    if (g >= search->n_genes) {
      continue;
    }
    const double *const x = profiles->values + g * profiles->stride;
    int measured = 0;
    for (int s = 0; s < profiles->n_samples; s++) {
      measured += !isnan(x[s]);
    }
    if (measured < FEWEST_VALUES || profiles->kind[g] == GENE_CONSTANT) {
      profiles->kind[g] = GENE_CONSTANT;
      continue;
    }
    float *const column = panel_at(search, panel) + g % PANEL;
    for (int s = 0; s < profiles->n_samples; s++) {
      column[(size_t)s * PANEL] = isnan(x[s]) ? 0 : (float)x[s];
    }
  }
}

static void offer(const Search *search, int gene, int other, float r) {
  if (r >= search->needed[gene]) {
    TopK *const best = &search->best[gene];
    top_k_offer(best, other, r);
    if (best->n == best->capacity) {
      search->needed[gene] = (float)best->kept[0].score;
    }
  }
}

INLINE void multiply(const float *rows, const float *panel, int n_samples,
                     float products[ROWS][PANEL]) {
  float sums[ROWS][PANEL] = {{0}};
  for (int s = 0; s < n_samples; s++, rows += PANEL, panel += PANEL) {
#pragma GCC unroll 4
    for (int i = 0; i < ROWS; i++) {
#pragma GCC unroll 16
      for (int j = 0; j < PANEL; j++) {
        sums[i][j] += rows[i] * panel[j];
      }
    }
  }
  for (int i = 0; i < ROWS; i++) {
    for (int j = 0; j < PANEL; j++) {
      products[i][j] = sums[i][j];
    }
  }
}

VECTORISED static void compare_panels(const Search *search, int a, int b) {
  const float *const needed = search->needed;
  const int other = b * PANEL;
  for (int first = 0; first < PANEL; first += ROWS) {
    float r[ROWS][PANEL];
    multiply(panel_at(search, a) + first, panel_at(search, b),
             search->profiles.n_samples, r);
    for (int i = 0; i < ROWS; i++) {
      const int gene = a * PANEL + first + i;
      int wanted = 0;
      for (int j = 0; j < PANEL; j++) {
        wanted |= (r[i][j] >= needed[gene]) | (r[i][j] >= needed[other + j]);
      }
      for (int j = 0; wanted && j < PANEL; j++) {
        if (gene < other + j) {
          offer(search, gene, other + j, r[i][j]);
          offer(search, other + j, gene, r[i][j]);
        }
      }
    }
  }
}

/* A round pairs the bands whose numbers add up to its own, modulo their count.
 * So every two bands meet once, and no two tasks of a round share a gene. */
static void compare_bands(void *context, int band, int worker) {
  (void)worker;
  const Search *const search = context;
  const int other = (search->round + search->n_bands - band) % search->n_bands;
  if (other < band) {
    return;
  }
  const int end = (int)fmin((other + 1) * BAND, search->n_panels);
  for (int a = band * BAND; a < (band + 1) * BAND; a++) {
    for (int b = (int)fmax(a, other * BAND);
         b < end && !job_stopped(search->job); b++) {
      compare_panels(search, a, b);
    }
  }
}

Correlated find_correlated(Job *job, const Expression *expression, int most) {
  const int n = expression->rows.n;
  const int n_panels = (n + PANEL - 1) / PANEL;
  const size_t padded = (size_t)n_panels * PANEL;
  Search search = {.job = job,
                   .profiles = make_profiles(job, expression),
                   .n_genes = n,
                   .n_panels = n_panels,
                   .n_bands = (n_panels + BAND - 1) / BAND};
  search.panels = NEW(job, float, (padded * expression->n_samples));
  search.needed = NEW(job, float, padded);
  search.best = NEW(job, TopK, n);
  Scored *const kept = NEW(job, Scored, ((size_t)n * most));
  if (job_stopped(job)) {
    return (Correlated){0};
  }
  for (int g = 0; g < n; g++) {
    search.best[g] = (TopK){kept + (size_t)g * most, 0, most};
  }
  parallel_for(job, n_panels, fill_panel, &search);
  job_free(job, search.profiles.values);

  job_stage(job, "Correlating genes", search.n_bands);
  for (; search.round < search.n_bands && !job_stopped(job); search.round++) {
    parallel_for(job, search.n_bands, compare_bands, &search);
    job_advance(job, 1);
  }
  for (int g = 0; g < n; g++) {
    sort_scored(search.best[g].kept, search.best[g].n);
  }
  return (Correlated){search.best, search.profiles.kind};
}
