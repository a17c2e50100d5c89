"""The schema. A change here needs a new migration; a test holds the two together."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, Column, Date, Double, ForeignKey, Index, Integer, Table, Text

metadata = sa.MetaData()

# SQLite's INTEGER has 64 bits, and only under that name is a primary key the row's own key.
Id = sa.BigInteger().with_variant(Integer, "sqlite")


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    """An index of only the rows that meet `where`."""
    condition = sa.text(where)
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def _of_a_member() -> sa.ForeignKeyConstraint:
    member = ["members.scope", "members.player"]
    return sa.ForeignKeyConstraint(["scope", "player"], member, ondelete="CASCADE")


def _by_member(name: str, *columns: Column[Any]) -> Table:
    keys = Column("scope", Id, primary_key=True), Column("player", Id, primary_key=True)
    return Table(name, metadata, *keys, *columns, Index(f"{name}_by_player", "player"))


def _by_scope(name: str, *columns: Column[Any]) -> Table:
    return Table(name, metadata, Column("scope", Id, primary_key=True), *columns)


games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("scope", Id, nullable=False),
    Column("shard_key", Id, nullable=False),
    Column("channel", Id),  # a daily board has `owner` and `day` instead
    Column("owner", Id),
    Column("day", Integer),
    Column("deadline", Double),  # while live, when time alone next changes it
    Column("ended_at", Double),
    Column("news_at", Double),  # when to tell the channel what it has not seen yet
    Column("state", Text, nullable=False),  # see codec.py
    Column("remind_at", Double),  # when a player is next due a mention
    Column("messages", Text),  # see messages.py
    _partial("one_live_game", "channel", where="ended_at IS NULL", unique=True),
    Index("one_daily_attempt", "scope", "owner", "day", unique=True),
    Index("games_by_channel", "channel", "ended_at"),
    _partial("games_by_deadline", "deadline", where="deadline IS NOT NULL"),
    _partial("games_with_news", "news_at", "channel", where="news_at IS NOT NULL"),
    _partial("games_with_reminders", "remind_at", where="remind_at IS NOT NULL"),
    _partial("daily_boards_by_owner", "owner", "ended_at", where="owner IS NOT NULL"),
    _partial("open_daily_boards", "scope", "day", where="day IS NOT NULL AND ended_at IS NULL"),
)

# Finds a person's games, to export or erase them. It also holds each racer; see racers.py.
players = Table(
    "players",
    metadata,
    Column("game", Id, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Id, primary_key=True),
    Column("seat", Integer),  # in order of arrival, from 0
    Column("status", Text),
    Column("since", Double),
    Column("summary", Text),
    Column("moves", Text),
    Column("sort_key", Text),  # by how they stand in the round, once they have joined
    Index("players_by_player", "player"),
)

# A person's private notes on a live game, of which they need not be a player; see notes.py.
notes = Table(
    "notes",
    metadata,
    Column("game", Id, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Id, primary_key=True),
    Column("round", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Index("notes_by_player", "player"),
)

results = Table(
    "results",
    metadata,
    Column("game", Id, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Id, primary_key=True),
    Column("scope", Id, nullable=False),
    Column("at", Double, nullable=False),
    Column("day", Integer),
    Column("preset", Text),
    Column("won", Boolean, nullable=False),
    Column("guesses", Integer, nullable=False),  # the sum of `solves`
    Column("solves", Text, nullable=False),  # guesses per cracked code, such as "5 7 4"
    Column("alone", Boolean, nullable=False, server_default=sa.false()),  # or with the computer
    Column("hinted", Boolean, nullable=False, server_default=sa.false()),
    Column("opponents", Integer),  # how many they were rated against, if they were
    Column("rating_change", Integer),
    Column("past_pair_limit", Boolean, nullable=False, server_default=sa.false()),
    # The one in which it ended, or 0: its player was barred at the close, or no dates were kept.
    Column("season", Integer, nullable=False, server_default="1"),
    Index("results_by_player", "player", "scope"),
    Index("results_by_time", "scope", "at"),
    _partial("results_by_day", "scope", "day", where="day IS NOT NULL"),
)

members = Table(
    "members",
    metadata,
    Column("scope", Id, primary_key=True),
    Column("player", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Column("recount_at", Double, server_default="0"),  # when their `standings` go out of date
    Column("changes", Integer, nullable=False, server_default="0"),  # rises when a game ends
    Index("members_by_player", "player"),
    _partial("members_to_recount", "recount_at", where="recount_at IS NOT NULL"),
    _partial("members_to_recount_by_scope", "scope", "recount_at", where="recount_at IS NOT NULL"),
)

# A member's line on each leaderboard; see standings.py.
standings = Table(
    "standings",
    metadata,
    Column("scope", Id, primary_key=True),
    Column("player", Id, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("score", Integer, nullable=False),
    Column("guesses", Integer, nullable=False),
    Column("sort_key", sa.BigInteger, nullable=False),
    Column("provisional", Boolean, nullable=False, server_default=sa.false()),
    _of_a_member(),
    Index("standings_in_order", "scope", "board", "sort_key", "player"),
)

# A server's running season, once it has closed its first.
seasons = Table(
    "seasons",
    metadata,
    Column("scope", Id, primary_key=True, autoincrement=False),
    Column("number", Integer, nullable=False),
    Column("began_at", Double, nullable=False),
    # Where and when to post the last one's podium, until that is done.
    Column("channel", Id, nullable=False),
    Column("locale", Text, nullable=False),
    Column("shard_key", Id, nullable=False),
    Column("post_at", Double),
    _partial("seasons_to_post", "post_at", where="post_at IS NOT NULL"),
)

# The first places of each closed season.
podiums = Table(
    "podiums",
    metadata,
    Column("scope", Id, primary_key=True),
    Column("player", Id, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("board", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("guesses", Integer, nullable=False),
    Column("provisional", Boolean, nullable=False),
    _of_a_member(),
)

# Who may not play in a server. It does not hang on `members`, so it outlasts erasing.
bars = _by_member("bars")

# Who asked to be mentioned in the daily post, and the last day on which they played or asked.
reminded = _by_member("reminded", Column("day", Integer, nullable=False))

# The game that a member last opened a thread for.
side_games = _by_member(
    "side_games", Column("game", Id, nullable=False), Column("at", Double, nullable=False)
)

settings = Table(
    "settings",
    metadata,
    Column("scope", Id, primary_key=True, autoincrement=False),
    Column("timezone", Text),
    Column("preset", Text),
    Column("language", Text),
    Column("max_minutes", Integer),
    Column("daily_preset", Text),
    Column("daily_hour", Integer),
)

# Each scope's latest daily code.
days = Table(
    "days",
    metadata,
    Column("scope", Id, primary_key=True, autoincrement=False),
    Column("number", Integer, nullable=False),
    Column("date", Date, nullable=False),
    Column("ends_at", Double, nullable=False),
    Column("secret", Text, nullable=False),
    Column("preset", Text),
)

# The daily codes that a scope has had, until none of their preset is left.
used_codes = _by_scope(
    "used_codes", Column("preset", Text, primary_key=True), Column("code", Text, primary_key=True)
)

# Days that somebody played who was erased since. It does not say who.
erased_days = _by_scope(
    "erased_days",
    Column("day", Integer, primary_key=True),
    Column("solved", Boolean, nullable=False),
)

# A hash of each erased person who has had the running day's attempt.
erased_attempts = _by_scope(
    "erased_attempts", Column("day", Integer, primary_key=True), Column("who", Id, primary_key=True)
)

# The stretches of time in which each shard could be played; see uptime.py.
uptime = Table(
    "uptime",
    metadata,
    Column("shards", Integer, primary_key=True),
    Column("shard", Integer, primary_key=True),
    Column("since", Double, primary_key=True),
    Column("until", Double, nullable=False),
)

# See `Post` in daily/posts.py.
posts = Table(
    "posts",
    metadata,
    Column("scope", Id, primary_key=True, autoincrement=False),
    Column("shard_key", Id, nullable=False),
    Column("channel", Id),
    Column("locale", Text, nullable=False),
    Column("role", Id),
    Column("role_is_open", Boolean, nullable=False),
    Column("day", Integer, nullable=False),
    Column("played", Integer, nullable=False),
    Column("due_at", Double),
    Column("tried_at", Double),
    Column("refused", Boolean, nullable=False),
    Column("draft", Id),
    Column("draft_channel", Id),
    Column("draft_day", Integer),
    Column("asked_at", Double),
    _partial("posts_due", "due_at", where="due_at IS NOT NULL"),
    _partial("posts_with_drafts", "draft", where="draft IS NOT NULL"),
)

# See `Night` and `Weekly` in core/night.py, and `Messages` in server/nights.py.
nights = Table(
    "nights",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("scope", Id, nullable=False),
    Column("shard_key", Id, nullable=False),
    Column("channel", Id, nullable=False),
    Column("locale", Text, nullable=False),
    Column("host", Id),
    Column("host_name", Text),
    Column("mode", Text, nullable=False),
    Column("preset", Text, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("minutes", Integer),
    Column("starts_at", Double, nullable=False),
    Column("role", Id),
    Column("may_open_thread", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    Column("due_at", Double),
    Column("game", Id),
    Column("thread", Id),
    Column("locks", Text),  # a puzzle's answers and clues, made ahead
    Column("first_at", Double),
    Column("week", Integer),
    Column("empty_nights", Integer),
    Column("champion_game", Id),
    Column("message", Id),
    Column("outdated", Text, nullable=False),
    Column("post_at", Double),
    Column("tried", Boolean, nullable=False),
    Column("edit_at", Double),
    Column("edited_at", Double, nullable=False),
    Column("changes", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Index("nights_by_scope", "scope"),
    Index("nights_by_host", "host"),
    Index("nights_by_state", "state", "mode"),
    _partial("nights_due", "due_at", where="due_at IS NOT NULL"),
    _partial("nights_to_post", "post_at", where="post_at IS NOT NULL"),
    _partial("nights_to_edit", "edit_at", where="edit_at IS NOT NULL"),
)

# Who is coming to a game night, until it begins.
sign_ups = Table(
    "sign_ups",
    metadata,
    Column("night", Id, ForeignKey("nights.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Id, primary_key=True),
    Column("scope", Id, nullable=False),
    Column("name", Text, nullable=False),
    Column("at", Double, nullable=False),
    Index("sign_ups_by_player", "player"),
)

# Servers that have, or had, the bot.
servers = Table(
    "servers",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("shard_key", Id, nullable=False),
    Column("removed_at", Double),  # moved on by play through a user install
    _partial("servers_removed", "removed_at", where="removed_at IS NOT NULL"),
)

# Each server's latest join, while it is recent; see server/welcomes.py.
welcomes = Table(
    "welcomes",
    metadata,
    Column("scope", Id, primary_key=True, autoincrement=False),
    Column("shard_key", Id, nullable=False),
    Column("joined_at", Double, nullable=False),
    Column("channel", Id),
    Column("locale", Text, nullable=False),
    Column("due_at", Double),  # when to try its welcome, while that is owed
)

# Who was lately mentioned in whose challenge; see pairs.py.
challenges = Table(
    "challenges",
    metadata,
    Column("pair", Id, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
)

# How often two people were rated, or won, against each other on one day; see pairs.py.
rated_pairs = Table(
    "rated_pairs",
    metadata,
    Column("pair", Id, primary_key=True, autoincrement=False),
    Column("games", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Index("rated_pairs_by_time", "at"),
)

# Recent interactions that were acted on, so that a repeated event counts once.
events = Table("events", metadata, Column("id", Id, primary_key=True, autoincrement=False))
