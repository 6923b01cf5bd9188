"""Runs the two graphs that `export` writes."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from summarizer.generation.engine import Ids

Choices = list[tuple[float, int]]
"""The likeliest next tokens of one beam, each after its log-probability."""

_HIDDEN = np.float32(-1e9)


class Network:
    """Any number of threads may use it at once; they share its weights."""

    def __init__(self, folder: Path, threads: int) -> None:
        # Its official builds report to Microsoft unless this is set before they are first imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Its pools would keep the memory of the largest batch for good, and they gain no time here.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self.encoder, self.decoder = (
            onnxruntime.InferenceSession(folder / name, options, providers=["CPUExecutionProvider"])
            for name in ("encoder.onnx", "decoder.onnx")
        )
        self.layers = sum(output.name.startswith("source_keys") for output in self.encoder.get_outputs())


class Decoding:
    """A batch of inputs on its way through the decoder, with `beams` texts growing from each."""

    def __init__(self, network: Network, rows: int, width: int, beams: int) -> None:
        self._network = network
        self._beams = beams
        self._inputs = {each.name for each in network.decoder.get_inputs()}
        self._outputs = [each.name for each in network.decoder.get_outputs()]
        self._steps = 0
        self._state: dict[str, Any] = {
            "source_mask": np.full((rows, 1, 1, width), _HIDDEN),
            "history_mask": np.zeros((rows, 1, beams, 0), np.float32),
        }

    def read(self, row: int, ids: Ids) -> None:
        """One at a time, since one input is enough to keep a core busy, and then nothing is padded."""
        encoder, state = self._network.encoder, self._state
        rows, *_, width = state["source_mask"].shape
        state["source_mask"][row, ..., : len(ids)] = 0
        results = encoder.run(None, {"ids": np.array([ids], np.int64), "positions": np.arange(len(ids))})
        for output, result in zip(encoder.get_outputs(), results, strict=True):
            if output.name not in state:
                shape = [rows, *result.shape[1:]]
                for name, tokens in ((output.name, width), (output.name.replace("source", "history"), 0)):
                    shape[2 if "values" in name else 3] = tokens
                    state[name] = np.zeros(shape, result.dtype)
            state[output.name][row, :, : result.shape[2], : result.shape[3]] = result[0]

    def step(self, tokens: list[Ids], parents: list[list[int]], choices: int) -> list[list[Choices]]:
        """Each beam becomes its parent beam followed by its token."""
        state, beams = self._state, self._beams
        inherited = np.take_along_axis(state["history_mask"], np.array(parents)[:, None, :, None], axis=2)
        itself = np.broadcast_to(np.where(np.eye(beams), 0, _HIDDEN), (len(tokens), 1, beams, beams))
        state["history_mask"] = np.concatenate([inherited, itself], axis=3, dtype=np.float32)
        feed = state | {
            "ids": np.array(tokens, np.int64),
            "positions": np.array([self._steps]),
            "history_positions": np.arange(self._steps + 1).repeat(beams),
            "choices": np.array([choices]),
        }
        results = self._network.decoder.run(self._outputs, {name: feed[name] for name in self._inputs})
        state.update(zip((name.removeprefix("next_") for name in self._outputs), results, strict=True))
        self._steps += 1
        return [
            [list(zip(*beam, strict=True)) for beam in zip(*row, strict=True)]
            for row in zip(state.pop("scores").tolist(), state.pop("tokens").tolist(), strict=True)
        ]

    def drop(self, row: int) -> None:
        """The last input takes the place of this one, so that nothing else is copied."""
        for name, value in self._state.items():
            value[row] = value[-1]
            self._state[name] = value[:-1]
