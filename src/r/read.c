/* Hands a plain or gzipped file to an R function in blocks of whole lines.
 * zlib reads it because R's connections return half of a gzip file that was
 * cut short, and do not say so. The file is closed however the call ends. */

#include "r/api.h"

#include <string.h>
#include <zlib.h>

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

static SEXP feed_blocks(void *data) {
  const Reader *reader = data;
  unsigned char *buffer = (unsigned char *)R_alloc(reader->block, 2);
  for (;;) {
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
    SEXP bytes = PROTECT(Rf_allocVector(RAWSXP, (R_xlen_t)n));
    memcpy(RAW(bytes), buffer, n);
    SEXP call = PROTECT(Rf_lang2(reader->consumer, bytes));
    const int more = Rf_asLogical(Rf_eval(call, R_BaseEnv));
    UNPROTECT(2);
    if (more != 1) {
      return Rf_mkString("done");
    }
  }
}

static void close_reader(void *data) {
  const Reader *reader = data;
  gzclose(reader->file);
}

/* Calls consumer(bytes) for as long as it returns TRUE. Returns "done",
 * "unreadable", "damaged" or "long line". */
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
