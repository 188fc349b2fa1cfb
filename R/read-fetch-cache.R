# Downloads. A file enters the cache only after it has been read.

download_site <- function(url, cache, refresh) {
  if (!grepl("^(https?|ftp|file)://", check_string(url))) {
    fail_argument(url, "an address that starts with https:// or file://", "url")
  }
  check_flag(refresh)
  cache <- cache %||% tools::R_user_dir("modwalk", "cache")
  check_string(cache)
  need_package("BiocFileCache", "to download networks")
  need_package("curl", "to download networks")
  dir.create(cache, showWarnings = FALSE, recursive = TRUE)
  store <- tryCatch(
    BiocFileCache::BiocFileCache(cache, ask = FALSE),
    error = function(e) {
      fail("file", c(
        "The folder {.file {cache}} cannot serve as the cache.",
        i = "Give a folder that you may write to as {.arg cache}."
      ), parent = e)
    }
  )
  list(url = sub("/+$", "", url), store = store, refresh = refresh)
}

# What read(file) gives for the file at `path` under the site's address. The
# whole address names it in the cache. `absent` is why it may not be there.
fetch_file <- function(site, path, read, absent = NULL) {
  address <- paste0(site$url, "/", path)
  held <- BiocFileCache::bfcinfo(site$store)
  held <- held[held$rname == address, ]
  attempt <- function(file) tryCatch(read(file), modwalk_error = identity)
  is_broken <- function(result) inherits(result, "modwalk_error_file")
  cached <- nrow(held) > 0L && !site$refresh
  result <- if (cached) attempt(held$rpath[1L])
  if (is_broken(result)) {
    BiocFileCache::bfcremove(site$store, held$rid)
    return(fetch_file(site, path, read, absent))
  }
  if (!cached) {
    file <- file.path(withr::local_tempdir(), basename(path))
    download(address, file, absent)
    result <- attempt(file)
    if (is_broken(result)) {
      fail_download(
        address, "What arrived is cut short, or is something else, such as an
        error page.", "Try again later.", parent = result
      )
    }
    BiocFileCache::bfcadd(site$store, address, file, rtype = "local")
    if (nrow(held)) {
      BiocFileCache::bfcremove(site$store, held$rid)
    }
  }
  if (inherits(result, "modwalk_error")) stop(result) else result
}

download <- function(address, file, absent) {
  bar <- cli::cli_progress_bar(
    format = "{cli::pb_spin} {basename(file)}: {cli::pb_current_bytes}"
  )
  handle <- curl::new_handle(
    connecttimeout = 60L, low_speed_limit = 1L, low_speed_time = 60L,
    noprogress = FALSE, xferinfofunction = function(down, up) {
      cli::cli_progress_update(set = down[2L], id = bar)
      TRUE
    }
  )
  missing <- function() {
    fail_download(address, "There is no such file.", c(
      absent, "Check the organism, the version and the address."
    ))
  }
  encoded <- gsub(" ", "%20", address, fixed = TRUE)
  status <- tryCatch(
    curl::curl_fetch_disk(encoded, file, handle)$status_code,
    error = function(e) {
      if (startsWith(address, "file:")) missing()
      fail_download(
        address, "There is no connection, or it broke off.",
        "Check your internet connection, and try again.", parent = e
      )
    }
  )
  if (status %in% c(404L, 410L)) {
    missing()
  }
  if (status >= 300L) {
    fail_download(
      address, paste0("The server answered with status ", status, "."),
      "Try again later."
    )
  }
}

fail_download <- function(address, cause, cure, ...) {
  fail("download", c(
    "{.url {address}} could not be downloaded.", x = cause,
    i = "{paste(cure, collapse = ' ')} You can also give a mirror as
         {.arg url}, or download by hand for {.fn readNetwork}."
  ), ...)
}
