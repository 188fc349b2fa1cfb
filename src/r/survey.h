/* How entry points read a survey of walks. */
#ifndef MODWALK_R_SURVEY_H
#define MODWALK_R_SURVEY_H

#include "r/bridge.h"
#include "walk/walker.h"

/* Reads "starts", "length", "walks" and "restart". R has made sure that each
 * start's component is large enough. */
static inline Survey read_survey(SEXP args, int n_proteins) {
  const int n = field_length(args, "starts");
  return (Survey){.starts = read_ints(args, "starts", n, 0, n_proteins - 1),
                  .n = n,
                  .length = read_int(args, "length", 2, LONGEST_WALK),
                  .walks = read_int(args, "walks", 1, 100000000),
                  .restart = read_double(args, "restart", 0, 1)};
}

#endif
