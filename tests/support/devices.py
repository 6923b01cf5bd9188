import pytest
import torch

DEVICE = "cuda:0" if torch.cuda.is_available() else "cpu"
"""The GPU engine's tests run on a GPU where there is one, and otherwise without its CUDA graphs."""

needs_gpu = pytest.mark.skipif(DEVICE == "cpu", reason="needs a GPU")
