"""BART and T5 on a GPU, with a static cache and CUDA graphs.

A step of a model this small is hundreds of tiny kernels, and launching them from Python takes many times
longer than running them. A CUDA graph launches them all at once. On a CPU the same code runs without it.
"""
