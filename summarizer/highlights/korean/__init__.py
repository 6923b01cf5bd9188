"""The speech acts of a normalised Korean sentence.

Endings are matched on the surface, since MeCab misreads their chat spellings (할께용, 걸어둠). Morphemes
decide what the surface cannot: whether the stem is a verb.
"""

from summarizer.highlights.korean.reader import korean_acts

__all__ = ["korean_acts"]
