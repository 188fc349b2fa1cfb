/* Short text that stands for data: the same on every platform and in every
 * release, and different for different data but for a chance of 2^-55. */
#include "base/random.h"
#include "r/bridge.h"

#include <R_ext/Altrep.h>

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

/* A sweep can have ten million modules, of which few are ever named. So ids are
 * a character vector that holds the hashes, and writes them when it is read. */
static R_altrep_class_t ids_class;

static R_xlen_t ids_length(SEXP x) {
  return XLENGTH(R_altrep_data1(x));
}

static SEXP ids_text(SEXP x) {
  if (R_altrep_data2(x) == R_NilValue) {
    SEXP text = PROTECT(Rf_allocVector(STRSXP, ids_length(x)));
    for (R_xlen_t i = 0; i < XLENGTH(text); i++) {
      const double *const value = REAL(R_altrep_data1(x)) + i;
      uint64_t hash;
      memcpy(&hash, value, sizeof hash);
      SET_STRING_ELT(text, i,
                     ISNAN(*value) ? NA_STRING : write_hash('m', hash));
    }
    R_set_altrep_data2(x, text);
    UNPROTECT(1);
  }
  return R_altrep_data2(x);
}

static SEXP ids_elt(SEXP x, R_xlen_t i) {
  return STRING_ELT(ids_text(x), i);
}

static void ids_set_elt(SEXP x, R_xlen_t i, SEXP value) {
  PROTECT(value);
  SET_STRING_ELT(ids_text(x), i, value);
  UNPROTECT(1);
}

static void *ids_pointer(SEXP x, Rboolean writeable) {
  (void)writeable;
  return (void *)STRING_PTR_RO(ids_text(x));
}

static SEXP ids_subset(SEXP x, SEXP i, SEXP call) {
  (void)call;
  if (R_altrep_data2(x) != R_NilValue) {
    return NULL;
  }
  SEXP subset = PROTECT(Rf_lang3(R_BracketSymbol, R_altrep_data1(x), i));
  SEXP hashes = PROTECT(Rf_eval(subset, R_BaseEnv));
  SEXP ids = R_new_altrep(ids_class, hashes, R_NilValue);
  UNPROTECT(2);
  return ids;
}

void register_module_ids(DllInfo *dll) {
  ids_class = R_make_altstring_class("module_ids", "modwalk", dll);
  R_set_altrep_Length_method(ids_class, ids_length);
  R_set_altstring_Elt_method(ids_class, ids_elt);
  R_set_altstring_Set_elt_method(ids_class, ids_set_elt);
  R_set_altvec_Dataptr_method(ids_class, ids_pointer);
  R_set_altvec_Extract_subset_method(ids_class, ids_subset);
}

SEXP r_module_ids(SEXP args, SEXP control) {
  (void)control;
  read_doubles(args, "hashes", field_length(args, "hashes"), 0, 1);
  return R_new_altrep(ids_class, field(args, "hashes"), R_NilValue);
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
