"""What a model wrote before grounding, from the same run as what it wrote after."""

from collections.abc import Sequence

from summarizer.errors import YoyakError
from summarizer.message import Message
from summarizer.writer import Draft, Progress, Stop, Writer, Writers


class _RecordingWriter:
    def __init__(self, writer: Writer) -> None:
        self.name = writer.name
        self.fingerprint = writer.fingerprint
        self._writer = writer
        self._drafts: dict[tuple[Message, ...], list[Draft] | None] = {}

    def write(
        self, topics: Sequence[Sequence[Message]], stop: Stop | None = None, progress: Progress | None = None
    ) -> list[list[Draft] | None]:
        keys = [tuple(topic) for topic in topics]
        if new := [key for key in keys if key not in self._drafts]:
            self._drafts.update(zip(new, self._writer.write(new, stop, progress), strict=True))
        return [self._drafts[key] for key in keys]


class Recorder:
    """Stands between a summariser and its models, so that nothing is generated twice."""

    def __init__(self, writers: Writers) -> None:
        self._writers = writers
        self._recording: dict[str, Writer] = {}

    def writer_for(self, language: str) -> Writer | None:
        if language not in self._recording and (writer := self._writers.writer_for(language)):
            self._recording[language] = _RecordingWriter(writer)
        return self._recording.get(language)

    def first_candidates(
        self, conversations: Sequence[Sequence[Message]], language: str
    ) -> tuple[str, list[str]]:
        """The model's name, and its own first choice for each conversation."""
        if (writer := self.writer_for(language)) is None:
            raise YoyakError(f"No model can write these pairs (language: {language}); name one with --model.")
        written = writer.write(conversations)
        if failed := written.count(None):
            raise YoyakError(f"{writer.name} failed on {failed} of the pairs; check the free memory.")
        return writer.name, [
            " ".join(text for draft in drafts or () for text in draft.candidates[:1]) for drafts in written
        ]
