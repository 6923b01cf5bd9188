"""Turns a chat into a model's tokens and back. Training and serving share it, so they cannot drift apart."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from tokenizers import Tokenizer

from summarizer.decoding import composed
from summarizer.errors import YoyakError
from summarizer.generation.profile import Profile

# AI Hub's chats hide private details as #@이름# and the like, and models trained on them write these.
_PRIVACY_MASK = re.compile(r"#\s?@|@\s?\w{1,8}\s?#")


class Turn(Protocol):
    @property
    def speaker(self) -> str: ...

    @property
    def text(self) -> str: ...


class Formatter:
    def __init__(self, profile: Profile, tokenizer: Tokenizer) -> None:
        """Add any new tokens to `tokenizer` first. From here on it reads special tokens in text as text."""
        self.profile = profile
        self.tokenizer = tokenizer
        tokenizer.encode_special_tokens = True
        self._drop = re.compile(profile.drop) if profile.drop else None
        added = tokenizer.get_added_tokens_decoder()
        special = {id_: token.content for id_, token in added.items() if token.special}
        self.unknown_ids = {id_ for id_, token in special.items() if token.lower() in ("<unk>", "[unk]")}
        masks = {id_ for id_, token in special.items() if _PRIVACY_MASK.search(token)}
        self._control_ids = special.keys() - self.unknown_ids - masks
        self._separator_id = next((id_ for id_ in added if added[id_].content == profile.separator), None)
        self._start = self._required(profile.start_token)
        self._end = self._required(profile.end_token)

    def lines(self, turns: Iterable[Turn]) -> list[str]:
        """The turns as the model reads them. Those of which nothing is left are left out."""
        runs: list[tuple[str, list[str]]] = []
        for turn in turns:
            if not (text := self.clean(turn.text)):
                continue
            if self.profile.join_runs and runs and runs[-1][0] == turn.speaker:
                runs[-1][1].append(text)
            else:
                runs.append((turn.speaker, [text]))
        return [self._label(speaker) + " ".join(texts) for speaker, texts in runs]

    def clean(self, text: str) -> str:
        text = composed(text).encode(errors="ignore").decode()
        if self.profile.lowercase:
            text = text.lower()
        if self._drop:
            text = self._drop.sub(" ", text)
        return " ".join(text.split())

    def encode(self, turns: Iterable[Turn]) -> list[int]:
        """The model's whole input. It is never cut: compare its length with `profile.max_input_tokens`."""
        return self.encode_lines(self.lines(turns))

    def encode_lines(self, lines: Sequence[str]) -> list[int]:
        profile = self.profile
        ids = [*self._start]
        if self._separator_id is None:
            ids += self.encode_text(profile.prefix + profile.separator.join(lines) + profile.suffix)
        else:
            ids += self.encode_text(profile.prefix)
            for index, line in enumerate(lines):
                ids += [self._separator_id] * (index > 0) + self.encode_text(line)
            ids += self.encode_text(profile.suffix)
        return ids + self._end

    def encode_summary(self, summary: str, end_id: int) -> list[int]:
        """Training labels. `end_id` is the config's `eos_token_id`."""
        text = " ".join(composed(summary).split())
        return [*self._start, *self.encode_text(text), end_id]

    def encode_text(self, text: str) -> list[int]:
        # T5's vocabulary would still find `</s>` in a message, as an ordinary piece.
        ids = self.tokenizer.encode(text, add_special_tokens=False).ids
        return [id_ for id_ in ids if id_ not in self._control_ids and id_ != self._separator_id]

    def spells(self, text: str) -> bool:
        return self.unknown_ids.isdisjoint(self.encode_text(self.clean(text)))

    def decode(self, ids: Iterable[int]) -> str:
        """Empty when the text has a hole in it: a privacy mask, or something that the vocabulary lacks."""
        kept = [id_ for id_ in ids if id_ not in self._control_ids and id_ != self._separator_id]
        text = " ".join(self.tokenizer.decode(kept, skip_special_tokens=False).split())
        has_hole = not self.unknown_ids.isdisjoint(kept) or "\ufffd" in text or _PRIVACY_MASK.search(text)
        return "" if has_hole else text

    def _label(self, speaker: str) -> str:
        name = self.clean(speaker) if self.profile.speaker_names else ""
        return f"{name}: " if name else ""

    def _required(self, token: str | None) -> list[int]:
        if token is None:
            return []
        if (id_ := self.tokenizer.token_to_id(token)) is None:
            raise YoyakError(f"The model's tokenizer has no token {token!r}; correct the model's profile.")
        return [id_]
