# Without pruning. Each protein goes to the first attractor of its flow.
slow_mcl <- function(net, inflation) {
  flow <- adjacency(net)
  diag(flow) <- pmax(apply(flow, 1, max), 1e-9)
  flow <- prop.table(flow, 2)
  for (i in 1:100) {
    flow <- prop.table((flow %*% flow)^inflation, 2)
  }
  apply(flow > 1e-3, 2, which.max)
}

program_mcl <- function(net, inflation = 2) {
  file <- withr::local_tempfile()
  data.table::fwrite(edgeTable(net), file, sep = "\t", col.names = FALSE)
  options <- c(file, "--abc -o - -I", inflation)
  strsplit(system2("mcl", options, stdout = TRUE, stderr = FALSE), "\t")
}

# Networks in which many proteins are alike, so that flows are in balance.
regular_networks <- function() {
  linked <- function(from, to) {
    ids <- sample(protein_ids(max(to)))
    ProteinNetwork(data.frame(from = ids[from], to = ids[to]))
  }
  grid <- function(rows, columns) {
    at <- matrix(seq_len(rows * columns), rows)
    linked(c(at[-rows, ], at[, -columns]), c(at[-1, ], at[, -1]))
  }
  list(
    path = grid(1, 200), ladder = grid(2, 80), grid = grid(12, 12),
    ring = linked(1:60, c(2:60, 1)), tree = linked(2:127 %/% 2, 2:127)
  )
}

test_that("clusters are those of plain matrix algebra", {
  withr::local_seed(1)
  for (n in c(10, 40, 80)) {
    net <- random_network(n, n, weighted = TRUE)
    inflation <- c(1.4, 2, 4)
    sweep <- findModules(net, MclParam(inflation))
    for (value in inflation) {
      found <- sweep[mcols(sweep)$resolution == value]
      expect_gt(compareModules(found, slow_mcl(net, value)), 0.99)
    }
    expect_identical(
      as.list(findModules(net, MclParam(inflation), num.threads = 1)),
      as.list(sweep)
    )
  }
})

test_that("so are those of a dense network with hubs", {
  withr::local_seed(6)
  ids <- protein_ids(200)
  groups <- do.call(cbind, lapply(split(ids, 1:20), utils::combn, 2))
  light <- matrix(sample(ids, 6000, TRUE, stats::rlnorm(200)), 2)
  net <- quietly(build_network(
    c(groups[1, ], light[1, ]), c(groups[2, ], light[2, ]),
    c(runif(ncol(groups), 0.2, 1), runif(3000, 0, 0.3))
  ))
  found <- findModules(net, MclParam(2.5))
  expect_gt(length(found), 5)
  expect_equal(compareModules(found, slow_mcl(net, 2.5)), 1)
})

test_that("clusters agree with the program mcl where pruning matters", {
  skip_if(!nzchar(Sys.which("mcl")), "mcl is not installed")
  withr::local_seed(2)
  net <- random_network(2000, 6000, weighted = TRUE)
  ours <- findModules(net, MclParam())
  expect_gt(compareModules(ours, program_mcl(net)), 0.99)
})

test_that("rounding does not decide the clusters of a regular network", {
  withr::local_seed(4)
  for (n in c(7, 12, 100)) {
    ring <- ring_network(sample(protein_ids(n)))
    expect_length(findModules(ring, MclParam(1.8)), 1)
    expect_length(findModules(ring, MclParam(2)), n)
  }
  ids <- protein_ids(1000)
  path <- ProteinNetwork(data.frame(from = ids[-1000], to = ids[-1]))
  expect_identical(max(lengths(findModules(path, MclParam()))), 4L)
  for (net in regular_networks()[c("ladder", "grid", "tree")]) {
    ours <- findModules(net, MclParam(3))
    expect_gt(compareModules(ours, slow_mcl(net, 3)), 0.95)
  }
})

test_that("regular networks are cut as the program mcl cuts them", {
  skip_if(!nzchar(Sys.which("mcl")), "mcl is not installed")
  withr::local_seed(5)
  for (net in regular_networks()) {
    for (inflation in c(1.4, 1.8, 2, 3)) {
      ours <- findModules(net, MclParam(inflation))
      theirs <- program_mcl(net, inflation)
      expect_equal(length(ours), length(theirs), tolerance = 0.05)
      expect_gt(compareModules(ours, theirs), 0.9)
    }
  }
})

test_that("every protein is in one cluster, whatever the network", {
  withr::local_seed(3)
  nets <- c(workload_networks(30), list(
    quietly(ProteinNetwork(data.frame(from = "hub", to = protein_ids(1500)))),
    toy_network("a-b b-c c-d", c(1e-300, 1e300, 1))
  ))
  for (net in nets) {
    ids <- unlist(findModules(net, MclParam()), use.names = FALSE)
    expect_identical(sort_ids(ids), nodeNames(net))
    expect_length(ids, length(nodeNames(net)))
  }
  expect_error(MclParam(1), "inflation", class = "modwalk_error_argument")
})
