# From the pairs of scored_pairs() to curves.
#
# A tally has running sums at each `threshold`: the pairs that are `predicted`
# and the `hits` among them; and, over the proteins that are counted, those
# `covered` by a prediction, their `precision` and `recall`, and the information
# that is `found` and that is `wrong`.

tally_scores <- function(pairs) {
  ranked <- order(
    pairs$score,
    na.last = NA, decreasing = TRUE, method = "radix"
  )
  score <- pairs$score[ranked]
  ends <- last_of_ties(score)
  sums <- run_core(C_thresholds, list(
    protein = pairs$protein[ranked] - 1L, term = pairs$term[ranked] - 1L,
    truth = pairs$truth[ranked], ends = ends, sizes = pairs$sizes,
    counted = pairs$counted, information = as.double(pairs$information)
  ))
  c(list(threshold = score[ends], predicted = as.double(ends)), sums)
}

last_of_ties <- function(score) {
  changes <- which(score != data.table::shift(score, -1L))
  c(changes, if (length(score)) length(score))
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
  last <- last_of_ties(score)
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
