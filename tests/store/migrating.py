"""A database that the bot has to migrate, where it would make an empty one from its tables."""

from alembic import command
from alembic.config import Config

from bot.store.opening import MIGRATIONS, open_engine


def before_any_migration(url: str) -> None:
    engine = open_engine(url, migrate=False)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.ensure_version(config)
    engine.dispose()
