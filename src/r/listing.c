#include "predict/listing.h"
#include "r/bridge.h"

#include <float.h>
#include <limits.h>

typedef struct {
  ListingInput input;
  Listing listing;
} ListingCall;

static void compute_listing(Job *job, void *context) {
  ListingCall *const call = context;
  call->listing = list_pairs(job, &call->input);
}

static SEXP collect_listing(const void *context) {
  const Listing *const listing = &((const ListingCall *)context)->listing;
  return write_ints(listing->pair, listing->n, 1);
}

SEXP r_listing(SEXP args, SEXP control) {
  const int n_terms = field_length(args, "general");
  ListingInput in = {.pairs = read_sets(args, "pairs", n_terms),
                     .labels = read_sets(args, "labels", n_terms),
                     .ancestors = read_sets(args, "ancestors", n_terms),
                     .general = read_ints(args, "general", n_terms, 0, 1),
                     .share = read_doubles(args, "share", n_terms, DBL_MIN, 1),
                     .known = read_int(args, "known", 0, 1),
                     .distinct = read_int(args, "distinct", 0, 1),
                     .top = read_int(args, "top", 1, INT_MAX)};
  in.score = read_doubles(args, "score", in.pairs.start[in.pairs.n], 0, 1);
  if (in.labels.n != in.pairs.n || in.ancestors.n != n_terms) {
    reject("labels");
  }
  ListingCall call = {.input = in};
  return run_job(control, compute_listing, collect_listing, &call);
}
