# No walk leaves p1, p2 and p3 within the range of a double.
trapping_network <- function() {
  ProteinNetwork(data.frame(
    from = paste0("p", 1:19), to = paste0("p", 2:20),
    weight = c(1e300, 1e300, 1e-300, rep(1, 16))
  ))
}

trapping_terms <- function() {
  FunctionAnnotations(
    setNames(as.list(rep(c("X", "X", "Y", "Z"), 5)), paste0("p", 1:20)),
    data.frame(child = c("X", "Y", "Z"), parent = "R")
  )
}

test_that("a stuck walk costs only its own module a T-value", {
  modules <- list(
    stuck = paste0("p", 1:5), short = c("p1", "p3"), far = paste0("p", 10:14)
  )
  judge <- function(modules, ...) {
    suppressMessages(commWalker(
      modules, trapping_network(), trapping_terms(),
      size = NULL, seed = 1, ...
    ))
  }
  for (rule in c("conservative", "published")) {
    all <- judge(modules, rule = rule)
    expect_identical(is.na(all$tvalue), c(TRUE, FALSE, FALSE))
    expect_false(all$accepted[1L])
    expect_match(all$note[1L], "stuck.*negligible weight$")
    expect_identical(all$tvalue[-1L], judge(modules[-1L], rule = rule)$tvalue)
  }
  expect_match(judge(modules, restart = 0.1)$note[1L], "lower restart")
})

test_that("a stuck walk in a background blames the weights", {
  expect_error(
    suppressMessages(annotationBias(
      trapping_network(), trapping_terms(),
      size = 5, walks = 10
    )),
    "Drop edges of negligible weight",
    class = "modwalk_error_input"
  )
})
