"""Writes a BART or T5 model as two graphs: one reads an input, the other takes one step of every beam.

A step's beams enter the decoder side by side, like tokens of one text, and `history_mask` shows each beam
only its own ancestors. So the history is never reordered, nor the input copied for each beam.
"""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np

from summarizer.generation.onnx_runtime.attention import Attention
from summarizer.generation.onnx_runtime.graph import Graph

_ACTIVATIONS: dict[str, tuple[str, dict[str, str]]] = {
    "relu": ("Relu", {}),
    "gelu": ("Gelu", {}),
    "gelu_new": ("Gelu", {"approximate": "tanh"}),
}


def export(model: Any, folder: Path) -> None:
    """Raises KeyError for an architecture that is not written out here."""
    architecture: type[_Bart | _T5] = _ARCHITECTURES[model.config.model_type]
    model.requires_grad_(False)
    architecture(model, decoding=False).write_encoder(folder / "encoder.onnx")
    architecture(model, decoding=True).write_decoder(folder / "decoder.onnx")


class _Stack(ABC):
    """One half of a model."""

    def __init__(self, model: Any, decoding: bool) -> None:
        self.model = model
        self.decoding = decoding
        self.stack = model.get_decoder() if decoding else model.get_encoder()
        self.graph = Graph()
        self.ids = self.graph.input("ids", np.int64)
        self.positions = self.graph.input("positions", np.int64)
        self.attention = Attention(self.graph, model.config.num_attention_heads, self.attention_scale())

    def write_encoder(self, file: Path) -> None:
        x = self.layers()
        for layer, projections in enumerate(self.source_projections()):
            self.attention.offer_source(x, projections, layer)
        self.graph.save(file)

    def write_decoder(self, file: Path) -> None:
        graph = self.graph
        graph.input("source_mask")
        graph.input("history_mask")
        scores = graph.op("LogSoftmax", self.logits(self.layers()))
        scores, tokens = graph.ops(2, "TopK", scores, graph.input("choices", np.int64))
        graph.output("scores", scores)
        graph.output("tokens", tokens)
        graph.save(file)

    def attend_to_self(self, x: str, projections: list[Any], bias: str, layer: int) -> str:
        if self.decoding:
            return self.attention.to_history(x, projections, bias, layer)
        return self.attention.among_inputs(x, projections, bias)

    def activate(self, x: str, name: str) -> str:
        kind, attributes = _ACTIVATIONS[name]
        return self.graph.op(kind, x, **attributes)

    @abstractmethod
    def attention_scale(self) -> float: ...

    @abstractmethod
    def layers(self) -> str: ...

    @abstractmethod
    def source_projections(self) -> list[list[Any]]: ...

    @abstractmethod
    def logits(self, x: str) -> str: ...


class _Bart(_Stack):
    def attention_scale(self) -> float:
        return float(self.stack.layers[0].self_attn.scaling)

    def layers(self) -> str:
        graph, stack, table = self.graph, self.stack, self.stack.embed_positions
        x = graph.embedding(self.ids, stack.embed_tokens, stack.embed_tokens.embed_scale)
        places = graph.op("Gather", graph.constant(table.weight[table.offset :]), self.positions)
        x = self._add_and_norm(x, places, stack.layernorm_embedding)
        bias = "history_mask" if self.decoding else ""
        for index, layer in enumerate(stack.layers):
            y = self.attend_to_self(x, self._projections(layer.self_attn), bias, index)
            x = self._add_and_norm(x, y, layer.self_attn_layer_norm)
            if self.decoding:
                y = self.attention.to_source(x, self._projections(layer.encoder_attn), index)
                x = self._add_and_norm(x, y, layer.encoder_attn_layer_norm)
            y = self.activate(graph.linear(x, layer.fc1), self.model.config.activation_function)
            x = self._add_and_norm(x, graph.linear(y, layer.fc2), layer.final_layer_norm)
        return x

    def source_projections(self) -> list[list[Any]]:
        return [self._projections(layer.encoder_attn) for layer in self.model.get_decoder().layers]

    def logits(self, x: str) -> str:
        logits, bias = self.graph.linear(x, self.model.lm_head), self.model.final_logits_bias
        return self.graph.op("Add", logits, self.graph.constant(bias)) if bias.any() else logits

    def _projections(self, attention: Any) -> list[Any]:
        return [attention.q_proj, attention.k_proj, attention.v_proj, attention.out_proj]

    def _add_and_norm(self, x: str, y: str, norm: Any) -> str:
        graph = self.graph
        weights = graph.constant(norm.weight), graph.constant(norm.bias)
        return graph.op("LayerNormalization", graph.op("Add", x, y), *weights, epsilon=norm.eps)


class _T5(_Stack):
    def attention_scale(self) -> float:
        return 1.0

    def layers(self) -> str:
        graph, stack = self.graph, self.stack
        x = graph.embedding(self.ids, stack.embed_tokens)
        bias = self._distance_bias(stack.block[0].layer[0].SelfAttention)
        for index, block in enumerate(stack.block):
            own, last = block.layer[0], block.layer[-1]
            y = self._norm(x, own.layer_norm)
            x = graph.op("Add", x, self.attend_to_self(y, self._projections(own.SelfAttention), bias, index))
            if self.decoding:
                y = self._norm(x, block.layer[1].layer_norm)
                x = graph.op("Add", x, self.attention.to_source(y, self.source_projections()[index], index))
            x = graph.op("Add", x, self._feed_forward(self._norm(x, last.layer_norm), last.DenseReluDense))
        return self._norm(x, stack.final_layer_norm)

    def source_projections(self) -> list[list[Any]]:
        return [self._projections(block.layer[1].EncDecAttention) for block in self.model.get_decoder().block]

    def logits(self, x: str) -> str:
        if getattr(self.model.config, "scale_decoder_outputs", False):
            x = self.graph.op("Mul", x, self.graph.constant(self.model.config.d_model**-0.5))
        return self.graph.linear(x, self.model.lm_head)

    def _projections(self, attention: Any) -> list[Any]:
        return [attention.q, attention.k, attention.v, attention.o]

    def _norm(self, x: str, norm: Any) -> str:
        weight = self.graph.constant(norm.weight)
        return self.graph.op("RMSNormalization", x, weight, epsilon=norm.variance_epsilon)

    def _feed_forward(self, x: str, dense: Any) -> str:
        graph, gated = self.graph, self.model.config.is_gated_act
        y = self.activate(graph.linear(x, dense.wi_0 if gated else dense.wi), self.model.config.dense_act_fn)
        return graph.linear(graph.op("Mul", y, graph.linear(x, dense.wi_1)) if gated else y, dense.wo)

    def _distance_bias(self, attention: Any) -> str:
        """T5 knows no positions, only how far apart two tokens are, up to a greatest distance."""
        graph, reach = self.graph, attention.relative_attention_max_distance
        table = attention.compute_bias(2 * reach + 1, 2 * reach + 1)[:, :, reach]
        keys = graph.input("history_positions", np.int64) if self.decoding else self.positions
        queries = graph.op("Unsqueeze", self.positions, graph.constant([1], np.int64))
        places = graph.op("Add", graph.op("Sub", keys, queries), graph.constant(reach, np.int64))
        places = graph.op("Clip", places, graph.constant(0, np.int64), graph.constant(2 * reach, np.int64))
        bias = graph.op("Gather", graph.constant(table), places, axis=2)
        return graph.op("Add", bias, "history_mask") if self.decoding else bias


_ARCHITECTURES: dict[str, type[_Bart | _T5]] = {"bart": _Bart, "t5": _T5, "mt5": _T5}
