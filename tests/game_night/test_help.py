from .night import private

SCREEN_CHARACTERS, SCREEN_LINES = 800, 20


async def test_help_is_one_screen_a_topic_and_the_topics_cover_every_command(night, anna):
    opened = await night.slash(anna, "help")
    private(opened)
    message = opened.original
    (picker,) = message.controls
    pages = []
    for topic in picker["options"]:
        await night.click(anna, message, picker["custom_id"], topic["value"])
        assert topic["label"] in message.text and len(message.controls) == 1
        assert len(message.text) <= SCREEN_CHARACTERS, topic
        assert len(message.text.splitlines()) <= SCREEN_LINES, topic
        pages.append(message.text)
    assert len(set(pages)) == len(pages) > 1
    commands = [f"/{name}" for name in night.discord.commands if name != "help"]
    for wanted in (*commands, "rounds", "mode:duel", "opponent", "rival"):
        assert wanted in "\n".join(pages)
