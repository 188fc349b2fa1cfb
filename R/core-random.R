# Random numbers that leave R's generator alone.

# Random numbers that depend on the seed and the stream's number alone.
seeded_uniform <- function(n, stream, control) {
  run_core(C_uniform, list(n = n, stream = stream), control)
}

# The control of a numbered part of a job, with a seed of its own above 0.
part_control <- function(control, part) {
  draw <- seeded_uniform(1L, part, control)
  control$seed <- as.integer(draw * (.Machine$integer.max - 1L)) + 1L
  control
}
