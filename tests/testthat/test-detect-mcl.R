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

test_that("clusters agree with the program mcl where pruning matters", {
  skip_if(!nzchar(Sys.which("mcl")), "mcl is not installed")
  withr::local_seed(2)
  net <- random_network(2000, 6000, weighted = TRUE)
  file <- withr::local_tempfile()
  data.table::fwrite(edgeTable(net), file, sep = "\t", col.names = FALSE)
  theirs <- system2("mcl", c(file, "--abc -o -"), stdout = TRUE, stderr = FALSE)
  ours <- findModules(net, MclParam())
  expect_gt(compareModules(ours, strsplit(theirs, "\t")), 0.99)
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
