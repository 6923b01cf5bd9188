"""Run by Alembic, inside the transaction that `storage.database.migrate` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
