#include "similarity/homogeneity.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "similarity/on_demand.h"

#include <math.h>
#include <string.h>

enum {
  PARTS_PER_THREAD = 4,
  TABLE_ROUND = 1 << 24, /* positions that repay a pass over the table */
  LARGEST_PART = 1 << 30,
  LOOK_AHEAD = 12, /* positions */
  BUCKET_AHEAD = 64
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
  int *proteins;
  int *profiles;
  Slot *slots; /* in buckets by profile */
  int *bucket; /* where each bucket starts */
  int *cursor;
} Part;

struct Round {
  const Scorer *scorer;
  const Sequences *sequences;
  Part *parts;
  int n_parts;
  int capacity;     /* the positions that a part holds */
  double *per_pair; /* 1 / pairs among k proteins */
  double *means[MAX_THREADS];
  OnDemand *on_demand[MAX_THREADS]; /* NULL if there is a table */
};

/* The slot that a position a little after `at` will take. */
INLINE void prefetch_slot(const Part *part, int at) {
  __builtin_prefetch(
      part->slots + part->cursor[part->profiles[at + LOOK_AHEAD]], 1);
}

/* Phase 1: write the sequences, and sort their positions by profile. A
 * sequence's first position has nothing before it, and gets no slot. */
static void fill_part(void *context, int item, int worker) {
  const Round *const round = context;
  const Sequences *const sequences = round->sequences;
  const Part *const part = &round->parts[item];
  const int *const profile = round->scorer->profile;
  const int n_buckets = round->scorer->blank + 1;
  int *const cursor = part->cursor;

  memset(cursor, 0, sizeof(int) * (size_t)n_buckets);
  for (int s = part->first, at = 0; s < part->end; s++) {
    const Strip strip = sequences->strips[s];
    sequences->fill(sequences->context, &sequences->strips[s],
                    part->proteins + at, worker);
    if (job_stopped(round->scorer->job)) {
      return;
    }
    const int end = at + strip_size(&strip);
    for (int k = at; k < end; k++) {
      part->profiles[k] = profile[part->proteins[k]];
      cursor[part->profiles[k]]++;
    }
    for (; at < end; at += strip.length) {
      cursor[part->profiles[at]]--;
    }
  }
  for (int i = 0; i < n_buckets; i++) {
    part->bucket[i + 1] = part->bucket[i] + cursor[i];
    cursor[i] = part->bucket[i];
  }
  for (int s = part->first, at = 0; s < part->end; s++) {
    const Strip strip = sequences->strips[s];
    for (int w = 0; w < strip.count; w++, at += strip.length) {
      for (int k = 1; k < strip.length; k++) {
        prefetch_slot(part, at + k);
        const int slot = cursor[part->profiles[at + k]]++;
        part->slots[slot] = (Slot){.ask = {at, k}};
      }
    }
  }
}

INLINE void prefetch_ask(const Part *part, int slot) {
  const int *const before = part->profiles + part->slots[slot].ask.offset;
  __builtin_prefetch(before);
  __builtin_prefetch(before + part->slots[slot].ask.length - 1);
}

INLINE void prefetch_bucket(const Part *part, int i) {
  for (int s = 0; s < BUCKET_AHEAD; s += 8) {
    __builtin_prefetch(part->slots + part->bucket[i] + s, 1);
  }
}

INLINE uint64_t sum_at(const uint32_t *row, const int *columns, int n) {
  uint64_t sum = 0;
  for (int k = 0; k < n; k++) {
    sum += row[columns[k]];
  }
  return sum;
}

/* Phase 2: answer all the positions that hold profile i. */
static void answer_row(void *context, int i, int worker) {
  const Round *const round = context;
  Job *const job = round->scorer->job;
  OnDemand *const on_demand = round->on_demand[worker];
  const uint32_t *const row =
      on_demand ? NULL : scorer_table_row(round->scorer, i);
  int answered = 0;
  for (int p = 0; p < round->n_parts; p++) {
    const Part part = round->parts[p];
    const int begin = part.bucket[i];
    const int end = part.bucket[i + 1];
    prefetch_bucket(&round->parts[(p + 1) % round->n_parts],
                    i + (p + 1) / round->n_parts);
    for (int s = begin; s < end && s < begin + LOOK_AHEAD; s++) {
      prefetch_ask(&part, s);
    }
    for (int s = begin; s < end && !job_stopped(job); s++) {
      prefetch_ask(&part, s + LOOK_AHEAD < end ? s + LOOK_AHEAD : s);
      __builtin_prefetch(part.slots + s + BUCKET_AHEAD, 1);
      Slot *const slot = &part.slots[s];
      const int *const before = part.profiles + slot->ask.offset;
      if (row) {
        slot->sum = sum_at(row, before, slot->ask.length);
      } else {
        on_demand_add(on_demand, i, before, slot->ask.length, &slot->sum);
      }
    }
    answered += end - begin;
  }
  job_advance(job, answered);
}

static void finish_on_demand(void *context, int item, int worker) {
  (void)worker;
  OnDemand *const on_demand = ((const Round *)context)->on_demand[item];
  if (on_demand) {
    on_demand_finish(on_demand);
  }
}

/* Phase 3: read the answers back in the order of asking. */
static void visit_part(void *context, int item, int worker) {
  const Round *const round = context;
  const Sequences *const sequences = round->sequences;
  const Part part = round->parts[item];
  const int blank = round->scorer->blank;
  double *const means = round->means[worker];
  memcpy(part.cursor, part.bucket, sizeof(int) * ((size_t)blank + 1));
  for (int s = part.first, at = 0; s < part.end; s++) {
    const Strip strip = sequences->strips[s];
    const int *const profiles = part.profiles + at;
    for (int first = 0; first < strip_size(&strip); first += strip.length) {
      uint64_t sum = 0;
      int scored = profiles[first] != blank;
      means[first] = NAN;
      for (int k = first + 1; k < first + strip.length; k++) {
        prefetch_slot(&part, at + k);
        const bool known = profiles[k] != blank;
        sum += known * part.slots[part.cursor[profiles[k]]++].sum;
        scored += known;
        means[k] = (double)(int64_t)sum * round->per_pair[scored];
      }
    }
    sequences->visit(sequences->context, &sequences->strips[s],
                     part.proteins + at, means, worker);
    at += strip_size(&strip);
    if (job_stopped(round->scorer->job)) {
      return;
    }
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

/* Rows that are computed are worth as large a round as the budget allows,
 * unless each position asks for only one or two of their values. */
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
    if (!round->scorer->table) {
      round->on_demand[worker] =
          on_demand_new(round->scorer, worker, extent.longest, extent.pairs);
    }
  }
  if (job_stopped(job)) {
    return NULL;
  }
  for (int k = 0; k <= extent.longest; k++) {
    round->per_pair[k] = k < 2 ? NAN : 2 / ((double)k * (k - 1));
  }
  for (int p = 0; p < n_parts; p++) {
    round->parts[p].bucket = NEW(job, int, round->scorer->blank + 2);
    round->parts[p].cursor = NEW(job, int, round->scorer->blank + 1);
  }

  const double bytes_each = 2 * sizeof(int) + sizeof(Slot);
  const double fits = 0.9 * (double)job_room(job) / bytes_each;
  const double wanted =
      fmin(extent.positions + (double)n_parts * extent.largest,
           scorer->table || extent.longest <= 3 ? TABLE_ROUND : INFINITY);
  const int capacity = (int)fmax(
      fmin(fmin(fits, wanted) / n_parts, LARGEST_PART), extent.largest);
  for (int p = 0; p < n_parts; p++) {
    round->parts[p].proteins = NEW(job, int, capacity);
    round->parts[p].profiles = NEW(job, int, capacity + LOOK_AHEAD);
    round->parts[p].slots = NEW(job, Slot, capacity + BUCKET_AHEAD);
  }
  round->capacity = capacity;
  return round;
}

void round_close(const Round *round) {
  if (!round) {
    return;
  }
  Job *const job = round->scorer->job;
  for (int p = 0; p < PARTS_PER_THREAD * job->threads; p++) {
    job_free(job, round->parts[p].proteins);
    job_free(job, round->parts[p].profiles);
    job_free(job, round->parts[p].slots);
    job_free(job, round->parts[p].bucket);
    job_free(job, round->parts[p].cursor);
  }
  for (int worker = 0; worker < job->threads; worker++) {
    on_demand_free(round->on_demand[worker]);
    job_free(job, round->means[worker]);
  }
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
  round->sequences = sequences;
  job_stage(job, sequences->label, (int64_t)extent.positions);
  for (int next = 0; next < sequences->n_strips && !job_stopped(job);) {
    next = deal_strips(round, next, capacity);
    parallel_for(job, round->n_parts, fill_part, round);
    parallel_for(job, round->scorer->blank, answer_row, round);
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
