"""Builds an ONNX graph out of torch modules, with their matrices in int8."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

STEP = 1 / 127
"""What one code is worth, as a share of its row's peak."""

_CONTRIB_OPS = ("MatMulIntegerToFloat", "MultiHeadAttention")


class Graph:
    """Values are passed around by name."""

    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="yoyak")
        self._output_names: dict[str, str] = {}
        self._quantized: dict[str, tuple[str, str]] = {}

    def input(self, name: str, dtype: type = np.float32) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str, value: str) -> None:
        self._output_names[value] = name
        self._graph.output.add(name=name)

    def constant(self, value: Any, dtype: type = np.float32) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, count: int, kind: str, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"{kind}{len(self._graph.node)}_{index}" for index in range(count)]
        domain = "com.microsoft" if kind in _CONTRIB_OPS else ""
        self._graph.node.append(helper.make_node(kind, inputs, outputs, domain=domain, **attributes))
        return outputs

    def embedding(self, ids: str, module: Any, scale: float = 1) -> str:
        rows, scales = _to_int8(module.weight.numpy())
        picked = self.op(
            "Cast", self.op("Gather", self.constant(rows, np.int8), ids), to=onnx.TensorProto.FLOAT
        )
        return self.op("Mul", picked, self.op("Gather", self.constant(scales * scale), ids))

    def linear(self, x: str, module: Any) -> str:
        rows, scales = _to_int8(module.weight.numpy())
        y = self.product(x, self.constant(rows.T, np.int8), self.constant(scales[:, 0]))
        return y if module.bias is None else self.op("Add", y, self.constant(module.bias))

    def product(self, x: str, codes: str, scale: str) -> str:
        """`x` times a matrix in int8."""
        if x not in self._quantized:
            self._quantized[x] = self.quantize(x, np.uint8)
        own_codes, peaks = self._quantized[x]
        own_scale, zero = self.constant(STEP), self.constant(128, np.uint8)
        return self.op(
            "Mul", self.op("MatMulIntegerToFloat", own_codes, codes, own_scale, scale, zero), peaks
        )

    def quantize(self, x: str, dtype: type) -> tuple[str, str]:
        """Codes and peaks. Each row has its own, so that no topic's words depend on what shares its batch."""
        peaks = self.op("ReduceMax", self.op("Abs", x), self.constant([-1], np.int64))
        peaks = self.op("Add", peaks, self.constant(1e-20))
        zero = self.constant(128 if dtype is np.uint8 else 0, dtype)
        return self.op("QuantizeLinear", self.op("Div", x, peaks), self.constant(STEP), zero), peaks

    def save(self, file: Path) -> None:
        # Renamed in place, since an Identity node would copy the whole history at every step.
        for node in self._graph.node:
            for names in (node.input, node.output):
                names[:] = [self._output_names.get(name, name) for name in names]
        opsets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=11)
        onnx.save(model, file, save_as_external_data=True, location=f"{file.stem}.weights")


def _to_int8(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.abs(matrix).max(axis=1, keepdims=True).clip(min=1e-20) * STEP
    return np.rint(matrix / scales).astype(np.int8), scales
