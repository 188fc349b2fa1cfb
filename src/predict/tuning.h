/* The numbers that tune the default predictor. vignettes/methods.Rmd says how
 * they are used, and inst/benchmarks measures what a change does. Those that
 * choose its inputs are `ensemble_tuning` in R/predict-ensemble.R. */
#ifndef MODWALK_PREDICT_TUNING_H
#define MODWALK_PREDICT_TUNING_H

/* The nearest proteins. Sharing a partner of higher degree than HUB says next
 * to nothing, and listing those who do would take the square of that degree. */
enum { MOST_NEAREST = 150, HUB = 1000 };

/* The walk takes this many steps, fades by this factor at each, and leaves a
 * node only with at least this much for each edge. */
enum { STEPS = 4 };
static const double FADING = 0.6;
static const double FAINTEST = 2e-5;

/* Votes. */
enum {
  RIDGE_VOTERS = 64,    /* the nearest proteins in the ridge regression */
  PARTNER_VOTERS = 300, /* the strongest, of those with a shared partner */
  VOTERS = 20,          /* enough to show how a term behaves */
  MOST_CANDIDATES = 400 /* a protein's best supported terms, with ancestors */
};

/* How much of a protein's function is its own, against 1 that it shares with
 * its nearest proteins. */
static const double NOISE = 3;

/* What keeps estimates from little evidence moderate. */
static const double DOUBT = 0.02; /* that a partner's weight is 1, in means */
static const float PRIOR = 0.2F;  /* the vote that a term's frequency casts */
static const float SHRINKAGE = 0.15F; /* of a share towards the frequency */
static const float FEW_VOTES = 0.3F;  /* added before taking a logarithm */
static const float COHESION_PRIOR = 0.2F;
static const float RELIABILITY_PRIOR = 0.3F;

/* Among FEW_PROTEINS, one's own examples would move its scores. Each fold then
 * gets a model that is trained on the others. */
enum { FOLDS = 10, FEW_PROTEINS = 200 };

/* Examples. True terms are few and tell most, so they are taken far more often
 * than they occur. A source's share is measured on MOST_MEASURED. */
enum { MOST_PROTEINS = 8000, MOST_MEASURED = 20000 };
static const double TRUE_EXAMPLES = 100000;
static const double NEAR_EXAMPLES = 50000;  /* false candidates */
static const double FAR_EXAMPLES = 10000;   /* other false terms */
static const double UNSUPPORTED_RATE = 0.3; /* for a candidate without votes */
static const double SUPPORTED_RATE = 40;    /* what all votes add to that */
static const double COMMON = 0.003; /* more frequent gene lists are thinned */

/* Boosting. Several models, each on its own random splits and with its own part
 * of the rows held out, are fitted side by side and averaged. */
enum {
  MODELS = 4,
  MANY_ROWS = 50000, /* above it, half as many that learn faster do as well */
  TREES = 300,
  DEPTH = 5,
  BINS = 32,
  TRIED_PER = 7,        /* a split tries one feature in this many */
  PATIENCE = 25,        /* trees that do the held-out rows no good */
  BIN_SAMPLE = 8192,    /* rows that place the bins */
  START_SAMPLE = 50000, /* rows that fit the regression */
  SPLIT_SAMPLE = 15000  /* rows that choose splits; all set the leaves */
};
static const double LEARNING_RATE = 0.08;
static const double RIDGE = 20;

/* The second stage: a protein's own terms. */
enum {
  CARRIER_VOTERS = 64,    /* carriers of each specific term that vote */
  OWN_CANDIDATES = 200,   /* terms that those votes add to the candidates */
  HIDING_PROTEINS = 3000, /* it learns from so many, or hides several times */
  MOST_ROUNDS = 8,        /* but no more often than this */
  MOST_SCORED = MOST_CANDIDATES + OWN_CANDIDATES,
  N_KNOTS = 4
};
static const float CARRIER_PRIOR = 2; /* votes for no term */
static const double REFINED = 0.5;    /* found terms that refine a known one */
static const double SHARED = 0.4;     /* those that the partners gain too */
static const double HIDDEN = 0.2;     /* the share hidden for the calibration */
static const float GENERAL = 0.1F;    /* as `general_share` in R */
static const float KNOTS[N_KNOTS] = {-3, -1, 1, 3}; /* where that may bend */

#endif
