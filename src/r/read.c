/* Hands a plain or gzipped file to an R function in blocks of whole lines.
 * zlib reads it because R's connections return half of a gzip file that was
 * cut short, and do not say so. The file is closed however the call ends. */

#include "r/api.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <zlib.h>

/* The first block ends after this many lines, so that a look at the top of a
 * file is quick, and so that the header is not in a large block. */
enum { TOP_LINES = 1000 };

typedef struct {
  gzFile file;
  size_t block;
  SEXP consumer;
} Reader;

/* Ask after every read: zlib 1.3.2 forgets at the next one that the file was
 * cut short. */
static int read_status(const Reader *reader) {
  int status = Z_OK;
  gzerror(reader->file, &status);
  return status;
}

/* Reads `block` bytes and the rest of their last line, into a buffer of twice
 * that size. Returns the number of bytes. */
static size_t read_block(const Reader *reader, unsigned char *buffer) {
  const int got = gzread(reader->file, buffer, (unsigned)reader->block);
  size_t n = got > 0 ? (size_t)got : 0;
  while (n > 0 && n < 2 * reader->block && buffer[n - 1] != '\n' &&
         read_status(reader) == Z_OK) {
    const int byte = gzgetc(reader->file);
    if (byte < 0) {
      break;
    }
    if (buffer[n - 1] == '\r' && byte != '\n') {
      gzungetc(byte, reader->file);
      break;
    }
    buffer[n++] = (unsigned char)byte;
  }
  return n;
}

static bool is_ascii(const unsigned char *bytes, size_t n) {
  uint64_t seen = 0;
  size_t i = 0;
  for (; i + sizeof seen <= n; i += sizeof seen) {
    uint64_t word;
    memcpy(&word, bytes + i, sizeof word);
    seen |= word;
  }
  for (; i < n; i++) {
    seen |= bytes[i];
  }
  return (seen & UINT64_C(0x8080808080808080)) == 0;
}

/* Whether the line before the newline at `end` can be no comment, and does not
 * end in a run of separators. */
static bool is_plain_line(const unsigned char *line, const unsigned char *end) {
  const bool run = end - line > 1 && end[-1] == end[-2] && !isalnum(end[-1]);
  while (*line == ' ' || *line == '\t' || *line == '"') {
    line++;
  }
  return !run && *line != '#' && *line != '!';
}

/* An odd number of quotes may leave a cell open at the end of its line. */
static bool has_paired_quotes(const unsigned char *line,
                              const unsigned char *end) {
  bool paired = true;
  for (; line < end; line++) {
    paired ^= *line == '"';
  }
  return paired;
}

/* The number of `lines`, whether there are `tabs` and `quotes`, and whether the
 * block is `plain`: ASCII text in plain lines that each end in a newline. */
static SEXP survey_block(const unsigned char *bytes, size_t n) {
  bool plain = bytes[n - 1] == '\n' && is_ascii(bytes, n) &&
               !memchr(bytes, '\r', n) && !memchr(bytes, '\0', n);
  const bool quotes = memchr(bytes, '"', n) != NULL;
  int lines = 0;
  for (const unsigned char *line = bytes; plain && line < bytes + n; lines++) {
    const unsigned char *const end =
        memchr(line, '\n', (size_t)(bytes + n - line));
    plain =
        is_plain_line(line, end) && (!quotes || has_paired_quotes(line, end));
    line = end + 1;
  }
  const char *names[] = {"lines", "plain", "tabs", "quotes", ""};
  SEXP survey = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(survey, 0, Rf_ScalarInteger(lines));
  SET_VECTOR_ELT(survey, 1, Rf_ScalarLogical(plain));
  SET_VECTOR_ELT(survey, 2, Rf_ScalarLogical(memchr(bytes, '\t', n) != NULL));
  SET_VECTOR_ELT(survey, 3, Rf_ScalarLogical(quotes));
  UNPROTECT(1);
  return survey;
}

/* Whether the consumer wants more. */
static bool feed(const Reader *reader, const unsigned char *block, size_t n) {
  SEXP bytes = PROTECT(Rf_allocVector(RAWSXP, (R_xlen_t)n));
  memcpy(RAW(bytes), block, n);
  SEXP survey = PROTECT(survey_block(block, n));
  SEXP call = PROTECT(Rf_lang3(reader->consumer, bytes, survey));
  const int more = Rf_asLogical(Rf_eval(call, R_BaseEnv));
  UNPROTECT(3);
  return more == 1;
}

static size_t top_size(const unsigned char *block, size_t n) {
  size_t size = 0;
  for (int lines = 0; size < n && lines < TOP_LINES; size++) {
    lines += block[size] == '\n';
  }
  return size;
}

static SEXP feed_blocks(void *data) {
  const Reader *reader = data;
  unsigned char *buffer = (unsigned char *)R_alloc(reader->block, 2);
  for (bool first = true;; first = false) {
    R_CheckUserInterrupt();
    const size_t n = read_block(reader, buffer);
    const int status = read_status(reader);
    if (status != Z_OK) {
      return Rf_mkString(status == Z_ERRNO ? "unreadable" : "damaged");
    }
    if (n == 2 * reader->block) {
      return Rf_mkString("long line");
    }
    if (n == 0) {
      return Rf_mkString("done");
    }
    const size_t top = first ? top_size(buffer, n) : n;
    if (!feed(reader, buffer, top) ||
        (top < n && !feed(reader, buffer + top, n - top))) {
      return Rf_mkString("done");
    }
  }
}

static void close_reader(void *data) {
  const Reader *reader = data;
  gzclose(reader->file);
}

/* Calls consumer(bytes, survey) for as long as it returns TRUE. Returns
 * "done", "unreadable", "damaged" or "long line". */
SEXP r_read_blocks(SEXP path, SEXP block, SEXP consumer) {
  const int size = Rf_asInteger(block);
  if (!Rf_isString(path) || XLENGTH(path) != 1 || size < 1 ||
      !Rf_isFunction(consumer)) {
    Rf_error("expected a path, a block size and a function");
  }
  Reader reader = {gzopen(Rf_translateChar(STRING_ELT(path, 0)), "rb"),
                   (size_t)size, consumer};
  if (reader.file == NULL) {
    return Rf_mkString("unreadable");
  }
  return R_ExecWithCleanup(feed_blocks, &reader, close_reader, &reader);
}

/* How many lines of a block are filled, and how many blank. NULs are passed
 * over, as UTF-16 has one beside each newline. */
SEXP r_count_lines(SEXP block) {
  if (TYPEOF(block) != RAWSXP) {
    Rf_error("expected bytes");
  }
  const unsigned char *const bytes = RAW(block);
  const R_xlen_t n = XLENGTH(block);
  double filled = 0;
  double blank = 0;
  bool has_text = false;
  bool after_return = false;
  for (R_xlen_t i = 0; i < n; i++) {
    const unsigned char byte = bytes[i];
    if (byte == '\r' || (byte == '\n' && !after_return)) {
      filled += has_text;
      blank += !has_text;
      has_text = false;
    }
    has_text |= byte > ' ';
    after_return = byte == '\r' || (byte == 0 && after_return);
  }
  SEXP counts = Rf_allocVector(REALSXP, 2);
  REAL(counts)[0] = filled + has_text;
  REAL(counts)[1] = blank;
  return counts;
}
