one_module <- ModuleSet(list(m = c("a", "b")))

test_that("a link stays a link, even if its target is yet to be made", {
  skip_on_os("windows")
  withr::local_dir(withr::local_tempdir())
  dir.create("sub")
  file.symlink(c("sub/next.gmt", "end.gmt"), c("link.gmt", "sub/next.gmt"))
  writeModules(one_module, "link.gmt")
  expect_identical(Sys.readlink("link.gmt"), "sub/next.gmt")
  expect_identical(Sys.readlink("sub/next.gmt"), "end.gmt")
  expect_match(readLines("sub/end.gmt"), "a\tb$", all = FALSE)

  targets <- c(loop.gmt = "loop.gmt", lost.gmt = "no/folder.gmt")
  for (link in names(targets)) {
    file.symlink(targets[[link]], link)
    expect_error(writeModules(one_module, link), class = "modwalk_error_file")
    expect_identical(Sys.readlink(link), targets[[link]])
  }
})

test_that("a named pipe is refused and left alone", {
  skip_on_os("windows")
  withr::local_dir(withr::local_tempdir())
  close(fifo("pipe.gmt", "w+"))
  file.symlink("pipe.gmt", "link.gmt.gz")
  for (file in c("pipe.gmt", "link.gmt.gz")) {
    expect_error(
      writeModules(one_module, file), "a pipe",
      class = "modwalk_error_file"
    )
  }
  expect_identical(file.size("pipe.gmt"), 0)
})

test_that("a full disk is an error, with or without gzip", {
  skip_if_not(file.exists("/dev/full"))
  for (gzip in c(FALSE, TRUE)) {
    expect_error(
      write_lines("a", "/dev/full", gzip),
      class = "modwalk_error_file"
    )
  }
})
