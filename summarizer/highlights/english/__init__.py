"""The speech acts of a normalised English sentence, in which contractions are spelled out."""

from summarizer.highlights.english.reader import english_acts

__all__ = ["english_acts"]
