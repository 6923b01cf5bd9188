"""The classic baseline: an LSTM encoder and decoder (Sutskever et al., 2014), with or without attention."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.func import functional_call

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import files_stamp, first_line, load_tokenizer, read_config, short_hash
from summarizer.generation.formatter import Formatter
from summarizer.generation.model_writer import ModelWriter
from summarizer.generation.profile import profile_for
from summarizer.training.batches import Collator
from summarizer.writer import Stop, Writer

_WEIGHTS = "model.safetensors"
_HEADS = 4
_DROPOUT = 0.2

State = tuple[Tensor, Tensor]


@dataclass(frozen=True, slots=True)
class Config:
    vocab_size: int
    decoder_start_token_id: int
    eos_token_id: int
    pad_token_id: int
    attention: bool
    width: int = 256


class LstmSummarizer(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.shape, width = config, config.width
        self.collator = Collator(config.pad_token_id, config.decoder_start_token_id)
        self.embedding = nn.Embedding(config.vocab_size, width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.encoder = nn.LSTM(width, width, batch_first=True)
        self.decoder = nn.LSTM(width, width, batch_first=True)
        self.attention = nn.MultiheadAttention(width, _HEADS, batch_first=True) if config.attention else None
        self.combine = nn.Linear(2 * width, width)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, decoder_input_ids: Tensor, labels: Tensor
    ) -> dict[str, Tensor]:
        encoded, _ = self._run(self.encoder, input_ids, None)
        logits, _ = self._decode(decoder_input_ids, None, encoded, attention_mask)
        return {"loss": nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten())}

    @torch.no_grad()
    def greedy(self, length: int, sources: Sequence[Sequence[int]]) -> list[list[int]]:
        """Each output ends with the end token, unless it ran out of length."""
        end, inputs = self.shape.eos_token_id, self.collator.inputs(sources)
        ids, mask = (
            inputs[name].to(self.embedding.weight.device) for name in ("input_ids", "attention_mask")
        )
        encoded, _ = self._run(self.encoder, ids, None)
        written, state = ids.new_full((len(sources), 1), self.shape.decoder_start_token_id), None
        while written.shape[1] <= length and not (written[:, 1:] == end).any(1).all():
            logits, state = self._decode(written[:, -1:], state, encoded, mask)
            written = torch.cat([written, logits.argmax(-1)], 1)
        return [row[: row.index(end) + 1] if end in row else row for row in written[:, 1:].tolist()]

    def _decode(
        self, ids: Tensor, state: State | None, encoded: Tensor, mask: Tensor
    ) -> tuple[Tensor, State]:
        last = encoded[torch.arange(len(encoded)), mask.sum(1) - 1]
        decoded, state = self._run(self.decoder, ids, state or (last[None], torch.zeros_like(last[None])))
        if self.attention:
            context, _ = self.attention(decoded, encoded, encoded, mask == 0, need_weights=False)
        else:
            context = last[:, None].expand_as(decoded)
        output = self.dropout(self.combine(torch.cat([decoded, context], -1)))
        return nn.functional.linear(output, self.embedding.weight), state

    def _run(self, lstm: nn.LSTM, ids: Tensor, state: State | None) -> tuple[Tensor, State]:
        # Recurrent dropout (Gal and Ghahramani, 2016) hides the same units of the state at every step.
        # Zeroing their columns of the recurrent weights does that, and keeps torch's fused kernel.
        recurrent = lstm.get_parameter("weight_hh_l0")
        dropped = {"weight_hh_l0": recurrent * self.dropout(torch.ones_like(recurrent[0]))}
        embedded = self.dropout(self.embedding(ids) * self.shape.width**0.5)
        outputs, final = functional_call(lstm, dropped, (embedded, state))
        return outputs, final


@dataclass(frozen=True, slots=True)
class _Engine:
    model: LstmSummarizer
    length: int
    description: str = "torch on the CPU"
    lanes: int = 1
    batch_tokens: int = 8192

    def generate(self, batch: Sequence[list[int]], abandoned: Stop) -> list[list[list[int]]]:
        end = self.model.shape.eos_token_id
        return [[ids[:-1]] if ids[-1] == end else [] for ids in self.model.greedy(self.length, batch)]


def load_writer(folder: Path) -> Writer:
    config, profile = read_config(folder), profile_for(str(folder), folder)
    try:
        model = LstmSummarizer(Config(**{field.name: config[field.name] for field in fields(Config)}))
        model.load_state_dict(load_file(folder / _WEIGHTS))
    except (KeyError, TypeError, ValueError, OSError, RuntimeError, SafetensorError) as error:
        raise YoyakError(
            f"Cannot load the LSTM in {folder} ({first_line(error)}); restore its files."
        ) from None
    formatter = Formatter(profile, load_tokenizer(folder))
    fingerprint = short_hash(files_stamp(folder), profile)
    return ModelWriter(str(folder), fingerprint, formatter, _Engine(model.eval(), profile.max_output_tokens))


def save(model: LstmSummarizer, folder: Path) -> None:
    save_file({name: tensor.cpu() for name, tensor in model.state_dict().items()}, folder / _WEIGHTS)
    config = {"model_type": "yoyak-lstm", **asdict(model.shape)}
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
