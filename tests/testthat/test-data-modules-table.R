table_case <- function() {
  net <- random_network(60)
  ids <- nodeNames(net)
  list(
    net = net, ann = random_annotations(net, 12),
    values = matrix(rnorm(300), 60, dimnames = list(ids)),
    a = findModules(net, ModularityParam(c(2, 4)), size = c(3, 20)),
    b = findModules(net, PottsParam(0.2), size = c(3, 20))
  )
}

# Each kind of result, with the column that says most about a row's members.
result_kinds <- function(case) {
  list(
    homogeneity = function(modules) {
      commWalker(modules, case$net, case$ann, walks = 20, size = NULL, seed = 1)
    },
    score = function(modules) coexpression(modules, case$values),
    count = function(modules) {
      labelModules(modules, case$net, case$ann, max.fdr = 1)
    },
    annotated = function(modules) {
      enrichModules(modules, case$net, case$ann, full = TRUE)
    }
  )
}

through_file <- function(x, write, read) {
  file <- withr::local_tempfile()
  write(x, file)
  read(file)
}

table_operations <- list(
  function(x) x[sample(nrow(x)), ],
  function(x) x[sample(nrow(x), ceiling(nrow(x) * 0.7)), ],
  function(x) rbind(x, utils::head(x, 3)),
  function(x) x[, sample(ncol(x))],
  function(x) {
    halves <- S4Vectors::split(x, seq_len(nrow(x)) %% 2)
    do.call(rbind, unname(as.list(halves)))
  },
  function(x) as.data.frame(x),
  function(x) DataFrame(x),
  function(x) merge(data.frame(module = unique(x$module)), as.data.frame(x)),
  function(x) {
    x <- as.data.frame(x)
    other <- unique(x[c("module", member_columns(x)[1])])
    names(other)[2] <- "members"
    if ("members" %in% names(x)) merge(x, other, by = "module") else x
  },
  function(x) dplyr::arrange(dplyr::as_tibble(as.data.frame(x)), module),
  function(x) dplyr::slice_sample(as.data.frame(x), prop = 0.9),
  function(x) through_file(x, saveRDS, readRDS),
  function(x) through_file(x, utils::write.csv, utils::read.csv),
  function(x) {
    through_file(x, utils::write.csv2, function(file) {
      utils::read.csv2(file, stringsAsFactors = TRUE)
    })
  }
)

test_that("members match scores after any chain of table operations", {
  skip_if_not_installed("dplyr")
  withr::local_seed(1)
  case <- table_case()
  known <- as.list(c(case$a, case$b))
  kinds <- result_kinds(case)
  for (column in names(kinds)) {
    make <- function(modules) quietly(kinds[[column]](modules))
    start <- rbind(make(case$a), make(case$b))
    for (trial in 1:8) {
      x <- start
      for (operation in sample(table_operations, 4, replace = TRUE)) {
        x <- operation(x)
      }
      expect_identical(as.list(ModuleSet(x)), known[as.character(x$module)])
      again <- make(x)
      expect_equal(again[[column]][match(x$module, again$module)], x[[column]])
      file <- writeModules(x, withr::local_tempfile(fileext = ".gmt"))
      expect_identical(as.list(readModules(file)), as.list(ModuleSet(x)))
    }
  }
})

test_that("summaries of verdicts need nothing but the rows", {
  withr::local_seed(2)
  case <- table_case()
  judge <- function(x) quietly(result_kinds(case)$homogeneity(x))
  whole <- judge(c(case$a, case$b))
  bound <- rbind(judge(case$a), judge(case$b))
  saved <- through_file(bound, utils::write.csv, utils::read.csv)
  for (x in list(bound, saved)) {
    expect_identical(distinctModules(x)$module, distinctModules(whole)$module)
    expect_equal(resolutionProfile(x), resolutionProfile(whole))
    expect_equal(plotVerdicts(x)$data, plotVerdicts(whole)$data)
    last <- utils::tail(whole$module[!is.na(whole$tvalue)], 1)
    walks <- function(x) plotWalks(x, last, case$net, case$ann)$data
    expect_identical(walks(x), walks(whole))
  }
  file <- withr::local_tempfile()
  utils::write.csv(bound, file)
  expect_identical(as.list(readModules(file)), as.list(ModuleSet(whole)))
})

test_that("any ids survive as members", {
  withr::local_seed(3)
  ids <- c(awkward_ids, "%7C", "%25|", "1e5", "T", "1i", "7157")
  for (most in c(1, 1, 1, 4, 4)) {
    sets <- lapply(sample(0:most, 2 * most, TRUE), sample, x = ids)
    modules <- ModuleSet(sets)
    table <- data.frame(
      module = names(modules), members = members_text(modules)
    )
    saved <- through_file(table, utils::write.csv, utils::read.csv)
    expect_identical(unname(as.list(ModuleSet(saved))), sets)
  }
  for (id in ids) {
    cell <- utils::type.convert(join_ids(id, 1L), as.is = TRUE)
    expect_identical(split_ids(cell)$ids, id)
  }
})

test_that("a table that lost its members is refused, whatever is left", {
  withr::local_seed(4)
  case <- table_case()
  for (make in result_kinds(case)) {
    for (modules in list(case$a, unname(as.list(case$a)))) {
      result <- quietly(make(modules))
      others <- setdiff(names(result), c("module", "members"))
      listed <- intersect(c("term", "proteins"), others)
      for (kept in c(list(others, listed), setdiff(others, "proteins"))) {
        lost <- result[c("module", kept)]
        for (x in list(lost, as.data.frame(lost))) {
          expect_error(ModuleSet(x), class = "modwalk_error_input")
        }
      }
    }
  }
  long <- data.frame(module = c(1, 1, 2), members = c("a", "b", "c"))
  expect_identical(
    as.list(ModuleSet(long)), list("1" = c("a", "b"), "2" = "c")
  )
})

test_that("tables that cannot be used say why", {
  x <- clique_inputs()
  sets <- unname(as.list(x$mods))
  judge <- function(sets, net = x$net, ann = x$ann, ...) {
    quietly(commWalker(sets, net, ann, walks = 50, ...))
  }
  res <- judge(sets)
  ring <- ring_network(nodeNames(x$net))
  expect_identical(nrow(distinctModules(rbind(res, judge(sets)))), 6L)
  expect_snapshot(error = TRUE, cnd_class = TRUE, {
    writeModules(res[c("module", "size", "tvalue")], tempfile())
    distinctModules(res[c("module", "members", "tvalue")])
    ModuleSet(merge(res, judge(rev(sets)), by = "module"))
    distinctModules(rbind(res, judge(sets, measure = "simui")))
    plotVerdicts(rbind(res, judge(sets, ring)))
    resolutionProfile(rbind(res, judge(sets, ann = x$ann[-1])))
    plotModule(res, "p53", x$net)
  })
})

test_that("renamed columns do not pass for members", {
  modules <- ModuleSet(list(c("a", "b"), c("c", "d", "e")))
  expect_error(
    ModuleSet(data.frame(id = names(modules), n = 2:3)), "no column members"
  )
  long <- data.frame(id = rep(names(modules), 2:3), n = letters[1:5])
  expect_identical(as.list(ModuleSet(long)), as.list(modules))
  joined <- data.frame(
    module = names(modules), size = 2:3, members = c("a|b", NA),
    i.members = c("a|b", "c|d|e")
  )
  expect_identical(as.list(ModuleSet(joined)), as.list(modules))
})

test_that("members keep their letters in a locale that is not UTF-8", {
  withr::local_locale(c(LC_CTYPE = "C"))
  ids <- c("a", "\u00e9\u4e2d")
  expect_identical(split_ids(join_ids(ids, 2L))$ids, ids)
})

test_that("a user's members are not taken for a result's", {
  x <- clique_inputs()
  result <- quietly(commWalker(x$mods, x$net, x$ann, walks = 20, seed = 1))
  for (mine in list(7L, "TP53, MDM2", "many")) {
    notes <- data.frame(module = result$module, members = mine)
    joined <- merge(as.data.frame(result), notes, by = "module")
    expect_identical(as.list(ModuleSet(joined)), as.list(x$mods)[joined$module])
    expect_identical(scored_modules(joined)$scores$members.y, joined$members.y)
  }
  result$members <- result$size
  expect_error(ModuleSet(result), "no column members")
})
