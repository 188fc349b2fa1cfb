#include "judge/local_enrichment.h"

#include "base/parallel.h"

#include <string.h>

/* A module's terms are counted many at a time, with a bit for each. */
enum { BLOCK_WORDS = 4, BLOCK_TERMS = 64 * BLOCK_WORDS, MOST_DIGITS = 31 };

typedef struct {
  uint64_t word[BLOCK_WORDS];
} Bits;

/* A binary counter for each term of a block, with the lowest digit first. */
typedef struct {
  int n_digits;
  Bits digit[MOST_DIGITS];
} Counters;

typedef struct {
  int *proteins; /* a strip */
  int *visits;   /* by protein; zero between modules */
} Scratch;

typedef struct {
  Job *job;
  const LocalEnrichmentInput *input;
  Sets carriers; /* of each term */
  Walker *walker;
  LocalCounts result;
  Scratch scratch[MAX_THREADS];
} Comparison;

/* One module's comparison. */
typedef struct {
  int n_proteins;
  Scratch scratch;
  int n_blocks;
  Bits *terms;       /* by block, then protein */
  Counters *missing; /* by block: they overflow at the module's counts */
  Counters *matched; /* by block: the walks that reached those */
} Tally;

static void set_bit(Bits *block, int place) {
  block->word[place % BLOCK_TERMS / 64] |= UINT64_C(1) << (place % 64);
}

static int get_bit(const Bits *block, int place) {
  return (int)(block->word[place % BLOCK_TERMS / 64] >> (place % 64) & 1);
}

static int digits_of(int n) {
  int digits = 0;
  while (n >> digits) {
    digits++;
  }
  return digits;
}

/* Adds one to the counters of the terms in `carry`. Returns those that
 * overflow. */
static inline Bits increment(Bits *digit, int n_digits, Bits carry) {
  for (int d = 0; d < n_digits; d++) {
    for (int w = 0; w < BLOCK_WORDS; w++) {
      const uint64_t before = digit[d].word[w];
      digit[d].word[w] = before ^ carry.word[w];
      carry.word[w] &= before;
    }
  }
  return carry;
}

/* Each counter starts as the complement of one less than its term's count. */
static void set_counts(Counters *missing, const int *count, int n) {
  for (int i = 0; i < n; i++) {
    Counters *const block = &missing[i / BLOCK_TERMS];
    const int digits = digits_of(count[i] - 1);
    block->n_digits = digits > block->n_digits ? digits : block->n_digits;
    for (int d = 0; d < MOST_DIGITS; d++) {
      if (((count[i] - 1) >> d & 1) == 0) {
        set_bit(&block->digit[d], i);
      }
    }
  }
}

static void mark_carriers(const Tally *tally, const Sets *carriers,
                          const int *tested, int n) {
  for (int i = 0; i < n; i++) {
    Bits *const terms =
        tally->terms + (size_t)(i / BLOCK_TERMS) * tally->n_proteins;
    const int *const proteins = set_items(carriers, tested[i]);
    for (int k = set_size(carriers, tested[i]) - 1; k >= 0; k--) {
      set_bit(&terms[proteins[k]], i);
    }
  }
}

/* `n_walks` includes this one. */
static void compare_walk(const Tally *tally, const int *walk, int size,
                         int n_walks) {
  for (int k = 0; k < size; k++) {
    tally->scratch.visits[walk[k]]++;
  }
  const int matched_digits = digits_of(n_walks);
  for (int b = 0; b < tally->n_blocks; b++) {
    const Bits *const terms = tally->terms + (size_t)b * tally->n_proteins;
    const int n_digits = tally->missing[b].n_digits;
    Bits digit[MOST_DIGITS];
    memcpy(digit, tally->missing[b].digit, (size_t)n_digits * sizeof *digit);
    Bits reached = {{0}};
    for (int k = 0; k < size; k++) {
      const Bits overflow = increment(digit, n_digits, terms[walk[k]]);
      for (int w = 0; w < BLOCK_WORDS; w++) {
        reached.word[w] |= overflow.word[w];
      }
    }
    increment(tally->matched[b].digit, matched_digits, reached);
  }
}

/* Returns the number of walks that are not the module. */
static int compare_walks(const Comparison *task, const Tally *tally, int m,
                         int worker) {
  const int *const members = set_items(&task->input->modules, m);
  const int size = set_size(&task->input->modules, m);
  const WalkPlan plan = plan_background_walks(
      task->job,
      &(BackgroundWalks){.starts = members,
                         .n = size,
                         .length = size,
                         .walks = walks_per_member(task->input->walks, size)});
  int usable = 0;
  for (int s = 0; s < plan.n && !job_stopped(task->job); s++) {
    walker_fill(task->walker, &plan.strips[s], tally->scratch.proteins, worker);
    for (int w = 0; w < plan.strips[s].count && !job_stopped(task->job); w++) {
      const int *const walk = tally->scratch.proteins + (size_t)w * size;
      if (!walk_is_module(walk, members, size)) {
        compare_walk(tally, walk, size, ++usable);
      }
    }
  }
  job_free(task->job, plan.strips);
  return usable;
}

static void read_tally(const Comparison *task, const Tally *tally, int m) {
  const Sets *const tested = &task->input->tested;
  for (int i = 0; i < set_size(tested, m); i++) {
    const int row = tested->start[m] + i;
    const Bits *const digit = tally->matched[i / BLOCK_TERMS].digit;
    for (int d = 0; d < MOST_DIGITS; d++) {
      task->result.matched[row] |= get_bit(&digit[d], i) << d;
    }
    const int term = tested->item[row];
    const int *const proteins = set_items(&task->carriers, term);
    int64_t sum = 0;
    for (int k = set_size(&task->carriers, term) - 1; k >= 0; k--) {
      sum += tally->scratch.visits[proteins[k]];
    }
    task->result.sum[row] = (double)sum;
  }
}

static void compare_module(void *context, int m, int worker) {
  const Comparison *const task = context;
  const LocalEnrichmentInput *const input = task->input;
  const int n = set_size(&input->tested, m);
  const int n_blocks = n / BLOCK_TERMS + 1;
  const Tally tally = {
      .n_proteins = input->labels.n,
      .scratch = task->scratch[worker],
      .n_blocks = n_blocks,
      .terms = NEW(task->job, Bits, (size_t)n_blocks * input->labels.n),
      .missing = NEW(task->job, Counters, n_blocks),
      .matched = NEW(task->job, Counters, n_blocks)};
  if (job_stopped(task->job)) {
    return;
  }
  mark_carriers(&tally, &task->carriers, set_items(&input->tested, m), n);
  set_counts(tally.missing, input->count + input->tested.start[m], n);
  task->result.usable[m] = compare_walks(task, &tally, m, worker);
  read_tally(task, &tally, m);
  memset(tally.scratch.visits, 0, (size_t)tally.n_proteins * sizeof(int));
  job_free(task->job, tally.terms);
  job_free(task->job, tally.missing);
  job_free(task->job, tally.matched);
  job_advance(task->job, 1);
}

LocalCounts local_enrichment(Job *job, const Graph *graph,
                             const LocalEnrichmentInput *input) {
  const int n_tests = input->tested.start[input->tested.n];
  Comparison task = {
      .job = job,
      .input = input,
      .carriers = sets_transpose(job, &input->labels, input->n_terms),
      .walker = walker_new(job, graph, input->restart),
      .result = {NEW(job, int, input->modules.n), NEW(job, int, n_tests),
                 NEW(job, double, n_tests)}};
  for (int worker = 0; worker < job->threads; worker++) {
    task.scratch[worker] = (Scratch){NEW(job, int, STRIP_POSITIONS),
                                     NEW(job, int, input->labels.n)};
  }
  job_stage(job, "Walking", input->modules.n);
  parallel_for(job, input->modules.n, compare_module, &task);
  return task.result;
}
