/* Short text that stands for data: the same on every platform and in every
 * release, and different for different data but for a chance of 2^-55. */
#include "base/random.h"
#include "r/bridge.h"
#include "r/deferred.h"

#include <string.h>

enum { DIGITS = 11 };

static uint64_t mix(uint64_t hash, uint64_t value) {
  return random_stream(hash, value).state;
}

static uint64_t hash_text(SEXP text) {
  uint64_t hash = 0;
  for (const char *c = Rf_translateCharUTF8(text); *c; c++) {
    hash = mix(hash, (unsigned char)*c);
  }
  return hash;
}

/* A letter and base-32 digits, which no program takes for a number. */
static SEXP write_hash(char letter, uint64_t hash) {
  char text[DIGITS + 1] = {letter};
  for (int i = 1; i <= DIGITS; i++, hash >>= 5) {
    text[i] = "0123456789abcdefghjkmnpqrstvwxyz"[hash & 31];
  }
  return Rf_mkCharLen(text, DIGITS + 1);
}

static const uint64_t *read_hashes(SEXP args, const char *name) {
  SEXP texts = field(args, name);
  if (TYPEOF(texts) != STRSXP) {
    reject(name);
  }
  const int n = field_length(args, name);
  uint64_t *const hashes = (uint64_t *)R_alloc(n + 1, sizeof(uint64_t));
  for (int i = 0; i < n; i++) {
    hashes[i] = hash_text(STRING_ELT(texts, i));
  }
  return hashes;
}

/* Each module's hash, from its members in any order and from its run. Its bits
 * are those of a double, so that R can find the repeats. */
SEXP r_module_hashes(SEXP args, SEXP control) {
  (void)control;
  const uint64_t *const ids = read_hashes(args, "ids");
  const uint64_t *const runs = read_hashes(args, "runs");
  const Sets modules = read_sets(args, "modules", field_length(args, "ids"));
  const int *const run =
      read_ints(args, "run", modules.n, 0, field_length(args, "runs") - 1);
  SEXP hashes = Rf_allocVector(REALSXP, modules.n);
  for (int i = 0; i < modules.n; i++) {
    uint64_t sum = 0;
    for (int k = modules.start[i]; k < modules.start[i + 1]; k++) {
      sum += ids[modules.item[k]];
    }
    const uint64_t hash = mix(runs[run[i]], sum) & ((1ULL << 5 * DIGITS) - 1);
    memcpy(REAL(hashes) + i, &hash, sizeof hash);
  }
  return hashes;
}

static SEXP write_id(double key, SEXP parts) {
  (void)parts;
  uint64_t hash;
  memcpy(&hash, &key, sizeof hash);
  return write_hash('m', hash);
}

/* A sweep can have ten million modules, of which few are ever named. */
SEXP r_module_ids(SEXP args, SEXP control) {
  (void)control;
  read_doubles(args, "hashes", field_length(args, "hashes"), 0, 1);
  return deferred_text(field(args, "hashes"), write_id, R_NilValue);
}

static uint64_t hash_vector(SEXP x) {
  const R_xlen_t n = Rf_xlength(x);
  uint64_t hash = (uint64_t)n;
  const int *const ints = TYPEOF(x) == INTSXP ? INTEGER(x) : NULL;
  const double *const doubles = TYPEOF(x) == REALSXP ? REAL(x) : NULL;
  if (n > 0 && !ints && !doubles && TYPEOF(x) != STRSXP) {
    reject("vectors");
  }
  for (R_xlen_t i = 0; i < n; i++) {
    uint64_t bits;
    if (doubles) {
      memcpy(&bits, &doubles[i], sizeof bits);
    } else {
      bits = ints ? (uint64_t)ints[i] : hash_text(STRING_ELT(x, i));
    }
    hash += scramble(bits + 0x9e3779b97f4a7c15U * (uint64_t)(i + 1));
  }
  return hash;
}

/* One fingerprint for a list of integer, double and character vectors. */
SEXP r_fingerprint(SEXP args, SEXP control) {
  (void)control;
  SEXP vectors = field(args, "vectors");
  if (TYPEOF(vectors) != VECSXP) {
    reject("vectors");
  }
  uint64_t hash = 0;
  for (R_xlen_t i = 0; i < XLENGTH(vectors); i++) {
    hash = mix(hash, hash_vector(VECTOR_ELT(vectors, i)));
  }
  return Rf_ScalarString(write_hash('f', hash));
}
