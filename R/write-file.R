# A file that is whole or not there.

# The path to write to. A link is followed, so that it stays a link.
check_destination <- function(file) {
  path <- follow_links(check_string(file))
  if (.Call(C_is_special_file, file)) {
    fail("file", c(
      "{.file {file}} cannot be written: it is a pipe, a socket or a device.",
      i = "Name a regular file, and copy that where it should go."
    ))
  }
  if (!nzchar(file) || is_link(path) || dir.exists(path) ||
        !dir.exists(dirname(path))) {
    fail("file", c(
      "{.file {file}} cannot be written.",
      i = "Name a file in a folder that exists."
    ))
  }
  path
}

is_link <- function(path) {
  !Sys.readlink(path) %in% c("", NA)
}

# Also to a target that does not exist yet. A loop of links ends on a link.
follow_links <- function(path, hops = 40L) {
  path <- normalizePath(path, mustWork = FALSE)
  if (!hops || !is_link(path)) {
    return(path)
  }
  target <- Sys.readlink(path)
  if (!startsWith(target, "/")) {
    target <- file.path(dirname(path), target)
  }
  follow_links(target, hops - 1L)
}

write_whole <- function(lines, file) {
  force(lines)
  write_draft(file, function(draft) write_lines(lines, draft, is_gzipped(file)))
}

is_gzipped <- function(file) {
  grepl("[.]gz$", tolower(file))
}

# `write` makes a draft beside the file, which takes its place when complete.
write_draft <- function(file, write) {
  path <- check_destination(file)
  draft <- tempfile(".modwalk", dirname(path))
  on.exit(unlink(draft))
  failed <- function(condition) {
    fail("file", c(
      "{.file {file}} cannot be written: {conditionMessage(condition)}",
      i = "Check that you may write there and that the disk has space, and
           close programs that have the file open."
    ))
  }
  rlang::try_fetch(
    {
      # Renaming alone would replace a file that is protected from writing.
      if (file.exists(path)) close(base::file(path, "ab"))
      write(draft)
      if (file.exists(path)) Sys.chmod(draft, file.mode(path), FALSE)
      file.rename(draft, path)
    },
    error = failed, warning = failed
  )
  invisible(file)
}

# gzfile() and fwrite() say nothing if the disk fills during their last write.
write_lines <- function(lines, path, gzip) {
  if (!.Call(C_write_lines, enc2utf8(lines), path, gzip)) {
    fail("file", "the system did not take all of it.")
  }
}
