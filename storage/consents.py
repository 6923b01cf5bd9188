"""Who has agreed to, or refused, the storing of their messages in a chat."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, select

from storage.cipher import Cipher
from storage.database import upsert
from storage.messages import author_tag
from storage.schema import consents

_BY_AUTHORS = select(consents).where(consents.c.author.in_(bindparam("authors", expanding=True)))


@dataclass(frozen=True, slots=True)
class Choice:
    agreed: bool
    refused_until: float | None = None
    """When a member who had opted out came back. What they wrote before then stays out."""


class Consents:
    def __init__(self, connection: Connection, cipher: Cipher) -> None:
        self._connection = connection
        self._cipher = cipher

    def of(self, members: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Choice]:
        """By chat and user, for those who have chosen."""
        tagged = {(author_tag(self._cipher, chat, user), chat): (chat, user) for chat, user in set(members)}
        if not tagged:
            return {}
        rows = self._connection.execute(_BY_AUTHORS, {"authors": list({author for author, _ in tagged})})
        return {
            tagged[author, chat]: Choice(agreed, refused_until)
            for author, chat, agreed, refused_until in rows
            if (author, chat) in tagged
        }

    def anyone_refused(self, chat: str) -> bool:
        refused = ~consents.c.agreed | consents.c.refused_until.is_not(None)
        query = select(consents.c.author).where(consents.c.chat == chat, refused).limit(1)
        return self._connection.scalar(query) is not None

    def forget_agreements(self, chat: str) -> None:
        never_refused = consents.c.agreed & consents.c.refused_until.is_(None)
        self._connection.execute(delete(consents).where(consents.c.chat == chat, never_refused))

    def choose(self, chat: str, user: str, agreed: bool, now: float) -> None:
        before = self.of([(chat, user)]).get((chat, user), Choice(agreed=True))
        values = {"agreed": agreed, "refused_until": before.refused_until if before.agreed else now}
        insert = upsert(self._connection, consents).values(
            author=author_tag(self._cipher, chat, user), chat=chat, **values
        )
        self._connection.execute(insert.on_conflict_do_update(index_elements=["author", "chat"], set_=values))
