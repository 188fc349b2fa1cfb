# From the pairs of scored_pairs() to curves.
#
# A tally has running sums at each `threshold`: the pairs that are `predicted`
# and the `hits` among them; and, over the proteins that are counted, those
# `covered` by a prediction, their `precision` and `recall`, and the information
# that is `found` and that is `wrong`.

tally_scores <- function(pairs) {
  ranked <- order(-pairs$score, na.last = NA, method = "radix")
  protein <- pairs$protein[ranked]
  truth <- pairs$truth[ranked]
  size <- pairs$sizes[protein]
  counted <- pairs$counted[protein]
  bits <- pairs$information[pairs$term[ranked]] * counted
  steps <- precision_steps(protein, truth)
  running_sums(pairs$score[ranked], list(
    predicted = rep(1, length(ranked)), hits = truth,
    covered = steps$first & counted, precision = steps$change,
    recall = truth / pmax(size, 1L), found = bits * truth, wrong = bits * !truth
  ))
}

# For ranked pairs, how each changes its protein's precision, and whether it is
# that protein's first.
precision_steps <- function(protein, truth) {
  grouped <- order(protein, method = "radix")
  sizes <- tabulate(protein)
  made <- sequence(sizes)
  hit <- truth[grouped]
  hits <- cumsum(hit)
  hits <- hits - rep.int((hits - hit)[made == 1L], sizes[sizes > 0L])
  change <- hits / made - (hits - hit) / pmax(made - 1L, 1L)
  list(
    change = replace(change, grouped, change),
    first = replace(truth, grouped, made == 1L)
  )
}

# The baseline gives a term to all proteins at once, so it steps by terms.
tally_frequencies <- function(pairs) {
  recall <- numeric(length(pairs$terms))
  recall[pairs$carriers > 0L] <- rowsum(
    1 / pairs$sizes[pairs$protein[pairs$truth]], pairs$term[pairs$truth]
  )
  targets <- length(pairs$sizes)
  known <- tabulate(as.integer(pairs$known$term), length(pairs$terms))
  # What proteins gained later is not for the baseline to know.
  frequency <- pairs$frequency %||%
    ((if (any(known > 0L)) known else pairs$carriers) / targets)
  ranked <- order(-frequency)[seq_len(sum(frequency > 0))]
  carriers <- pairs$carriers[ranked]
  bits <- pairs$information[ranked]
  counted <- sum(pairs$counted)
  known <- known[ranked]
  tally <- running_sums(frequency[ranked], list(
    predicted = targets - known, hits = carriers,
    recall = recall[ranked], found = bits * carriers,
    wrong = bits * pmax(counted - carriers - known, 0)
  ))
  terms_given <- tally$predicted / targets
  precision <- tally$hits / pmax(terms_given, 1 / targets)
  c(tally, list(covered = counted, precision = precision))
}

# The sums of `steps` up to the last of each run of tied scores.
running_sums <- function(score, steps) {
  last <- which(c(score[-1L] != score[-length(score)], length(score) > 0L))
  sums <- lapply(steps, function(step) cumsum(as.double(step))[last])
  c(list(threshold = score[last]), sums)
}

summarise_tally <- function(tally, pairs) {
  positives <- sum(pairs$sizes)
  judged <- sum(pairs$sizes > 0L)
  counted <- sum(pairs$counted)
  bits <- sum(pairs$information * pairs$carriers)
  curve <- data.frame(
    threshold = tally$threshold,
    precision = tally$hits / pmax(tally$predicted, 1),
    recall = tally$hits / positives,
    mcc = matthews(tally$hits, tally$predicted, positives, pairs$universe),
    f = f_measure(
      tally$precision / pmax(tally$covered, 1), tally$recall / judged
    ),
    s = sqrt((bits - tally$found)^2 + tally$wrong^2) / counted
  )
  if (!nrow(curve)) {
    return(list(
      auprc = 0, mcc = 0, fmax = 0, smin = bits / counted, curve = curve
    ))
  }
  list(
    auprc = average_precision(curve$precision, curve$recall),
    mcc = max(curve$mcc), fmax = max(curve$f), smin = min(curve$s),
    curve = curve
  )
}

average_precision <- function(precision, recall) {
  sum(diff(c(0, recall)) * precision)
}

matthews <- function(hits, predicted, positives, universe) {
  spread <- predicted * (universe - predicted) * positives *
    (universe - positives)
  mcc <- (hits * universe - predicted * positives) / sqrt(spread)
  replace(mcc, spread == 0, 0)
}

f_measure <- function(precision, recall) {
  replace(2 * precision * recall / (precision + recall), recall == 0, 0)
}
