"""One step of a BART or T5 decoder, on the model's own modules, in shapes that never change.

As in the ONNX graphs, a step's beams enter side by side and a mask shows each only its own ancestors.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


class Projections(NamedTuple):
    query: Any
    key: Any
    value: Any
    output: Any


@dataclass(frozen=True, slots=True)
class Memory:
    """What a decoder attends to."""

    cache: Tensor
    """Layer, key or value, input, head, token, dimension."""
    mask: Tensor
    """Input, head, beam, token: 0 where the beam sees the token, and minus infinity elsewhere."""


@dataclass(frozen=True, slots=True)
class Step:
    tokens: Tensor
    position: Tensor
    slots: Tensor
    """Where in the history this step's beams go."""
    source: Memory
    history: Memory


class Decoder(ABC):
    scale: float

    def __init__(self, model: Any) -> None:
        self.model = model
        self.stack = model.get_decoder()
        self.layers = len(self.source_projections())
        self.head_size = self.source_projections()[0].key.out_features // self.heads

    @property
    @abstractmethod
    def heads(self) -> int: ...

    @abstractmethod
    def source_projections(self) -> list[Projections]: ...

    @abstractmethod
    def logits(self, step: Step) -> Tensor: ...

    def remember(self, encoded: Tensor, cache: Tensor) -> None:
        for (keys, values), projections in zip(cache, self.source_projections(), strict=True):
            keys.copy_(self._by_head(projections.key(encoded)))
            values.copy_(self._by_head(projections.value(encoded)))

    def _to_history(
        self, x: Tensor, projections: Projections, step: Step, layer: int, bias: Tensor
    ) -> Tensor:
        keys, values = step.history.cache[layer]
        keys.index_copy_(2, step.slots, self._by_head(projections.key(x)))
        values.index_copy_(2, step.slots, self._by_head(projections.value(x)))
        return self._attend(x, projections, step.history.cache[layer], bias)

    def _to_source(self, x: Tensor, projections: Projections, step: Step, layer: int) -> Tensor:
        return self._attend(x, projections, step.source.cache[layer], step.source.mask)

    def _attend(self, x: Tensor, projections: Projections, cache: Tensor, bias: Tensor) -> Tensor:
        queries = self._by_head(projections.query(x))
        mixed = scaled_dot_product_attention(queries, cache[0], cache[1], bias, scale=self.scale)
        output: Tensor = projections.output(mixed.transpose(1, 2).flatten(2))
        return output

    def _by_head(self, x: Tensor) -> Tensor:
        return x.view(*x.shape[:2], self.heads, -1).transpose(1, 2)


class _Bart(Decoder):
    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.scale = self.head_size**-0.5

    @property
    def heads(self) -> int:
        return int(self.model.config.decoder_attention_heads)

    def source_projections(self) -> list[Projections]:
        return [self._projections(layer.encoder_attn) for layer in self.stack.layers]

    def logits(self, step: Step) -> Tensor:
        stack, places = self.stack, self.stack.embed_positions
        x = stack.embed_tokens(step.tokens) + places.weight[step.position + places.offset]
        x = stack.layernorm_embedding(x)
        for index, layer in enumerate(stack.layers):
            y = self._to_history(x, self._projections(layer.self_attn), step, index, step.history.mask)
            x = layer.self_attn_layer_norm(x + y)
            y = self._to_source(x, self._projections(layer.encoder_attn), step, index)
            x = layer.encoder_attn_layer_norm(x + y)
            x = layer.final_layer_norm(x + layer.fc2(layer.activation_fn(layer.fc1(x))))
        logits: Tensor = self.model.lm_head(x) + self.model.final_logits_bias
        return logits

    def _projections(self, attention: Any) -> Projections:
        return Projections(attention.q_proj, attention.k_proj, attention.v_proj, attention.out_proj)


class _T5(Decoder):
    scale = 1.0

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        attention = self.stack.block[0].layer[0].SelfAttention
        self._reach = attention.relative_attention_max_distance
        # T5 knows no positions, only how far back a token lies, up to a greatest distance.
        self._bias_by_distance = attention.compute_bias(self._reach + 1, 1)[0, :, :, 0].detach()

    @property
    def heads(self) -> int:
        return int(self.model.config.num_heads)

    def source_projections(self) -> list[Projections]:
        return [self._projections(block.layer[1].EncDecAttention) for block in self.stack.block]

    def logits(self, step: Step) -> Tensor:
        mask = step.history.mask
        written_at = torch.arange(mask.shape[3], device=mask.device) // len(step.slots)
        distances = (step.position - written_at).clamp(0, self._reach)
        bias = (mask + self._bias_by_distance[:, None, distances]).contiguous()
        x = self.stack.embed_tokens(step.tokens)
        for index, (own, other, feed_forward) in enumerate(block.layer for block in self.stack.block):
            x = x + self._to_history(
                own.layer_norm(x), self._projections(own.SelfAttention), step, index, bias
            )
            x = x + self._to_source(
                other.layer_norm(x), self._projections(other.EncDecAttention), step, index
            )
            x = feed_forward(x)
        x = self.stack.final_layer_norm(x)
        if getattr(self.model.config, "scale_decoder_outputs", False):
            x = x * self.model.config.d_model**-0.5
        logits: Tensor = self.model.lm_head(x)
        return logits

    def _projections(self, attention: Any) -> Projections:
        return Projections(attention.q, attention.k, attention.v, attention.o)


DECODERS: dict[str, type[_Bart | _T5]] = {"bart": _Bart, "t5": _T5, "mt5": _T5}
