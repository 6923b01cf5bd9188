"""Chats, their messages and consents, cached summaries, events set aside, and jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "chats",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("wake_at", sa.Double),
        sa.Column("purge_at", sa.Double),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.Index("chats_by_wake", "platform", "wake_at"),
        sa.Index("chats_by_purge", "purge_at"),
    )
    op.create_table(
        "messages",
        sa.Column("chat", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("arrival", sa.BigInteger, nullable=False),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("edited_at", sa.Double),
        sa.Column("thread", sa.Text),
        sa.Column("reply_to", sa.Text),
        sa.Column("author", sa.Text),
        sa.Column("body", sa.LargeBinary),
        sa.Index("messages_by_time", "chat", "sent_at", "arrival"),
        sa.Index("messages_by_author", "author", "chat"),
    )
    op.create_table(
        "consents",
        sa.Column("author", sa.Text, primary_key=True),
        sa.Column("chat", sa.Text, primary_key=True),
        sa.Column("agreed", sa.Boolean, nullable=False),
        sa.Column("refused_until", sa.Double),
        sa.Index("consents_by_chat", "chat"),
    )
    op.create_table(
        "receipts",
        sa.Column("chat", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "summaries",
        sa.Column("chat", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("first_at", sa.Double, nullable=False),
        sa.Column("last_at", sa.Double, nullable=False),
        sa.Column("value", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "set_aside",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("chat", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("chat", sa.Text, nullable=False),
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("lane", sa.Integer, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("key", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("destination", sa.LargeBinary, nullable=False),
        sa.Column("request", sa.LargeBinary),
        sa.Column("document", sa.LargeBinary),
        sa.Index("jobs_in_line", "stage", "lane", "id"),
        sa.Index("jobs_by_chat", "chat", "stage", "lane", "id"),
        sqlite_autoincrement=True,
    )
