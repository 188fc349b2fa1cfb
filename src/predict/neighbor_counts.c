#include "predict/neighbor_counts.h"

#include <string.h>

/* P-values closer than this ratio differ by rounding alone. */
static const double TIE = 1 - 1e-9;

/* Counts each module's annotated members, and the carriers of its terms. */
static void tally_modules(Job *job, Evidence *evidence) {
  const EvidenceInput *const in = &evidence->in;
  int *const count = NEW(job, int, in->n_terms);
  int *const seen = NEW(job, int, in->n_terms);
  const int n_words = in->n_terms / 64 + 1;
  uint64_t *const met = NEW(job, uint64_t, n_words); /* a bit for each term */
  SetBuilder terms = {0};
  SetBuilder hits = {0};
  for (int m = 0; m < in->modules.n && !job_stopped(job); m++) {
    for (int k = 0; k < set_size(&in->modules, m); k++) {
      const int member = set_items(&in->modules, m)[k];
      const int *const labels = set_items(&in->labels, member);
      evidence->module_size[m] += in->annotated[member];
      for (int j = set_size(&in->labels, member) - 1; j >= 0; j--) {
        count[labels[j]]++;
        met[labels[j] / 64] |= (uint64_t)1 << labels[j] % 64;
      }
    }
    int n = 0;
    for (int word = 0; word < n_words; word++) {
      for (; met[word]; met[word] &= met[word] - 1) {
        seen[n++] = 64 * word + __builtin_ctzll(met[word]);
      }
    }
    sets_append(job, &terms, seen, n);
    for (int j = 0; j < n; j++) {
      const int term = seen[j];
      seen[j] = count[term];
      count[term] = 0;
    }
    sets_append(job, &hits, seen, n);
  }
  evidence->module_terms = sets_built(&terms);
  evidence->module_hits = hits.item;
}

Evidence evidence_new(Job *job, const EvidenceInput *input) {
  const int n = input->labels.n;
  Evidence evidence = {.in = *input,
                       .carriers = NEW(job, int, input->n_terms),
                       .memberships = sets_transpose(job, &input->modules, n),
                       .module_size = NEW(job, int, input->modules.n),
                       .tail = hypergeometric_new(job, n),
                       .focus = NEW(job, Focus *, job->threads)};
  for (int w = 0; w < job->threads && !job_stopped(job); w++) {
    Focus *const focus = evidence.focus[w] = NEW(job, Focus, 1);
    if (focus) {
      *focus = (Focus){.candidate = NEW(job, Candidate, input->n_terms),
                       .slot = NEW(job, int, input->n_terms),
                       .place = NEW(job, int, input->n_terms),
                       .own = NEW(job, bool, input->n_terms)};
    }
  }
  if (job_stopped(job)) {
    return evidence;
  }
  for (int i = 0; i < n; i++) {
    evidence.population += input->annotated[i];
  }
  for (int k = 0; k < input->labels.start[n]; k++) {
    evidence.carriers[input->labels.item[k]]++;
  }
  tally_modules(job, &evidence);
  return evidence;
}

static void mark_own(const Sets *labels, Focus *focus, bool mark) {
  for (int k = 0; k < set_size(labels, focus->protein); k++) {
    focus->own[set_items(labels, focus->protein)[k]] = mark;
  }
}

Focus *focus_begin(const Evidence *evidence, int protein, int worker) {
  Focus *const focus = evidence->focus[worker];
  focus->protein = protein;
  focus->n = 0;
  mark_own(&evidence->in.labels, focus, true);
  return focus;
}

void focus_end(const Evidence *evidence, Focus *focus) {
  mark_own(&evidence->in.labels, focus, false);
  for (int c = 0; c < focus->n; c++) {
    focus->slot[focus->candidate[c].term] = 0;
  }
}

/* Sets each candidate's place among a module's `n` terms, as sorted_place()
 * would. The searches go in step, so that they wait for memory together. */
static void place_candidates(const Focus *focus, const int *terms, int n) {
  int *const place = focus->place;
  const int n_candidates = focus->n;
  memset(place, 0, sizeof(int) * (size_t)n_candidates);
  for (; n > 1; n -= n / 2) {
    for (int c = 0; c < n_candidates; c++) {
      place[c] += n / 2 * (terms[place[c] + n / 2] <= focus->candidate[c].term);
    }
  }
}

static void offer_module(const Evidence *evidence, Focus *focus, int module) {
  const int *const terms = set_items(&evidence->module_terms, module);
  const int n = set_size(&evidence->module_terms, module);
  const int *const carriers =
      evidence->module_hits + evidence->module_terms.start[module];
  place_candidates(focus, terms, n);
  for (int c = 0; c < focus->n && n > 0; c++) {
    Candidate *const candidate = &focus->candidate[c];
    const int term = candidate->term;
    const int hits = carriers[focus->place[c]] - focus->own[term];
    if (terms[focus->place[c]] != term || hits == 0) {
      continue;
    }
    const double p = hypergeometric_upper(
        &evidence->tail, hits, other_members(evidence, focus, module),
        other_carriers(evidence, focus, term), other_proteins(evidence, focus));
    if (module == candidate->module || p < candidate->module_p * TIE) {
      candidate->module = module;
      candidate->module_hits = hits;
      candidate->module_p = p;
    }
  }
}

void choose_modules(const Evidence *evidence, Focus *focus) {
  const int n = set_size(&evidence->memberships, focus->protein);
  const int *const modules = set_items(&evidence->memberships, focus->protein);
  for (int c = 0; n > 0 && c < focus->n; c++) {
    focus->candidate[c].module = modules[0];
  }
  for (int k = 0; k < n; k++) {
    offer_module(evidence, focus, modules[k]);
  }
}
