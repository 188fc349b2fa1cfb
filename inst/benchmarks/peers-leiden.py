"""A sweep of modularity by a Python peer, for peers.R.

Usage: peers-leiden.py networkit|igraph EDGES RESOLUTION...

EDGES has two node numbers, counted from 0, on each line. Prints the peer's
version, the seconds that the sweep took, and then each run's modules.
"""
import importlib
import random
import sys
import time


def networkit_sweep(networkit, edges, resolutions):
    networkit.setNumberOfThreads(2)
    networkit.setSeed(1, False)
    graph = networkit.Graph(1 + max(map(max, edges)))
    for edge in edges:
        graph.addEdge(*edge)
    start = time.perf_counter()
    runs = [
        networkit.community.ParallelLeiden(graph, gamma=gamma).run().getPartition()
        for gamma in resolutions
    ]
    return time.perf_counter() - start, [run.getVector() for run in runs]


def igraph_sweep(igraph, edges, resolutions):
    random.seed(1)
    graph = igraph.Graph(edges)
    start = time.perf_counter()
    runs = [
        graph.community_leiden("modularity", resolution=gamma, n_iterations=2)
        for gamma in resolutions
    ]
    return time.perf_counter() - start, [run.membership for run in runs]


def main(name, path, *resolutions):
    peer = importlib.import_module(name)
    with open(path) as lines:
        edges = [tuple(map(int, line.split())) for line in lines]
    sweep = {"networkit": networkit_sweep, "igraph": igraph_sweep}[name]
    seconds, runs = sweep(peer, edges, [float(gamma) for gamma in resolutions])
    print(peer.__version__, seconds, sep="\n")
    for modules in runs:
        print(*modules)


main(*sys.argv[1:])
