test_that("a module keeps its id, and no other module has it", {
  withr::local_seed(1)
  net <- random_network(80)
  calls <- list(
    findModules(net, ModularityParam(c(2, 2, 5))),
    findModules(net, ModularityParam(2)), findModules(net, LinkParam(0.2)),
    findModules(random_complexes(80, 20), ModularityParam(40)),
    ModuleSet(random_modules(net, 9)), ModuleSet(random_modules(net, 9))
  )
  for (modules in calls) {
    expect_false(anyDuplicated(names(modules)) > 0)
  }
  all <- do.call(c, calls)
  expect_identical(names(all), unlist(lapply(calls, names)))
  expect_identical(unname(as.list(all[names(all)])), unname(as.list(all)))
  some <- sample(length(all), 20)
  expect_identical(names(all[some]), names(all)[some])
  upper <- data.frame(nodeNames(net), paste0("X", nodeNames(net)))
  expect_identical(names(quietly(translateIds(all, upper))), names(all))
})

test_that("ids are the same in every session and release", {
  modules <- ModuleSet(list(c("a", "b"), c("b", "a")))
  expect_identical(names(modules)[1], "m4ng41mkkmr3")
  expect_false(names(modules)[2] == names(modules)[1])
})

test_that("different modules with one name are told apart", {
  first <- ModuleSet(list(x = c("a", "b"), x_1 = "z"))
  second <- list(x = "c", x = c("b", "a"), x = "c")
  expect_message(both <- c(first, ModuleSet(second[1]), second[2]), "renamed")
  expect_identical(names(both), c("x", "x_1", "x_2", "x"))
  expect_identical(names(quietly(ModuleSet(second))), c("x", "x_1", "x"))
  expect_identical(inputReport(both)[[1]]$as, "x_2")
})

test_that("a plain list's modules go by their positions", {
  x <- clique_inputs()
  sets <- unname(as.list(x$mods))
  res <- commWalker(sets, x$net, x$ann, walks = 50)[c(5, 2), ]
  expect_identical(res$module, c(5L, 2L))
  expect_identical(labelModules(res, x$net, x$ann)$module, c(5L, 2L))
  expect_identical(find_module(2, res$module), 2L)
  expect_identical(find_module(3, names(x$mods)), 3L)
})

test_that("a module that replaces another brings its id", {
  modules <- ModuleSet(list(c("a", "b"), c("c", "d"), c("e", "f")))
  swapped <- modules
  swapped[1:2] <- modules[2:1]
  expect_identical(as.list(swapped), as.list(modules)[c(2L, 1L, 3L)])
  swapped[] <- modules
  expect_identical(as.list(swapped), as.list(modules))
  swapped[names(modules)[1L]] <- modules[3L]
  expect_identical(as.list(swapped), as.list(modules)[c(3L, 2L, 3L)])
  swapped[4L] <- modules[1L]
  expect_identical(names(swapped)[4L], names(modules)[1L])
  swapped[[2L]] <- "z"
  expect_identical(names(swapped)[2L], names(modules)[2L])
})
