"""The unit in which a summary is compared with a chat. Both are read by the same code."""

from dataclasses import dataclass, field
from enum import Enum, auto


class About(Enum):
    """Whom a clause is about, by its grammar."""

    UNSAID = auto()
    SPEAKER = auto()
    LISTENER = auto()
    GROUP = auto()
    SOMEBODY = auto()
    NAMED = auto()
    THING = auto()


@dataclass(slots=True)
class Clause:
    about: About = About.UNSAID
    names: list[str] = field(default_factory=list)
    """The marks of the speakers who are its subject."""
    objects: list[str] = field(default_factory=list)
    """The marks of those to whom it is done."""
    verb: str = ""
    """The term that says what happens: the first in English, the last in Korean."""
    terms: list[str] = field(default_factory=list)
    """The stems of its content words."""
    targets: list[tuple[str, str]] = field(default_factory=list)
    """Each object or place with its verb, where a particle marks it: 국밥을 먹다, 역에서 만나다."""
    denied: set[str] = field(default_factory=set)
    """The terms that a negation governs."""
    negated: bool = False
    reluctant: bool = False
    """It can mean no without saying so, as "sorry" and 힘들어 do."""
    asks: bool = False
    """It asks or only suggests, and so is no fact until somebody says yes."""
    inquires: bool = False
    """It asks where, when or how, and so takes the rest for granted."""
    reports: bool = False
    """Its verb is one of saying or thinking, so its subject is whoever spoke the words that follow."""
    echoes: bool = False
    """It takes over what was just said: "me too", 나도."""
    assents: bool = False

    @property
    def says_no(self) -> bool:
        return self.negated or self.reluctant
