/* How entry points read the background walks. */
#ifndef MODWALK_R_BACKGROUND_WALKS_H
#define MODWALK_R_BACKGROUND_WALKS_H

#include "r/bridge.h"
#include "walk/walker.h"

/* Reads "starts", "length", "walks" and "restart". R has made sure that each
 * start's component is large enough. */
static inline BackgroundWalks read_background_walks(SEXP args, int n_proteins) {
  const int n = field_length(args, "starts");
  return (BackgroundWalks){.starts =
                               read_ints(args, "starts", n, 0, n_proteins - 1),
                           .n = n,
                           .length = read_int(args, "length", 2, LONGEST_WALK),
                           .walks = read_int(args, "walks", 1, 100000000),
                           .restart = read_double(args, "restart", 0, 1)};
}

#endif
