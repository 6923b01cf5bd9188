"""Jobs as rows. A summary is written, then posted, then done; a plain reply starts at posting."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, tuple_, update

from storage.chat import platform_of
from storage.cipher import Cipher
from storage.schema import jobs


class Lane(IntEnum):
    """The most urgent first."""

    REQUEST = 0
    AUTOMATIC = 1
    AHEAD = 2


class Stage(StrEnum):
    WRITE = "write"
    POST = "post"
    DONE = "done"


HELD = 1e12
"""A delay that only `Jobs.release` ends."""

_UNFINISHED = jobs.c.stage.in_([Stage.WRITE.value, Stage.POST.value])
# Built once: building a statement costs several times what running it does.
_OF_CHAT, _KEYED = (jobs.c.chat == bindparam("chat")) & _UNFINISHED, jobs.c.key == bindparam("key")
_ADD = insert(jobs).returning(jobs.c.id)
_FIND = select(jobs).where(jobs.c.id == bindparam("id"))
_DROP = delete(jobs).where(jobs.c.id == bindparam("id"))
_HAS = select(jobs.c.id).where(_OF_CHAT, _KEYED)
_WAITING = select(func.count()).select_from(jobs).where(_OF_CHAT, jobs.c.lane != Lane.AHEAD.value)
_HELD = select(jobs.c.id).where(_OF_CHAT, jobs.c.due_at >= HELD).order_by(jobs.c.id)
_CANCEL = delete(jobs).where(_OF_CHAT)
_CANCEL_KEYED = _CANCEL.where(_KEYED)
_DUE = (
    select(jobs.c.id, jobs.c.chat, jobs.c.lane)
    .where(
        jobs.c.stage == bindparam("stage"),
        tuple_(jobs.c.lane, jobs.c.id) > tuple_(bindparam("lane"), bindparam("id")),
        jobs.c.due_at <= bindparam("now"),
        jobs.c.platform.in_(bindparam("platforms", expanding=True)),
    )
    .order_by(jobs.c.lane, jobs.c.id)
    .limit(bindparam("limit"))
)


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    chat: str
    lane: Lane
    stage: Stage
    created_at: float
    attempts: int
    destination: bytes
    request: bytes | None
    document: bytes | None


class Jobs:
    def __init__(self, connection: Connection, cipher: Cipher) -> None:
        self._connection = connection
        self._cipher = cipher
        self.added = False

    def add(
        self,
        chat: str,
        lane: Lane,
        now: float,
        destination: bytes,
        *,
        request: bytes | None = None,
        document: bytes | None = None,
        key: str | None = None,
        delay: float = 0,
    ) -> int:
        """Returns its id. Jobs of one key are one job for as long as it is unfinished."""
        if key and (same := self._keyed(chat, key)):
            return same
        self.added = True
        row = {
            "chat": chat,
            "platform": platform_of(chat),
            "lane": lane.value,
            "stage": (Stage.POST if document else Stage.WRITE).value,
            "key": key and self._cipher.tag(key),
            "created_at": now,
            "due_at": now + delay,
            "attempts": 0,
            "destination": self._cipher.seal(destination),
            "request": request and self._cipher.seal(request),
            "document": document and self._cipher.seal(document),
        }
        job_id: int = self._connection.execute(_ADD, row).scalar_one()
        return job_id

    def has(self, chat: str, key: str) -> bool:
        return self._keyed(chat, key) is not None

    def find(self, job_id: int) -> Job | None:
        row = self._connection.execute(_FIND, {"id": job_id}).first()
        if row is None:
            return None
        destination, request, document = (
            sealed and self._cipher.open(sealed) for sealed in (row.destination, row.request, row.document)
        )
        lane, stage = Lane(row.lane), Stage(row.stage)
        return Job(
            row.id, row.chat, lane, stage, row.created_at, row.attempts, destination, request, document
        )

    def due(
        self, stage: Stage, platforms: Collection[str], now: float, limit: int
    ) -> list[tuple[int, str, Lane]]:
        """The oldest job of each chat in each lane, so that no chat can crowd out the others."""
        asked = {"stage": stage.value, "platforms": list(platforms), "now": now, "limit": limit}
        # Not in SQL: grouping reads every job, and a subquery's plan collapses when thousands of digests
        # fall due before the planner's statistics know of them.
        oldest: dict[tuple[str, int], int] = {}
        after = {"lane": -1, "id": 0}
        while len(oldest) < limit:
            page = self._connection.execute(_DUE, asked | after).all()
            for job_id, chat, lane in page:
                oldest.setdefault((chat, lane), job_id)
            if len(page) < limit:
                break
            after = {"lane": page[-1].lane, "id": page[-1].id}
        return [(job_id, chat, Lane(lane)) for (chat, lane), job_id in oldest.items()][:limit]

    def depths(self) -> dict[tuple[Stage, Lane], int]:
        """How many unfinished jobs there are."""
        query = select(jobs.c.stage, jobs.c.lane, func.count()).where(_UNFINISHED)
        rows = self._connection.execute(query.group_by(jobs.c.stage, jobs.c.lane))
        return {(Stage(stage), Lane(lane)): count for stage, lane, count in rows}

    def waiting(self, chat: str) -> int:
        """How many posts the chat is still owed."""
        return self._connection.scalar(_WAITING, {"chat": chat}) or 0

    def written(self, job_id: int, document: bytes) -> None:
        """A job can be run twice; only the first result counts."""
        post = {"stage": Stage.POST.value, "document": self._cipher.seal(document), "attempts": 0}
        self._update(jobs.c.id == job_id, jobs.c.stage == Stage.WRITE.value, **post)

    def claim(self, job_id: int, now: float, lease: float) -> Job | None:
        """The right to post it, which nobody else gets until the lease is over."""
        free = (jobs.c.id == job_id) & (jobs.c.stage == Stage.POST.value) & (jobs.c.due_at <= now)
        return (
            self.find(job_id)
            if self._update(free, due_at=now + lease, attempts=jobs.c.attempts + 1)
            else None
        )

    def postpone(self, job_id: int, until: float) -> None:
        self._update(jobs.c.id == job_id, due_at=until)

    def redirect(self, job_id: int, destination: bytes, now: float) -> None:
        """Makes a post due at once, in another place."""
        self.added = True
        self._update(jobs.c.id == job_id, destination=self._cipher.seal(destination), due_at=now)

    def hold(self, chat: str) -> None:
        """Keeps the chat's summaries from being written or posted."""
        self._update(jobs.c.chat == chat, _UNFINISHED, jobs.c.request.is_not(None), due_at=HELD)

    def held(self, chat: str) -> list[Job]:
        return [job for id in self._connection.scalars(_HELD, {"chat": chat}).all() if (job := self.find(id))]

    def release(self, chat: str, now: float) -> None:
        for job in self.held(chat):
            self.postpone(job.id, now)

    def finish(self, job_id: int) -> None:
        """The request is kept for the button under the post; the text is not."""
        self._update(jobs.c.id == job_id, stage=Stage.DONE.value, document=None)

    def drop(self, job_id: int) -> None:
        self._connection.execute(_DROP, {"id": job_id})

    def cancel(self, chat: str, key: str | None = None) -> None:
        chosen = {"chat": chat, "key": key and self._cipher.tag(key)}
        self._connection.execute(_CANCEL_KEYED if key else _CANCEL, chosen)

    def rewrite(self, chat: str) -> None:
        """Sends the chat's unposted summaries back to be written again."""
        unposted = (jobs.c.chat == chat) & (jobs.c.stage == Stage.POST.value) & jobs.c.request.is_not(None)
        self._update(unposted, stage=Stage.WRITE.value, document=None)

    def _keyed(self, chat: str, key: str) -> int | None:
        found: int | None = self._connection.scalar(_HAS, {"chat": chat, "key": self._cipher.tag(key)})
        return found

    def _update(self, *conditions: ColumnElement[bool], **values: Any) -> int:
        return self._connection.execute(update(jobs).where(*conditions).values(**values)).rowcount
