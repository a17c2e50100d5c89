"""Where a reply goes: to whom, and whether it takes the place of the message that was pressed."""

from enum import Enum, auto

from bot.core.modes import Audience


class Origin(Enum):
    """What the player used."""

    COMMAND = auto()
    PRIVATE_MESSAGE = auto()  # a button or form on a message that only they see
    PRIVATE_HINT = auto()  # one on such a message that is a hint
    LIVE_BOARD = auto()  # one on the live board
    OTHER_MESSAGE = auto()  # one on any other public message, such as a hint


class Content(Enum):
    """What the reply has in it."""

    MOVE = auto()  # the board of a game that is being played in public
    START = auto()  # the board of a game or a round that has just begun
    OUTCOME = auto()  # news that leaves the pressed message spent, such as an ending or a turn
    BOARD = auto()  # any other board, such as a lobby
    NOTE = auto()  # no board: a hint or a refusal, say
    NEXT_HINT = auto()  # a note that goes on from the hint, or its question, that was pressed


class Reply(Enum):
    """Who sees a reply, and whether it is a new message or an edit of the pressed one."""

    PRIVATE = auto()
    PRIVATE_EDIT = auto()
    PUBLIC = auto()
    PUBLIC_EDIT = auto()


PRIVATE = Reply.PRIVATE, Reply.PRIVATE_EDIT
EDITS = Reply.PRIVATE_EDIT, Reply.PUBLIC_EDIT
NOTES = Content.NOTE, Content.NEXT_HINT


def reply_for(audience: Audience, origin: Origin, content: Content) -> Reply:
    """Decide where a reply goes.

    If a public move gets a private reply, the announcer brings the channel up to date.
    """
    on_private = origin in (Origin.PRIVATE_MESSAGE, Origin.PRIVATE_HINT)
    # A hint stays readable, so only the next one takes its place.
    keeps = origin is Origin.PRIVATE_HINT and content is not Content.NEXT_HINT
    in_private = Reply.PRIVATE if keeps else Reply.PRIVATE_EDIT
    if audience is Audience.PLAYER:
        return in_private if on_private and content is not Content.NOTE else Reply.PRIVATE
    # A start may mention people, and Discord notifies nobody of an edit.
    if origin is Origin.COMMAND or content in (Content.NOTE, Content.START):
        return Reply.PUBLIC
    if on_private:
        # Others would see a public reply to it as one to a deleted message.
        stays = audience is Audience.IN_PLACE or content in (Content.MOVE, Content.OUTCOME)
        return in_private if stays else Reply.PUBLIC
    on_its_board = content is Content.MOVE and origin is Origin.LIVE_BOARD
    replaces = audience is Audience.IN_PLACE or content is Content.NEXT_HINT or on_its_board
    return Reply.PUBLIC_EDIT if replaces else Reply.PUBLIC
