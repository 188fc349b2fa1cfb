#include "detect/csa.h"

#include "base/parallel.h"
#include "detect/csa_bank.h"
#include "detect/csa_trials.h"

#include <math.h>

enum {
  GENERATION = 24,      /* trials */
  DEADLOCK = 20,        /* generations that leave the bank as it was */
  PROGRESS_STEPS = 1000 /* for each run */
};

/* A cycle is cut short after this much work, some fifteen seconds on two
 * threads, or after this many readings of a graph that is too large for that.
 */
static const double CYCLE_WORK = 4.5e9;
static const double CYCLE_PASSES = 4000;

typedef struct {
  Offer offer; /* its quality is NaN if time ran out first */
  int64_t work;
} Trial;

typedef struct {
  Job *job;
  CsaSettings settings;
  Objective objective;
  Run *run;
  uint64_t seed;
  int64_t n_made; /* partitions so far, which numbers their streams */
  double work;
  double deadline;
  int shown;     /* steps of progress */
  bool disputed; /* whether fresh partitions have differed in quality */
  Bank bank;
  /* The members as they first were. The bank forgets modules that only pay off
   * together with others, and these keep them on offer. */
  Bank first;
  Member best;
  Trial trials[GENERATION];
  TrialMaker *makers[MAX_THREADS];
  Nmi *nmi[MAX_THREADS];
} Search;

static bool is_timed(const Search *search) {
  return search->settings.seconds > 0;
}

static bool out_of_time(const Search *search) {
  return job_stopped(search->job) ||
         (is_timed(search) && seconds_now() >= search->deadline);
}

static const int *any_member(const Bank *bank, Random *random) {
  return bank->members[random_below(random, bank->size)].module;
}

static Parents choose_parents(const Search *search, Random *random) {
  const Bank *const bank = &search->bank;
  const Member *const one = &bank->members[random_below(random, bank->size)];
  const Member *const other = &bank->members[random_below(random, bank->size)];
  Parents parents = {.target =
                         (one->quality > other->quality ? one : other)->module};
  for (int s = 0; s < MOST_SOURCES; s++) {
    parents.sources[s] = any_member(
        random_below(random, 3) == 0 ? &search->first : bank, random);
  }
  return parents;
}

typedef struct {
  Search *search;
  bool fresh;
} Generation;

static void make_trial(void *context, int item, int worker) {
  const Generation *const generation = context;
  Search *const search = generation->search;
  Offer *const offer = &search->trials[item].offer;
  TrialMaker *const maker = search->makers[worker];
  const int64_t number = search->n_made + item;
  offer->quality = NAN;
  if (number > 0 && out_of_time(search)) {
    return;
  }
  Random random = random_stream(search->seed, (uint64_t)number);
  const int64_t before = trial_maker_work(maker);
  if (generation->fresh) {
    offer->quality = make_fresh_trial(maker, offer->module, &random);
  } else {
    const Parents parents = choose_parents(search, &random);
    offer->quality = make_child_trial(maker, &parents, offer->module, &random);
    bank_measure(&search->bank, search->nmi[worker], offer);
  }
  search->trials[item].work = trial_maker_work(maker) - before;
}

/* Makes `n` trials, and keeps the best partition so far. */
static void make_generation(Search *search, int n, bool fresh) {
  parallel_for(search->job, n, make_trial, &(Generation){search, fresh});
  search->n_made += n;
  for (int t = 0; t < n && !job_stopped(search->job); t++) {
    const Offer *const offer = &search->trials[t].offer;
    search->work += (double)search->trials[t].work;
    if (offer->quality > search->best.quality + search->bank.tolerance) {
      memcpy(search->best.module, offer->module,
             sizeof(int) * (size_t)search->bank.n_nodes);
      search->best.quality = offer->quality;
    }
  }
  run_note(search->job, search->run, search->best.quality);
}

/* `share` of a run that is not timed is done. */
static void show_progress(Search *search, double share) {
  if (is_timed(search)) {
    share = 1 - (search->deadline - seconds_now()) / search->settings.seconds;
  }
  const int steps = (int)(PROGRESS_STEPS * fmin(share, 1));
  if (steps > search->shown) {
    job_advance(search->job, steps - search->shown);
    search->shown = steps;
  }
}

static void grow_bank(Search *search, int size) {
  Bank *const bank = &search->bank;
  do {
    const int n = (int)fmin(size - bank->size, GENERATION);
    make_generation(search, n, true);
    for (int t = 0; t < n && !out_of_time(search); t++) {
      const Offer *const offer = &search->trials[t].offer;
      bank_put(&search->first, bank->size, offer->module, offer->quality);
      bank_put(bank, bank->size, offer->module, offer->quality);
      search->first.size = ++bank->size;
      search->disputed |=
          offer->quality < search->best.quality - bank->tolerance;
    }
  } while (bank->size < size && !out_of_time(search));
}

static double cycle_work(const Search *search) {
  const int64_t pass = optimiser_pass_work(&search->objective.graph);
  return fmax(CYCLE_WORK, CYCLE_PASSES * (double)pass);
}

/* Two, and more on networks of thousands of nodes, where a bank can lose the
 * best basin early. Where every fresh start ends as well, there is no other. */
static double planned_cycles(const Search *search) {
  const double n = search->bank.n_nodes;
  return search->disputed ? 2 + floor(n * n / 2e6) : 2;
}

/* One cycle: the distance that members must keep falls from half their mean
 * distance to a fifth, and the search goes on there until it is deadlocked. */
static void anneal(Search *search, int cycle) {
  Bank *const bank = &search->bank;
  Nmi *const nmi = search->nmi[0];
  const double spread = bank_spread(bank, nmi);
  const double work_before = search->work;
  bool joined = cycle < 2 || cycle % 2 == 0;
  int since_admission = 0;
  int since_record = 0;
  double record = -INFINITY; /* of this cycle */
  for (int g = 0; since_admission < DEADLOCK && !out_of_time(search); g++) {
    const double spent = (search->work - work_before) / cycle_work(search);
    const double cooled = fmin(fmax(spent, (double)g / bank->size), 1);
    if (spent >= 1 || (cooled >= 1 && since_record >= bank->size)) {
      break;
    }
    /* The run's best joins a later bank only near its end, or the bank would
     * only copy it. */
    if (!joined && cooled > 0.9) {
      bank_put(bank, bank_worst(bank), search->best.module,
               search->best.quality);
      joined = true;
    }
    /* Never 0, which rounding would let copies of a member pass. */
    const double cutoff = 1e-9 + spread / 2 * pow(0.4, cooled);
    make_generation(search, GENERATION, false);
    since_record++;
    since_admission++;
    for (int t = 0; t < GENERATION && !job_stopped(search->job); t++) {
      const Offer *const offer = &search->trials[t].offer;
      if (offer->quality > record + bank->tolerance) {
        record = offer->quality;
        since_record = 0;
      }
      if (bank_consider(bank, nmi, offer, cutoff)) {
        since_admission = 0;
      }
    }
    show_progress(search, fmax((cycle + cooled) / planned_cycles(search),
                               search->work / (2 * cycle_work(search))));
  }
}

static bool wants_cycle(const Search *search, int cycle) {
  if (is_timed(search)) {
    return !out_of_time(search);
  }
  return cycle < planned_cycles(search) &&
         search->work < 2 * cycle_work(search) && !job_stopped(search->job);
}

/* Cycles come in pairs: one starts a new bank, and the next doubles it. A
 * doubled bank keeps the poorer basins for long enough to polish them. */
static void search_partitions(Search *search) {
  for (int cycle = 0; cycle == 0 || wants_cycle(search, cycle); cycle++) {
    if (cycle % 2 == 0) {
      search->bank.size = 0;
    }
    grow_bank(search, search->bank.size + search->settings.bank_size);
    if (!out_of_time(search)) {
      anneal(search, cycle);
    }
  }
}

static void prepare(Search *search, const Graph *graph) {
  Job *const job = search->job;
  const int n = graph->n_nodes;
  const int capacity = 2 * search->settings.bank_size;
  search->objective = objective_make(job, graph, search->settings.model, 0);
  search->bank = bank_new(job, n, capacity);
  search->first = bank_new(job, n, capacity);
  search->best.module = NEW(job, int, n);
  for (int t = 0; t < GENERATION; t++) {
    search->trials[t].offer = (Offer){.module = NEW(job, int, n),
                                      .distance = NEW(job, double, capacity)};
  }
  for (int worker = 0; worker < job->threads && worker < GENERATION; worker++) {
    search->makers[worker] = trial_maker_new(job, &search->objective);
    search->nmi[worker] = nmi_new(job, n);
  }
}

static void run_one(Search *search, const Graph *graph, Run *run) {
  Job *const job = search->job;
  job_free(job, search->objective.mass);
  search->objective =
      objective_make(job, graph, search->settings.model, run->resolution);
  if (job_stopped(job)) {
    return;
  }
  const double total_weight = graph_mean_weight(graph) * graph_arcs(graph) / 2;
  search->bank.tolerance = 1e-12 * total_weight / search->objective.unit;
  search->run = run;
  search->seed = run_random(job, run).state;
  search->n_made = 0;
  search->work = 0;
  search->shown = 0;
  search->disputed = false;
  search->deadline = seconds_now() + search->settings.seconds;
  search->best.quality = -INFINITY;
  search_partitions(search);
  show_progress(search, 1);
  run->quality = search->best.quality;
  run_add_partition(job, run, search->settings.size, graph,
                    search->best.module);
}

void csa_sweep(Job *job, const Graph *graph, CsaSettings settings, Run *runs,
               int n_runs) {
  Search search = {.job = job, .settings = settings};
  prepare(&search, graph);
  job_stage(job, "Searching partitions", (int64_t)n_runs * PROGRESS_STEPS);
  for (int i = 0; i < n_runs && graph->n_nodes > 0; i++) {
    run_one(&search, graph, &runs[i]);
  }
}
