"""A code of your own: `/newgame my_code:True`, as an open game and as a race."""

import json
import re
from dataclasses import replace

import pytest

from bot import dictionary
from bot.core import score
from bot.embeds.kit.language import catalogue
from tests.games.table import codes
from tests.playing import query, stored_game
from tests.wire import Seat

from .night import MINUTE, is_result, labels, line, misses, one_database, private
from .test_human_pace import Thinker, evening

SECRET, NEXT_SECRET = "1807", "9253"
THREAD = "Play in a thread"
each_mode = pytest.mark.parametrize("mode", ["open", "race"])


async def ask(night, seat, **options):
    return await night.slash(seat, "newgame", my_code=True, **options)


async def set_code(night, seat, code=SECRET, **options):
    """Returns the public board."""
    return (await night.discord.submit(await ask(night, seat, **options), code)).original


def games_in(night, seat):
    return query(night.database_url, "SELECT id FROM games WHERE channel = :c", c=seat.channel_id)


def holds(messages, code):
    """Whether the code is anywhere in these messages, their buttons' ids included."""
    return any(re.search(rf"(?<!\d){code}(?!\d)", json.dumps(one.body)) for one in messages)


async def test_an_open_game_shows_the_code_at_the_end_and_counts_for_nothing(
    live, night, anna, boris
):
    await night.win_alone(boris, 9)  # a best to beat
    record = await night.stats(boris)
    earlier = night.discord.visible(anna)
    board = await set_code(night, anna, "1 8 0 7")
    assert not board.ephemeral and "Code by **Anna**" in board.text
    assert "Code by **Anna**" in (await night.miss(boris, 2)).public_text
    await night.slash(anna, "board")
    assert not holds([m for m in night.discord.seen_by(anna) if m not in earlier], SECRET)
    (exported,) = (await night.export(anna))["games"]
    assert exported["you"]["set_the_code"] and exported["secrets"] == []

    night.advance(4 * MINUTE + 5)
    ending = (await night.guess(boris, SECRET)).public_text
    assert f"The code was `{SECRET}`" in ending and "**Boris** cracked it in 3" in ending
    assert re.search(r"\*\*Anna\*\* set it, and it stood for 4\smin\s\d+\ss and 3 guesses", ending)
    assert "personal best" not in ending and "computer" not in ending
    assert await night.stats(boris) == record and await night.record(anna) == (0, 0)
    assert not re.search(rf"\b{SECRET}\b", live.log)


@one_database
async def test_people_race_on_it_at_their_own_pace(live, night, anna):
    racers = [Thinker(night, live.seat(n, name=f"Racer{n}"), pace=(25, 50)) for n in (2, 3, 4)]
    await set_code(night, anna, mode="race")
    await evening(night, anna, *(one.play(40 * n, "Race") for n, one in enumerate(racers, 1)))

    ending = (await night.posted(anna, is_result)).text
    assert "Time is up" not in ending and f"The code was `{SECRET}`" in ending
    fewest = min(one.guesses[0] for one in racers)
    assert re.search(rf"Anna\*\* set it, and it stood for \d\smin\s\d+\ss and {fewest} gu", ending)
    assert "first" in ending and "wins" not in ending and "⭐" not in ending
    for one in racers:
        assert f"{one.guesses[0]} guess" in line(ending, one.seat.name)
    assert night.rows("results", anna.guild_id) == [] and not night.discord.mentions(anna)


async def test_in_a_race_only_the_setter_sees_guesses_and_clues(live, night, anna, boris, clara):
    tracker, dave, olga = await set_code(night, anna, mode="race"), live.seat(4), live.seat(5)
    await night.guess(dave, "2345")
    assert "Code by **Anna**" in private(await night.guess(boris, "1870"))
    await night.guess(clara, "1802", SECRET)
    await night.slash(dave, "giveup")
    await night.posted(anna, "❌")
    assert "🐂" not in tracker.text and tracker.text.count("Anna") == 1

    view = (await night.click(anna, tracker, "Watch")).original
    assert view.ephemeral and "`01` `1870` 🐂2 🐄2" in view.text
    for seat in dave, olga, clara:
        assert codes((await night.click(seat, tracker, "Watch")).original) == []
        assert "only once it has ended" in private(await night.slash(seat, "review", player=boris))
    for seat in dave, olga:
        await night.slash(seat, "board")
        await night.slash(seat, "review")
        assert not any(holds(night.discord.seen_by(seat), one) for one in (SECRET, "1870", "1802"))
    assert [game["secrets"] for game in (await night.export(dave))["games"]] == [[]]
    assert "Cracked in 2" in private(await night.slash(clara, "review"))
    assert "rated" not in private(await night.slash(boris, "hint"))


@one_database
@each_mode
async def test_the_setter_cannot_play_but_may_end_it(night, anna, boris, mode):
    await set_code(night, anna, mode=mode)
    await night.miss(boris)
    board = night.showing(anna, "Code by")[-1]
    tries = [await night.click(anna, board, label) for label in ("Guess", "Hint")]
    tries += [await night.guess(anna, code) for code in (SECRET, "nonsense")]
    assert all("You set this code" in private(reply) for reply in tries)
    assert len(stored_game(night.database_url, anna)["moves"]) == 1
    assert "you can end it with" in private(await night.slash(anna, "newgame"))

    assert "gave up" not in (await night.click(anna, tries[0].original, "End the game")).text
    ending = (await night.posted(anna, is_result)).text
    assert "**Anna** ended the game" in ending and SECRET in ending and "and 1 guess." in ending


@one_database
async def test_a_passer_by_cannot_give_the_code_away(night, anna, boris):
    await set_code(night, anna)
    await night.miss(boris)
    assert "Only whoever set the code" in private(await night.slash(boris, "giveup"))
    night.advance(10 * 60)  # which frees the channel of a game that was forgotten
    assert SECRET in (await night.slash(boris, "giveup")).public_text

    tracker = await set_code(night, anna, mode="race")
    await night.click(boris, tracker, "Guess")
    assert "Show results" not in labels((await night.slash(boris, "giveup")).original)
    await night.discord.until(lambda: "Show results" in labels(tracker))
    assert "Only whoever set the code" in private(await night.click(boris, tracker, "Show results"))
    assert "Last call" in (await night.click(anna, tracker, "Show results")).text


@one_database
async def test_help_outlasts_its_button(night, anna):
    page = (await night.slash(anna, "help")).original
    await night.discord.submit(await night.click(anna, page, "My code"), SECRET)
    await night.posted(anna, "Code by")
    assert "My code" in labels(page)


@each_mode
async def test_erasing_neither_ends_the_game_nor_lets_the_setter_in(night, anna, boris, mode):
    board = await set_code(night, anna, mode=mode)
    await night.erase(anna)
    assert night.tables_holding(anna.user_id) == []
    for reply in await night.guess(anna, SECRET), await night.slash(anna, "hint"):
        assert "You set this code" in private(reply) and not reply.original.controls
    await night.miss(boris)
    if mode == "race":
        assert codes((await night.click(anna, board, "Watch")).original) == []
    await night.guess(boris, SECRET)
    night.advance(3 * MINUTE)
    assert "**Former player** set it" in (await night.posted(anna, is_result)).text


@one_database
async def test_a_bar_ends_no_race_whether_the_setter_gives_it_or_gets_it(night, anna, boris, clara):
    await set_code(night, anna, mode="race")
    await night.miss(boris)
    await night.miss(clara)
    await night.moderate(anna, "bar", member=boris)
    assert "End the game" in labels((await night.guess(anna, SECRET)).original)
    await night.moderate(clara, "bar", member=anna)
    assert "4A0B" in private(await night.guess(clara, SECRET))


@one_database
@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"rounds": 2}, "Leave out `rounds`"),
        ({"rival": "easy"}, "Leave out `rival`"),
        ({"mode": "duel"}, "`my_code` works only with `mode:open`, `mode:race`."),
        ({"mode": "puzzle"}, "`my_code` works only with"),
        ({"length": 6, "symbols": 4}, "Raise `symbols`"),
    ],
)
async def test_wrong_options_are_refused_before_the_form(night, anna, options, why):
    assert why in private(await ask(night, anna, **options))


@one_database
async def test_so_are_an_opponent_a_dm_a_bar_and_a_taken_channel(live, night, anna, boris):
    assert "Leave out `opponent`" in private(await ask(night, anna, opponent=boris))
    assert "Nobody else can guess" in private(await ask(night, live.seat(guild=None)))
    assert (await ask(night, live.seat(group=True, guild=None))).modal
    form = await ask(night, boris)
    await night.moderate(anna, "bar", member=boris)
    assert "barred" in private(await ask(night, boris))
    assert "barred" in private(await night.discord.submit(form, SECRET))
    await night.slash(anna, "newgame")
    assert "already running" in private(await ask(night, anna))


@one_database
async def test_a_refused_secret_is_private_and_is_tried_again_with_the_same_options(night, anna):
    form = await ask(night, anna, mode="race", preset="words", length=4, tries=7, minutes=9)
    for typed, why in ("cards", "5 instead of 4"), ("book", "O is repeated"), ("aeio", "not in my"):
        refusal = await night.discord.submit(form, typed)
        assert why in private(refusal) and not games_in(night, anna)
        form = await night.click(anna, refusal.original, "Set secret")
    await night.discord.submit(form, "cats")
    await night.posted(anna, "Code by **Anna**")
    game = stored_game(night.database_url, anna)
    assert (game["mode"], game["secrets"], game["limits"]) == ("race", ["CATS"], [7, 9, 1])


@one_database
async def test_a_false_friend_is_asked_about_and_its_yes_works_once(night, anna):
    anna, said = replace(anna, locale="de"), catalogue("de").gettext
    longest = {"length": 6, "symbols": 8, "repeats": False, "tries": 100, "minutes": 1440}
    form = await ask(night, anna, mode="race", preset="mastermind", rounds=1, **longest)
    question = await night.discord.submit(form, "rgbopw")
    assert "🟡 Gelb (Y)" in private(question) and not games_in(night, anna)
    assert (await night.click(anna, question.original, said("No, change it"))).modal
    await night.click(anna, question.original, said("Yes, use it"))
    await night.posted(anna, "Code by **Anna**")
    assert stored_game(night.database_url, anna)["secrets"] == ["RGBOPW"]
    assert not holds(night.discord.seen_by(anna), "RGBOPW")


async def test_a_channel_that_is_taken_meanwhile_leads_to_a_thread_and_a_new_form(
    night, anna, boris
):
    form = await ask(night, anna, mode="race", tries=5)
    await night.slash(boris, "newgame")
    taken = await night.discord.submit(form, SECRET)
    assert "already running" in private(taken) and not holds(taken.messages, SECRET)
    form = await night.click(anna, taken.original, THREAD)
    refusal = (await night.discord.submit(form, "1123")).original
    assert form.boxes == [""] and not night.discord.threads_of(anna)

    await night.fill_in(anna, refusal, "Set secret", NEXT_SECRET)
    (thread,) = night.discord.threads_of(anna)
    tracker = await night.posted(thread.seat(anna), "Code by **Anna**")
    assert "5 tries each" in tracker.text and not holds([tracker], NEXT_SECRET)
    again = await night.click(anna, (await ask(night, anna)).original, THREAD)
    assert "You have a side game" in private(again)
    assert "4A0B" in private(await night.guess(thread.seat(boris), NEXT_SECRET))


@one_database
async def test_play_again_has_whoever_pressed_it_set_a_new_code(night, anna, boris, clara):
    await set_code(night, anna, mode="race")
    ending = await night.play_round({boris: 2, clara: 3})
    form = await night.click(boris, ending, "Play again")
    assert form.boxes == [""] and len(games_in(night, anna)) == 1
    tracker = (await night.discord.submit(form, NEXT_SECRET)).original
    assert "Code by **Boris**" in tracker.text and tracker.text.count("Boris") == 1
    assert all("not started yet" in line(tracker.text, name) for name in ("Anna", "Clara"))
    assert "your place is kept" in private(await night.click(clara, ending, "Play again"))
    await night.guess(clara, SECRET, NEXT_SECRET)
    assert "**Anna** comes first" in (await night.finish(anna)).text

    await night.slash(anna, "newgame")
    taken = (await night.click(clara, ending, "Play again")).original
    await night.fill_in(clara, taken, THREAD, "4567")
    there = night.discord.threads_of(clara)[0].seat(clara)
    await night.posted(there, "Code by **Clara**")
    assert night.secret(there) == "4567"


@one_database
async def test_a_form_and_its_game_outlive_restarts(own):
    await own.start()
    anna, boris = Seat(1, name="Anna"), Seat(2, name="Boris")
    form = await ask(own, anna, tries=7)
    await own.kill()
    await own.start()
    assert "7 tries left" in (await own.discord.submit(form, SECRET)).public_text
    await own.kill()
    await own.start()
    assert "You set this code" in private(await own.guess(anna, SECRET))
    assert "**Anna** set it" in (await own.guess(boris, *misses(SECRET, 1), SECRET)).public_text


@one_database
async def test_hints_and_reviews_allow_for_a_word_that_the_bot_would_never_draw(night, anna, boris):
    word = "CARDS"
    assert word not in dictionary.secrets(5)
    await set_code(night, anna, word, preset="words")
    fitting, code = sorted(dictionary.words(5)), "HOUSE"
    while len(fitting := [w for w in fitting if score(w, code) == score(word, code)]) > 1:
        await night.guess(boris, code)
        assert "Hint for guess" in (await night.slash(boris, "hint")).public_text
        hint = (await night.slash(boris, "hint", level="guess")).public_text
        assert f"{len(fitting)} words in my dictionary still fit" in hint
        code = next(other for other in fitting if other != word)
    await night.guess(boris, code)

    for level in "nudge", "guess":
        question = await night.slash(boris, "hint", level=level)
        assert "could show the secret" in private(question)
    assert f"`{word}`" in (await night.click(boris, question.original, "Yes")).public_text
    await night.guess(boris, word)
    review = (await night.slash(boris, "review")).original
    assert f"from {len(dictionary.words(5))} at the start" in review.text
    assert codes((await night.click(boris, review, "Computer")).original)[-1] == word
