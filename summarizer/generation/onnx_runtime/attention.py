"""Attention, with the decoder's keys and values kept in int8.

Reading them again at every step is what costs the time, and int8 is a quarter as much to read.
"""

from typing import Any

import numpy as np

from summarizer.generation.onnx_runtime.graph import STEP, Graph

# The parts of what is attended to, each with its type and the axis along which its tokens lie.
_MEMORY = {
    "keys": (np.int8, 3),
    "key_peaks": (np.float32, 3),
    "values": (np.int8, 2),
    "value_peaks": (np.float32, 3),
}


class Attention:
    """`projections` are a layer's four matrices: query, key, value and output."""

    def __init__(self, graph: Graph, heads: int, scale: float) -> None:
        self._graph = graph
        self._heads = heads
        self._scale = scale

    def among_inputs(self, x: str, projections: list[Any], bias: str) -> str:
        graph = self._graph
        inputs = [*(graph.linear(x, module) for module in projections[:3]), "", "", bias]
        mixed = graph.op("MultiHeadAttention", *inputs, num_heads=self._heads, scale=self._scale)
        return graph.linear(mixed, projections[3])

    def offer_source(self, x: str, projections: list[Any], layer: int) -> None:
        for part, value in zip(_MEMORY, self._memory(x, projections), strict=True):
            self._graph.output(f"source_{part}{layer}", value)

    def to_source(self, x: str, projections: list[Any], layer: int) -> str:
        memory = [self._graph.input(f"source_{part}{layer}", dtype) for part, (dtype, _) in _MEMORY.items()]
        return self._attend(x, projections, memory, "source_mask")

    def to_history(self, x: str, projections: list[Any], bias: str, layer: int) -> str:
        graph, memory = self._graph, []
        for (part, (dtype, axis)), new in zip(_MEMORY.items(), self._memory(x, projections), strict=True):
            name = f"history_{part}{layer}"
            memory.append(graph.op("Concat", graph.input(name, dtype), new, axis=axis))
            graph.output(f"next_{name}", memory[-1])
        return self._attend(x, projections, memory, bias)

    def _memory(self, x: str, projections: list[Any]) -> list[str]:
        graph = self._graph
        keys, key_peaks = graph.quantize(self._by_head(x, projections[1]), np.int8)
        values, value_peaks = graph.quantize(self._by_head(x, projections[2]), np.int8)
        key_peaks = graph.op("Mul", key_peaks, graph.constant(self._scale))
        keys, key_peaks, value_peaks = (
            graph.op("Transpose", each, perm=[0, 1, 3, 2]) for each in (keys, key_peaks, value_peaks)
        )
        return [keys, key_peaks, values, value_peaks]

    def _attend(self, x: str, projections: list[Any], memory: list[str], bias: str) -> str:
        graph, step = self._graph, self._graph.constant(STEP)
        keys, key_peaks, values, value_peaks = memory
        likeness = graph.op("Mul", graph.product(self._by_head(x, projections[0]), keys, step), key_peaks)
        weights = graph.op("Softmax", graph.op("Add", likeness, bias))
        mixed = graph.product(graph.op("Mul", weights, value_peaks), values, step)
        mixed = graph.op("Transpose", mixed, perm=[0, 2, 1, 3])
        return graph.linear(graph.op("Reshape", mixed, graph.constant([0, 0, -1], np.int64)), projections[3])

    def _by_head(self, x: str, module: Any) -> str:
        graph = self._graph
        split = graph.op(
            "Reshape", graph.linear(x, module), graph.constant([0, 0, self._heads, -1], np.int64)
        )
        return graph.op("Transpose", split, perm=[0, 2, 1, 3])
