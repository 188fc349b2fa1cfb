plot_case <- function(...) {
  set.seed(1)
  data <- planted_functions()
  ann <- FunctionAnnotations(data$labels[-(1:10)])
  mods <- findModules(data$net, ModularityParam(c(8, 1, 3)), size = c(3, 35))
  res <- quietly(
    commWalker(mods, data$net, ann, walks = 300, size = c(4, 35), ...)
  )
  list(net = data$net, ann = ann, mods = mods, res = res)
}

# The built data of the `n`th layer with a geom, such as "Point".
drawn <- function(plot, geom, n = 1L) {
  found <- vapply(plot$layers, function(x) {
    inherits(x$geom, paste0("Geom", geom))
  }, NA)
  withr::local_pdf(NULL)
  ggplot2::layer_data(plot, which(found)[n])
}

scale_labels <- function(plot, aesthetic) {
  plot$scales$get_scales(aesthetic)$labels
}

expect_draws <- function(plot) {
  withr::local_pdf(NULL)
  # Rcpp, under ggrepel, starts R's generator if nothing has yet.
  withr::local_seed(1)
  seed <- globalenv()$.Random.seed
  testthat::expect_silent(print(plot))
  testthat::expect_identical(globalenv()$.Random.seed, seed)
}
