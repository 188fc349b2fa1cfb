test_that("a subnetwork has its proteins and just the edges among them", {
  net <- ProteinNetwork(data.frame(
    from = c("a", "b", "c", "d"), to = c("b", "c", "d", "e"), weight = 1:4
  ))
  expect_message(part <- subNetwork(net, c("d", "a", "c", "z")), "not in")
  expect_true(validObject(part, test = TRUE))
  expect_identical(nodeNames(part), c("a", "c", "d"))
  expect_equal(edgeTable(part), data.frame(from = "c", to = "d", weight = 3))
  for (same in list(
    list(c("a", "c"), c("c", "d")), data.frame(protein = c("a", "c", "d")),
    data.frame(module = 1:2, members = c("a|c", "c|d"))
  )) {
    expect_identical(edgeTable(subNetwork(net, same)), edgeTable(part))
  }
  expect_length(nodeNames(subNetwork(net, character())), 0L)
  expect_error(subNetwork(net, 1:3), class = "modwalk_error_ids")
})

test_that("a subnetwork keeps the complexes of its proteins", {
  net <- ComplexNetwork(list(X = c("a", "b"), Y = c("c", "d"), Z = c("d", "e")))
  part <- subNetwork(net, c("c", "d"))
  expect_true(validObject(part, test = TRUE))
  expect_identical(
    with(edgeTable(part), paste(from, to)), c("c Y", "d Y", "d Z")
  )
})
