"""The static cache of one size of batch, and the CUDA graph that takes a step in it."""

import math
from functools import cache

import torch
from torch import Tensor

from summarizer.generation.engine import Ids
from summarizer.generation.gpu.decoders import Decoder, Memory, Step
from summarizer.generation.search import Choices, as_choices

# Fused attention copies a mask of any other width.
_ALIGNMENT = 16


class StaticDecoding:
    """The `Steps` of a search. A graph knows its tensors by address, so each batch reuses the same ones."""

    def __init__(self, decoder: Decoder, rows: int, width: int, beams: int, steps: int) -> None:
        device = decoder.model.device
        self._decoder = decoder
        self._source = self._memory(rows, 1, width)
        self._history = self._memory(rows, beams, beams * steps)
        self._fed = torch.zeros((2, rows, beams), dtype=torch.long, device=device)
        self._position = torch.zeros(1, dtype=torch.long, device=device)
        self._beams = torch.arange(beams, device=device)
        self._own_slot = torch.eye(beams).log().to(self._history.mask).expand(rows, 1, beams, beams)
        self._live: list[int] = []
        self._graph: torch.cuda.CUDAGraph | None = None
        if device.type == "cuda":
            self._record()

    def read(self, inputs: dict[str, Tensor]) -> None:
        """Starts on a batch, which may leave rows unused."""
        rows, width = inputs["input_ids"].shape
        # A mask alone would not do: were anything of the last batch infinite, it would spoil this one.
        for tensor in (self._source.cache, self._source.mask, self._history.cache, self._position):
            tensor.zero_()
        self._history.mask.fill_(-math.inf)
        self._source.mask[:rows] = -math.inf
        self._source.mask[:rows, 0, 0, :width].masked_fill_(inputs["attention_mask"], 0)
        encoded = self._decoder.model.get_encoder()(**inputs).last_hidden_state
        self._decoder.remember(encoded, self._source.cache[:, :, :rows, :, :width])
        self._live = list(range(rows))

    def step(self, tokens: list[Ids], parents: list[list[int]], choices: int) -> list[list[Choices]]:
        fed = torch.zeros_like(self._fed, device="cpu").numpy()
        fed[:, self._live] = tokens, parents
        self._fed.copy_(torch.from_numpy(fed))
        if self._graph:
            self._graph.replay()
        else:
            self._scores = self._advance()
        scores, ids = (each.numpy(force=True)[self._live].tolist() for each in self._scores.topk(choices))
        return as_choices(scores, ids)

    def drop(self, row: int) -> None:
        """Its row goes on being computed, and is no longer read."""
        self._live[row] = self._live[-1]
        self._live.pop()

    def _memory(self, rows: int, beams: int, tokens: int) -> Memory:
        decoder, tokens = self._decoder, math.ceil(tokens / _ALIGNMENT) * _ALIGNMENT
        shape = (decoder.layers, 2, rows, decoder.heads, tokens, decoder.head_size)
        cache = torch.zeros(shape, dtype=decoder.model.dtype, device=decoder.model.device)
        return Memory(cache, cache.new_zeros((rows, 1, beams, tokens)))

    def _advance(self) -> Tensor:
        tokens, parents = self._fed
        slots, mask = self._position * len(self._beams) + self._beams, self._history.mask
        mask.copy_(mask.take_along_dim(parents[:, None, :, None], dim=2))
        mask.index_copy_(3, slots, self._own_slot)
        logits = self._decoder.logits(Step(tokens, self._position, slots, self._source, self._history))
        self._position += 1
        return logits.log_softmax(-1, dtype=torch.float32)

    def _record(self) -> None:
        stream, self._graph = _recording_stream(self._fed.device), torch.cuda.CUDAGraph()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            self._advance()  # cuBLAS sets itself up on first use, which a recording must not hold.
        with torch.cuda.graph(self._graph, stream=stream, capture_error_mode="thread_local"):
            self._scores = self._advance()


@cache
def _recording_stream(device: torch.device) -> torch.cuda.Stream:
    """One for all, since cuBLAS keeps a workspace for each stream that it has seen."""
    return torch.cuda.Stream(device)  # type: ignore[no-untyped-call]
