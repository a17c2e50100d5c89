"""Where every reply goes."""

from itertools import product

from bot.chat.replies import Content, Origin, Reply, reply_for
from bot.core.modes import Audience

TABLE = """
                    COMMAND  PRIVATE_MESSAGE  PRIVATE_HINT  LIVE_BOARD   OTHER_MESSAGE
PLAYER   MOVE       PRIVATE  PRIVATE_EDIT     PRIVATE       PRIVATE      PRIVATE
PLAYER   START      PRIVATE  PRIVATE_EDIT     PRIVATE       PRIVATE      PRIVATE
PLAYER   OUTCOME    PRIVATE  PRIVATE_EDIT     PRIVATE       PRIVATE      PRIVATE
PLAYER   BOARD      PRIVATE  PRIVATE_EDIT     PRIVATE       PRIVATE      PRIVATE
PLAYER   NOTE       PRIVATE  PRIVATE          PRIVATE       PRIVATE      PRIVATE
PLAYER   NEXT_HINT  PRIVATE  PRIVATE_EDIT     PRIVATE_EDIT  PRIVATE      PRIVATE
CHANNEL  MOVE       PUBLIC   PRIVATE_EDIT     PRIVATE       PUBLIC_EDIT  PUBLIC
CHANNEL  START      PUBLIC   PUBLIC           PUBLIC        PUBLIC       PUBLIC
CHANNEL  OUTCOME    PUBLIC   PRIVATE_EDIT     PRIVATE       PUBLIC       PUBLIC
CHANNEL  BOARD      PUBLIC   PUBLIC           PUBLIC        PUBLIC       PUBLIC
CHANNEL  NOTE       PUBLIC   PUBLIC           PUBLIC        PUBLIC       PUBLIC
CHANNEL  NEXT_HINT  PUBLIC   PUBLIC           PUBLIC        PUBLIC_EDIT  PUBLIC_EDIT
IN_PLACE MOVE       PUBLIC   PRIVATE_EDIT     PRIVATE       PUBLIC_EDIT  PUBLIC_EDIT
IN_PLACE START      PUBLIC   PUBLIC           PUBLIC        PUBLIC       PUBLIC
IN_PLACE OUTCOME    PUBLIC   PRIVATE_EDIT     PRIVATE       PUBLIC_EDIT  PUBLIC_EDIT
IN_PLACE BOARD      PUBLIC   PRIVATE_EDIT     PRIVATE       PUBLIC_EDIT  PUBLIC_EDIT
IN_PLACE NOTE       PUBLIC   PUBLIC           PUBLIC        PUBLIC       PUBLIC
IN_PLACE NEXT_HINT  PUBLIC   PRIVATE_EDIT     PRIVATE_EDIT  PUBLIC_EDIT  PUBLIC_EDIT
"""


def test_every_case_goes_where_the_table_says():
    origins, *rows = map(str.split, TABLE.strip().splitlines())
    expected = {
        (Audience[audience], Origin[origin], Content[content]): Reply[reply]
        for audience, content, *replies in rows
        for origin, reply in zip(origins, replies, strict=True)
    }
    assert {case: reply_for(*case) for case in product(Audience, Origin, Content)} == expected


def test_no_edit_changes_who_sees_a_message_and_nothing_private_is_published():
    for audience, origin, content in product(Audience, Origin, Content):
        reply = reply_for(audience, origin, content)
        if reply is Reply.PRIVATE_EDIT:
            assert origin in (Origin.PRIVATE_MESSAGE, Origin.PRIVATE_HINT)
        if reply is Reply.PUBLIC_EDIT:
            assert origin in (Origin.LIVE_BOARD, Origin.OTHER_MESSAGE)
        if audience is Audience.PLAYER:
            assert reply in (Reply.PRIVATE, Reply.PRIVATE_EDIT)
