"""What a sentence does in a conversation."""

from enum import StrEnum, auto


class Act(StrEnum):
    ASK = auto()
    INQUIRE = auto()
    """Asks what, when or where, and so offers nothing to say yes to."""
    MUSE = auto()
    """Has the form of a question and expects no answer."""
    PROPOSE = auto()
    SETTLE = auto()
    """States a choice as made."""
    ANNOUNCE = auto()
    """States a plan plainly. It takes somebody's consent to make it a decision."""
    RULE = auto()
    """Limits, leaves out or shares out, as a ruling does: "물건만요", "A는 빼고 B", "no discount"."""
    AGREE = auto()
    """Approves of an idea."""
    ACKNOWLEDGE = auto()
    """Says yes or okay, which may mean no more than that it was heard."""
    ADOPT = auto()
    """Picks what was just mentioned: "let's do that", "거기로"."""
    THANK = auto()
    OBJECT = auto()
    COMMIT = auto()
    """Takes on a task."""
    REQUEST = auto()
    SEEK = auto()
    """Looks for somebody to do a thing."""
    VOLUNTEER = auto()
    """Says no more than "me"."""
    TROUBLE = auto()
    """Says that something cannot be, or passes on news that may mean so."""
    ALARM = auto()
    """Introduces bad news."""
    REVISE = auto()
    """Cancels, moves or replaces something."""
    CONTRAST = auto()
    """Puts one thing in the place of another: "A 말고 B", "B instead"."""
    FALL_BACK = auto()
    """Turns to the next best thing: "그럼 그냥", "X then"."""
    POINT_BACK = auto()
    """Says "that one" or "there" in place of its subject."""
    RESOLVE = auto()
    """Says that the speaker's own problem has gone."""
    FINISH = auto()
    """Reports a piece of work as done."""
    JEST = auto()


CONSENT = frozenset({Act.AGREE, Act.ACKNOWLEDGE, Act.ADOPT, Act.VOLUNTEER})
"""These open a message. Further on, the same words are about something else."""
