#' @section Where to start:
#' `vignette("modwalk")` goes from a network to a table of modules. The main
#' calls are [findModules()], [commWalker()], [testModules()],
#' [predictFunctions()] and [moduleReport()].
#'
#' @section Words in these pages:
#' * *Edge*, *partner*: an interaction, and the protein at its other end.
#' * *Degree*: a protein's number of partners. A *hub* has many.
#' * *Module*: a group of proteins that interact mostly with each other. A
#'   *partition* puts every protein in exactly one.
#' * *Resolution*: a method's setting for the size of modules. A *run* is one
#'   search at one resolution, and a *sweep* is many runs.
#' * *Term*: a function, such as one of the Gene Ontology (GO). Its *ancestors*
#'   are the more general terms above it, and its *carriers* are the proteins
#'   that have it.
#' * *Homogeneity*: how alike the terms of a group's proteins are.
#' * *Walk*: a random path along edges, which samples a neighbourhood.
#' * *T-value*: the share of a module's walks that are as homogeneous as it is.
#' * *FDR*: the false discovery rate, the expected share of false results among
#'   those that are at least as significant.
#' * *Rewired network*: a random one in which each protein keeps its degree.
#' * *Jaccard index*: what two sets share, as a part of all that they hold.
#' * *OrgDb*: an organism's annotation package, such as org.Hs.eg.db.
#'
#' @section Threads, workers and seeds:
#' Heavy calls run on two threads. With more cores, set
#' `options(modwalk.threads = 16)` once, or give a call `num.threads`. `BPPARAM`
#' spreads the work over other processes or machines, each of which runs that
#' many threads.
#'
#' Calls that use random numbers draw one seed from R's generator, or take
#' `seed`, and record it. The seed decides the answer, whatever the threads, the
#' workers and the order of the input rows, unless a search has a time limit. A
#' module's scores do not depend on the other modules in a call, but its `FDR`
#' does.
#'
#' Long calls show a progress bar in interactive use and stop on Ctrl-C.
#'
#' @section Memory:
#' `options(modwalk.memory = 4e9)` sets the bytes that the compiled code may
#' hold in one call. With less, a call may be slower, with the same answer, or
#' fail if it cannot fit.
#'
#' @section Limits:
#' A job past one of these is refused before it starts.
#'
#' | What | At most |
#' |---|---|
#' | Rows of a network, or pairs of a projection | 100 million |
#' | Rows of a file, unless `organism` leaves few | 100 million |
#' | Blank lines of a file | 10 million |
#' | Resolutions of a sweep | 10,000 |
#' | Pairs that share a complex, for the default modules | 20 million |
#' | Pairs of adjacent edges, there and for link communities | \eqn{10^{11}} |
#' | Edges read by a run of simulated annealing | \eqn{2 \times 10^{12}} |
#' | Proteins in a walk, and so in a judged module | 1,000 |
#' | Steps of all walks in a call | \eqn{10^{12}} |
#' | Walks of a co-expression background | 500 million |
#' | Proteins in a similarity matrix | 40,000 |
#' | Modules in a report | 500,000 |
#'
#' @section Errors:
#' Errors have the class `modwalk_error`, and one of `modwalk_error_argument`,
#' `_input`, `_file`, `_ids`, `_limit`, `_memory`, `_dependency`, `_download`
#' and `_worker`. Messages have the class `modwalk_message`.
#'
#' @references
#' This package is an independent implementation of the methods in:
#'
#' Luecken MD et al. (2018). CommWalker: correctly evaluating modules in
#' molecular networks in light of annotation bias. *Bioinformatics* 34,
#' 994-1000.
#'
#' Lee J, Lee J (2013). Hidden information revealed by optimal community
#' structure from a protein-complex bipartite network improves protein function
#' prediction. *PLoS ONE* 8, e60372.
#'
#' @import methods
#' @importFrom BiocGenerics duplicated unique
#' @importFrom S4Vectors DataFrame bindROWS mcols mcols<- metadata metadata<-
#' @importClassesFrom IRanges CompressedCharacterList
#' @importClassesFrom S4Vectors DFrame
#' @importFrom rlang %||%
#' @importFrom stats setNames
#' @useDynLib modwalk, .registration = TRUE, .fixes = "C_"
#' @keywords internal
"_PACKAGE"
