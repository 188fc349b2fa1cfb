test_that("objects saved by each release open and give the same results", {
  files <- dir(test_path("stored"), full.names = TRUE)
  expect_gt(length(files), 0)
  for (file in files) {
    stored <- readRDS(file)
    for (object in unlist(stored$objects)) {
      expect_true(validObject(object, complete = TRUE))
      expect_output(show(object), class(object))
    }
    expect_equal(quietly(stored_results(stored$objects)), stored$results)
  }
})
