"""One generated sentence, read as the chat is."""

import re
from dataclasses import dataclass
from typing import Self

from summarizer.grounding.cast import MARK
from summarizer.grounding.clause import Clause
from summarizer.grounding.evidence import Evidence
from summarizer.grounding.values import Value, stated


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    prepared: str
    clauses: list[Clause]
    terms: frozenset[str]
    values: frozenset[Value]
    people: list[str]
    """The marks of the speakers that it names, in order."""

    @classmethod
    def read(cls, text: str, chat: Evidence) -> Self:
        prepared = chat.prepare(text)
        clauses = chat.clauses(prepared)
        terms = frozenset(term for clause in clauses for term in clause.terms)
        return cls(text, prepared, clauses, terms, frozenset(stated(prepared)), re.findall(MARK, prepared))
