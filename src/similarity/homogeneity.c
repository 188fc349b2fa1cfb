#include "similarity/homogeneity.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "similarity/on_demand.h"

#include <math.h>
#include <string.h>

enum {
  PARTS_PER_THREAD = 4,
  SMALL_ROUND = 1 << 20, /* positions */
  LARGE_ROUND = 1 << 24,
  LARGEST_ROUND = 1 << 30,
  ROWS_PER_TASK = 8,
  COLUMNS_PER_SLOT = 128, /* copied in the time of a slot's cache misses */
  LOOK_AHEAD = 32         /* positions */
};

/* A position asks for the sum of its similarities to the `length` positions
 * before it, and the sum overwrites the request. */
typedef union {
  struct {
    int offset;
    int length;
  } ask;
  uint64_t sum;
} Slot;

/* One thread's share of a round: strips `first` to `end` - 1. */
typedef struct {
  int first;
  int end;
  int offset;  /* of its positions */
  int *bucket; /* by profile: where its slots start */
  int *cursor;
} Part;

struct Round {
  const Scorer *scorer;
  const Sequences *sequences;
  Part *parts;
  int n_parts;
  int capacity;        /* the positions that a part holds */
  int *proteins;       /* by position */
  TableColumn *column; /* by position, if there is a table */
  Slot *slots;         /* by profile, and within that by part */
  double *per_pair;    /* 1 / pairs among k proteins */
  double *means[MAX_THREADS];
  uint32_t *row[MAX_THREADS];       /* a copy, if there is a table */
  OnDemand *on_demand[MAX_THREADS]; /* if there is none */
};

/* Phase 1: write the sequences, and count their positions by profile. A
 * sequence's first position has nothing before it, and gets no slot. */
static void fill_part(void *context, int item, int worker) {
  const Round *const round = context;
  const Sequences *const sequences = round->sequences;
  const Part part = round->parts[item];
  const int *const profile = round->scorer->profile;
  int *const proteins = round->proteins;
  TableColumn *const column = round->column;
  memset(part.cursor, 0, sizeof(int) * ((size_t)round->scorer->blank + 1));
  for (int s = part.first, at = part.offset; s < part.end; s++) {
    const Strip strip = sequences->strips[s];
    sequences->fill(sequences->context, &sequences->strips[s], proteins + at,
                    worker);
    if (job_stopped(round->scorer->job)) {
      return;
    }
    const int end = at + strip_size(&strip);
    for (int k = at; k < end; k++) {
      const int i = profile[proteins[k]];
      part.cursor[i]++;
      if (column) {
        column[k] = (TableColumn)i;
      }
    }
    for (; at < end; at += strip.length) {
      part.cursor[profile[proteins[at]]]--;
    }
  }
}

static void place_buckets(const Round *round) {
  for (int i = 0, slot = 0; i <= round->scorer->blank; i++) {
    for (int p = 0; p < round->n_parts; p++) {
      round->parts[p].bucket[i] = slot;
      slot += round->parts[p].cursor[i];
    }
  }
}

/* Hands out a part's slots, in the same order every time. */
typedef struct {
  const int *profile;
  const int *proteins;
  const TableColumn *column;
  Slot *slots;
  int *cursor;
} SlotOrder;

static SlotOrder slot_order(const Round *round, const Part *part) {
  memcpy(part->cursor, part->bucket,
         sizeof(int) * ((size_t)round->scorer->blank + 1));
  return (SlotOrder){round->scorer->profile, round->proteins, round->column,
                     round->slots, part->cursor};
}

INLINE int profile_at(const SlotOrder *order, int at) {
  return order->column ? order->column[at]
                       : order->profile[order->proteins[at]];
}

INLINE Slot *next_slot(const SlotOrder *order, int at) {
  __builtin_prefetch(
      order->slots + order->cursor[profile_at(order, at + LOOK_AHEAD)], 1);
  return order->slots + order->cursor[profile_at(order, at)]++;
}

/* Phase 2: sort the requests by profile. */
static void ask_part(void *context, int item, int worker) {
  (void)worker;
  const Round *const round = context;
  const Part part = round->parts[item];
  const SlotOrder order = slot_order(round, &part);
  for (int s = part.first, at = part.offset; s < part.end; s++) {
    const Strip strip = round->sequences->strips[s];
    for (int w = 0; w < strip.count; w++, at += strip.length) {
      for (int k = 1; k < strip.length; k++) {
        *next_slot(&order, at + k) = (Slot){.ask = {at, k}};
      }
    }
  }
}

INLINE uint64_t sum_at(const uint32_t *row, const TableColumn *columns, int n) {
  uint64_t sum = 0;
  for (int k = 0; k < n; k++) {
    sum += row[columns[k]];
  }
  return sum;
}

/* Slots from `last` on may be another thread's. */
INLINE Slot slot_ahead(const Slot *slot, const Slot *last) {
  return slot[last - slot > LOOK_AHEAD ? LOOK_AHEAD : 0];
}

/* Copying brings a row into the cache far sooner than many lookups would. */
static void answer_from_table(const Round *round, int i, const Slot *last,
                              uint32_t *copy) {
  const int *const bucket = round->parts[0].bucket;
  const TableColumn *const column = round->column;
  const Slot *const end = round->slots + bucket[i + 1];
  const int blank = round->scorer->blank;
  const uint32_t *row = scorer_table_row(round->scorer, i);
  if (bucket[i + 1] - bucket[i] > blank / COLUMNS_PER_SLOT) {
    row = memcpy(copy, row, sizeof(uint32_t) * (size_t)blank);
  }
  for (Slot *slot = round->slots + bucket[i]; slot < end; slot++) {
    const Slot later = slot_ahead(slot, last);
    __builtin_prefetch(column + later.ask.offset);
    __builtin_prefetch(column + later.ask.offset + later.ask.length - 1);
    slot->sum = sum_at(row, column + slot->ask.offset, slot->ask.length);
  }
}

static void answer_on_demand(const Round *round, int i, const Slot *last,
                             OnDemand *on_demand) {
  const int *const bucket = round->parts[0].bucket;
  const int *const proteins = round->proteins;
  const Slot *const end = round->slots + bucket[i + 1];
  for (Slot *slot = round->slots + bucket[i];
       slot < end && !job_stopped(round->scorer->job); slot++) {
    const Slot later = slot_ahead(slot, last);
    __builtin_prefetch(proteins + later.ask.offset);
    __builtin_prefetch(proteins + later.ask.offset + later.ask.length - 1);
    on_demand_add(on_demand, i, proteins + slot->ask.offset, slot->ask.length,
                  &slot->sum);
  }
}

/* Phase 3: answer all the positions that hold some profiles. */
static void answer_rows(void *context, int item, int worker) {
  const Round *const round = context;
  const int *const bucket = round->parts[0].bucket;
  const int first = item * ROWS_PER_TASK;
  const int end = (int)fmin(first + ROWS_PER_TASK, round->scorer->blank);
  const Slot *const last = round->slots + bucket[end];
  for (int i = first; i < end; i++) {
    if (!round->scorer->table) {
      answer_on_demand(round, i, last, round->on_demand[worker]);
    } else {
      answer_from_table(round, i, last, round->row[worker]);
    }
  }
  job_advance(round->scorer->job, bucket[end] - bucket[first]);
}

static void finish_on_demand(void *context, int item, int worker) {
  (void)worker;
  OnDemand *const on_demand = ((const Round *)context)->on_demand[item];
  if (on_demand) {
    on_demand_finish(on_demand);
  }
}

/* Phase 4: read the answers back in the order of asking. */
static void visit_part(void *context, int item, int worker) {
  const Round *const round = context;
  const Sequences *const sequences = round->sequences;
  const Part part = round->parts[item];
  const SlotOrder order = slot_order(round, &part);
  const int blank = round->scorer->blank;
  const double *const per_pair = round->per_pair;
  double *const means = round->means[worker];
  for (int s = part.first, at = part.offset;
       s < part.end && !job_stopped(round->scorer->job); s++) {
    const Strip strip = sequences->strips[s];
    for (int first = 0; first < strip_size(&strip); first += strip.length) {
      uint64_t sum = 0;
      int scored = profile_at(&order, at + first) != blank;
      means[first] = NAN;
      for (int k = first + 1; k < first + strip.length; k++) {
        const bool known = profile_at(&order, at + k) != blank;
        sum += known * next_slot(&order, at + k)->sum;
        scored += known;
        means[k] = (double)(int64_t)sum * per_pair[scored];
      }
    }
    sequences->visit(sequences->context, &sequences->strips[s],
                     round->proteins + at, means, worker);
    at += strip_size(&strip);
  }
}

Extent measure_strips(const Strip *strips, int n_strips) {
  Extent extent = {0};
  for (int s = 0; s < n_strips; s++) {
    const Strip *const strip = &strips[s];
    extent.positions += strip_size(strip);
    extent.pairs += strip_size(strip) * (strip->length - 1.0) / 2;
    extent.largest = (int)fmax(extent.largest, strip_size(strip));
    extent.longest = (int)fmax(extent.longest, strip->length);
  }
  return extent;
}

/* A round must repay a pass over the table. Rows that are computed are worth as
 * large a round as the budget allows, unless each position asks for only one or
 * two of their values. */
static double best_round(const Scorer *scorer, Extent extent) {
  if (scorer->table) {
    return fmax((double)scorer->blank * scorer->blank / 12, SMALL_ROUND);
  }
  return extent.longest <= 3 ? LARGE_ROUND : LARGEST_ROUND;
}

Round *round_open(const Scorer *scorer, Extent extent) {
  Job *const job = scorer->job;
  const int n_parts = PARTS_PER_THREAD * job->threads;
  Round *const round = NEW(job, Round, 1);
  if (!round) {
    return NULL;
  }
  round->scorer = scorer;
  round->per_pair = NEW(job, double, extent.longest + 1);
  round->parts = NEW(job, Part, n_parts);
  for (int worker = 0; worker < job->threads; worker++) {
    round->means[worker] = NEW(job, double, extent.largest);
    if (scorer->table) {
      round->row[worker] = NEW(job, uint32_t, scorer->blank + 1);
    } else {
      round->on_demand[worker] =
          on_demand_new(scorer, worker, extent.longest, extent.pairs);
    }
  }
  if (job_stopped(job)) {
    return NULL;
  }
  for (int k = 0; k <= extent.longest; k++) {
    round->per_pair[k] = k < 2 ? NAN : 2 / ((double)k * (k - 1));
  }
  for (int p = 0; p < n_parts; p++) {
    round->parts[p].bucket = NEW(job, int, scorer->blank + 1);
    round->parts[p].cursor = NEW(job, int, scorer->blank + 1);
  }

  const double bytes_each =
      sizeof(int) + sizeof(Slot) + (scorer->table ? sizeof(TableColumn) : 0.0);
  const double fits = 0.9 * (double)job_room(job) / bytes_each;
  const double wanted =
      fmin(extent.positions + (double)n_parts * extent.largest,
           best_round(scorer, extent));
  round->capacity = (int)fmax(fmin(fits, wanted) / n_parts, extent.largest);
  const size_t all = (size_t)n_parts * (size_t)round->capacity;
  round->proteins = NEW(job, int, all + LOOK_AHEAD);
  round->column =
      scorer->table ? NEW(job, TableColumn, all + LOOK_AHEAD) : NULL;
  round->slots = NEW(job, Slot, all);
  return round;
}

void round_close(const Round *round) {
  if (!round) {
    return;
  }
  Job *const job = round->scorer->job;
  for (int p = 0; p < PARTS_PER_THREAD * job->threads; p++) {
    job_free(job, round->parts[p].bucket);
    job_free(job, round->parts[p].cursor);
  }
  for (int worker = 0; worker < job->threads; worker++) {
    on_demand_free(round->on_demand[worker]);
    job_free(job, round->row[worker]);
    job_free(job, round->means[worker]);
  }
  job_free(job, round->proteins);
  job_free(job, round->column);
  job_free(job, round->slots);
  job_free(job, round->parts);
  job_free(job, round->per_pair);
  job_free(job, round);
}

/* Deals strips from `next` on to the parts; returns the first strip left. */
static int deal_strips(Round *round, int next, int capacity) {
  const Sequences *const sequences = round->sequences;
  const int most = PARTS_PER_THREAD * round->scorer->job->threads;
  for (round->n_parts = 0; round->n_parts < most && next < sequences->n_strips;
       round->n_parts++) {
    Part *const part = &round->parts[round->n_parts];
    part->first = next;
    part->offset = round->n_parts * capacity;
    int room = capacity;
    while (next < sequences->n_strips &&
           strip_size(&sequences->strips[next]) <= room) {
      room -= strip_size(&sequences->strips[next++]);
    }
    part->end = next;
  }
  return next;
}

void round_score(Round *round, const Sequences *sequences) {
  if (!round) {
    return;
  }
  Job *const job = round->scorer->job;
  const Extent extent = measure_strips(sequences->strips, sequences->n_strips);
  /* Whole rounds, so that the last keeps every thread busy too. */
  const int n_parts = PARTS_PER_THREAD * job->threads;
  const double parts =
      n_parts * ceil((extent.positions + 1) / n_parts / round->capacity);
  const int capacity =
      (int)fmin(extent.positions / parts + extent.largest, round->capacity);
  const int blank = round->scorer->blank;
  round->sequences = sequences;
  job_stage(job, sequences->label, (int64_t)extent.positions);
  for (int next = 0; next < sequences->n_strips && !job_stopped(job);) {
    next = deal_strips(round, next, capacity);
    parallel_for(job, round->n_parts, fill_part, round);
    if (job_stopped(job)) {
      return;
    }
    place_buckets(round);
    parallel_for(job, round->n_parts, ask_part, round);
    parallel_for(job, (blank + ROWS_PER_TASK - 1) / ROWS_PER_TASK, answer_rows,
                 round);
    parallel_for(job, job->threads, finish_on_demand, round);
    parallel_for(job, round->n_parts, visit_part, round);
  }
}

void score_sequences(const Scorer *scorer, const Sequences *sequences) {
  Round *const round = round_open(
      scorer, measure_strips(sequences->strips, sequences->n_strips));
  round_score(round, sequences);
  round_close(round);
}

typedef struct {
  const Sets *sets;
  double *means;
} SetScores;

static void copy_set(void *context, const Strip *strip, int *proteins,
                     int worker) {
  (void)worker;
  const SetScores *const scores = context;
  memcpy(proteins, set_items(scores->sets, strip->source),
         sizeof(int) * (size_t)strip->length);
}

static void keep_mean(void *context, const Strip *strip, const int *proteins,
                      const double *means, int worker) {
  (void)proteins;
  (void)worker;
  const SetScores *const scores = context;
  scores->means[strip->source] = means[strip->length - 1];
}

double *score_sets(const Scorer *scorer, const Sets *sets) {
  Job *const job = scorer->job;
  SetScores scores = {sets, NEW(job, double, sets->n)};
  Strip *const strips = NEW(job, Strip, sets->n);
  if (job_stopped(job)) {
    return NULL;
  }
  int n = 0;
  for (int i = 0; i < sets->n; i++) {
    scores.means[i] = NAN;
    if (set_size(sets, i) > 1) {
      strips[n++] = (Strip){1, set_size(sets, i), i, 0};
    }
  }
  score_sequences(scorer, &(Sequences){"Scoring modules", strips, n, &scores,
                                       copy_set, keep_mean});
  job_free(job, strips);
  return scores.means;
}
