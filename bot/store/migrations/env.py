"""Alembic's entry point. `bot.store.engine.opening` hands it a connection that holds the lock."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"], render_as_batch=True, transactional_ddl=True
)
with context.begin_transaction():
    context.run_migrations()
