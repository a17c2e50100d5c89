"""Words, in each mode that takes a preset."""

import json

import pytest

from bot import dictionary

from .table import buttons, codes, one_database, rows, says

SLUR = min(word for word in dictionary.blocked() if len(word) == len(set(word)) == 5)


async def test_an_open_game_shows_clues_and_the_letters_that_are_ruled_out(table, ana, ben):
    board = await table.start(ana, "MOIST", preset="words")
    assert says(board, "English word of 5 different letters", "right letter")
    board = await table.guess(ben, "h o u s e", "Crane")
    assert [row[1:4] for row in rows(board)] == [("HOUSE", 2, 0), ("CRANE", 0, 0)]
    assert "Ruled out: A C E N R" in board.text and "MOIST" not in board.text
    form = await table.discord.click(ana, board, "Guess")
    assert "Ruled out: A C E N R" in str(form.modal)
    ending = await table.submit(form, "moist")
    assert says(ending, "cracked it in 3") and not says(ending, "ruled out")


@one_database
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("aeiou", "not in my English dictionary"),
        ("hello", "L is repeated"),
        ("word", "4 instead of 5"),
        ("12345", "not a letter"),
        (SLUR.lower(), "off the board"),
        (f"{SLUR}x", "6 instead of 5"),
    ],
    ids=range(6),
)
async def test_a_refusal_names_the_rule_costs_nothing_and_repeats_no_slur(table, ana, typed, cause):
    await table.start(ana, "MOIST", preset="words")
    refusal = await table.guess(ana, typed)
    assert refusal.ephemeral and says(refusal, cause, "cost nothing") and not table.guesses(ana)
    assert (typed in str(refusal.body)) == (SLUR not in typed.upper())
    suggested = await table.discord.slash(ana, "guess", focus="code", code=typed)
    assert SLUR not in str(suggested.choices).upper()


@one_database
@pytest.mark.parametrize("length", [4, 5, 6])
async def test_hints_lead_to_the_word_and_a_review_grades_them(table, length):
    ana = table.seat(guild=None)
    await table.start(ana, None, preset="words", length=length, mode="race", rival="easy")
    hint = await table.press(ana, await table.run(ana, "hint"), "Yes")
    assert says(hint, "a strong way to start", f"{len(dictionary.words(length))} words")
    while table.is_live(ana):
        hint = await table.run(ana, "hint", level="guess")
        await table.press(ana, hint, "Play it")
    assert set(table.guesses(ana)) <= set(dictionary.secrets(length))
    assert says(await table.run(ana, "review"), "cracked in")


@one_database
async def test_a_review_counts_every_word_and_calls_none_that_fits_wasted(table, ana):
    await table.start(ana, "STEAL", preset="words")
    await table.guess(ana, "steam", "steak", "stead", "steal")
    review = await table.run(ana, "review")
    assert says(review, f"from {len(dictionary.words(5))} at the start", "steak", "stead")
    assert not says(review, "wasted") and not says(review, "common")


@one_database
@pytest.mark.parametrize("level", ["easy", "normal", "perfect"])
async def test_a_duellists_secret_is_any_word_and_the_rival_goes_after_it(table, ana, level):
    board = await table.start(ana, None, preset="words", mode="duel", rival=level, tries=30)
    refusal = await table.submit(await table.discord.click(ana, board, "Set secret"), "aeiou")
    assert says(refusal, "not in my English dictionary") and buttons(refusal) == ["Set secret"]
    await table.submit(await table.discord.click(ana, refusal, "Set secret"), "cards")
    ((*probes, last),) = table.stored(ana)["plans"]
    assert last == "CARDS" and set(probes) <= set(dictionary.secrets(5))
    board = await table.guess(ana, table.stored(ana)["secrets"][1])
    assert says(board, "wins") and codes(board)[1] == probes[0]
    assert says(await table.run(ana, "review"), f"from {len(dictionary.words(5))} at the start")


@one_database
async def test_a_duel_between_people_is_reviewed_against_the_whole_dictionary(table, ana, ben):
    challenge = await table.start(ana, None, preset="words", opponent=ben)
    board = await table.press(ben, challenge, "Accept")
    for form, word in zip(
        [await table.discord.click(s, board, "Set secret") for s in (ana, ben)],
        ("cards", "litre"),
        strict=True,
    ):
        await table.submit(form, word)
    await table.guess(ana, "litre")
    await table.guess(ben, "house")
    assert says(await table.run(ben, "review"), f"from {len(dictionary.words(5))} at the start")


@one_database
@pytest.mark.parametrize("preset", [None, "classic", "super"])
async def test_no_other_game_repeats_a_slur_either(table, ana, preset):
    if preset:
        await table.start(ana, None, preset=preset)
    for command in "guess", "daily":
        suggested = await table.discord.slash(ana, command, focus="code", code=SLUR)
        refusal = await table.run(ana, command, code=SLUR)
        assert refusal.ephemeral and SLUR not in f"{refusal.body} {suggested.choices}".upper()


@one_database
async def test_a_new_word_that_fits_a_stored_puzzle_costs_nothing(table):
    ana = table.seat(guild=None)
    await table.start(ana, None, preset="words", mode="puzzle")
    # A lock from before the dictionary had CLADE, when only BLADE fitted.
    riddle = [("SMIRK", (0, 0)), ("GUARD", (1, 1)), ("IDEAL", (0, 4)), ("RHYME", (1, 0))]
    game = table.stored(ana)
    old = {"secrets": ["BLADE"], "extra": game["extra"] | {"riddles": [riddle]}}
    table.overwrite(ana, json.dumps(game | old | {"players": [], "moves": []}))

    assert says(await table.guess(ana, "clade"), "fits too", "cost nothing")
    assert not table.guesses(ana)
    assert says(await table.guess(ana, "blame"), "breaks clue 1", "2 tries left")
    assert says(await table.guess(ana, "blade"), "opens the lock")
    review = await table.run(ana, "review")
    while not says(review, "BLADE"):
        review = await table.press(ana, review, "Next")
    assert says(review, "More than one answer now fits")
