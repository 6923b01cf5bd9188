"""The tables. Times are Unix seconds, and every binary column is encrypted."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)

chats = Table(
    "chats",
    metadata,
    Column("key", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("wake_at", Double),
    Column("purge_at", Double),
    Column("state", LargeBinary, nullable=False),
    Index("chats_by_wake", "platform", "wake_at"),
    Index("chats_by_purge", "purge_at"),
)

# An erased message keeps its id and time, with no author or body, so that a redelivery, a backfill
# or an import cannot bring it back.
messages = Table(
    "messages",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("arrival", BigInteger, nullable=False),
    Column("sent_at", Double, nullable=False),
    Column("edited_at", Double),
    Column("thread", Text),
    Column("reply_to", Text),
    Column("author", Text),
    Column("body", LargeBinary),
    Index("messages_by_time", "chat", "sent_at", "arrival"),
    Index("messages_by_author", "author", "chat"),
)

consents = Table(
    "consents",
    metadata,
    Column("author", Text, primary_key=True),
    Column("chat", Text, primary_key=True),
    Column("agreed", Boolean, nullable=False),
    Column("refused_until", Double),
    Index("consents_by_chat", "chat"),
)

receipts = Table(
    "receipts",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
)

summaries = Table(
    "summaries",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("first_at", Double, nullable=False),
    Column("last_at", Double, nullable=False),
    Column("value", LargeBinary, nullable=False),
)

set_aside = Table(
    "set_aside",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("chat", Text),
    Column("at", Double, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("chat", Text, nullable=False),
    Column("platform", Text, nullable=False),
    Column("lane", Integer, nullable=False),
    Column("stage", Text, nullable=False),
    Column("key", Text),
    Column("created_at", Double, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("destination", LargeBinary, nullable=False),
    Column("request", LargeBinary),
    Column("document", LargeBinary),
    Index("jobs_in_line", "stage", "lane", "id"),
    Index("jobs_by_chat", "chat", "stage", "lane", "id"),
    # Buttons and the job engine refer to ids, so SQLite must never hand one out twice.
    sqlite_autoincrement=True,
)
