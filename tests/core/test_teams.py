"""The rules of teams, and the words for them."""

from dataclasses import replace
from random import Random

import pytest

from bot.core.game import Ending, NotPlaying, Person, Phase, Place, Repeated
from bot.core.modes import MODES, Act, make_rules, teams
from bot.core.modes.duel import DuelGame
from bot.core.modes.starting import limited
from bot.core.modes.teams import BULLS, COWS, MOST_MEMBERS
from bot.core.rules import Options
from bot.core.steps import mention_tried, without_person
from bot.embeds.kit import phone
from bot.embeds.modes import EMBEDS
from bot.embeds.refusals import refusal_screen
from bot.service.games.orders import Order
from bot.service.games.play import Refused
from tests.core import acting

from .acting import act, guess, settle

MODE = MODES["teams"]
ANA, BO, CY, DI, ED = map(Person, range(1, 6), ("Ana", "Bo", "Cy", "Di", "Ed"))
MOD = Person(9, "Mod", moderator=True)
CROWD = [Person(100 + n, f"{n:02}" + "W" * 30) for n in range(2 * MOST_MEMBERS)]
FOR_BULLS, FOR_COWS = SECRETS = "1234", "5678"
TURN = 180


def lobby(bulls=(), cows=(), secrets=SECRETS, **options):
    """Ana has opened it."""
    rules = make_rules(Options("teams", **options))
    game = acting.start(1, Place(1, 1, 1), rules, secrets, (ANA,), 0)
    for action, people in ("join_bulls", bulls), ("join_cows", cows):
        for person in people:
            game = act(game, action, person, 0)
    return game


def begun(bulls=(ANA,), cows=(BO,), **options):
    return act(lobby(bulls, cows, **options), "start_teams", ANA, 0)


def after(game, *guesses):
    for person, code in guesses:
        game = guess(game, person, code, 0)
    return game


def rosters(game):
    return [[player.name for player in team] for team in MODE.board(game, None).teams]


def shown(game):
    screen = EMBEDS["teams"].screen(MODE.board(game, None))
    return f"{screen.headline}\n{screen.text}"


def wins(game):
    return {result.player: result.won for result in MODE.results(game)}


def refused(kind, game, action, person, text="", by_button=False):
    """What the player reads, and the game as the service stores it."""
    attempt = Act(person, 0, text, by_button=by_button)
    with pytest.raises(kind) as refusal:
        MODE.actions[action].rule(game, attempt)
    kept = refusal.value.kept or game
    told = Refused(refusal.value, Order(action, text), MODE.board(kept, person.id), False)
    return refusal_screen(told).headline, kept


def erased(game, person):
    return without_person(MODE.walk_out(game, Act(person, 0)), person.id)


def test_sides_can_be_changed_in_the_lobby_only():
    game = act(lobby([ANA, BO, CY]), "join_cows", BO, 0)
    assert rosters(game) == [["Ana", "Cy"], ["Bo"]]
    assert "**Cows**" in refused(teams.AlreadyJoined, game, "join_cows", BO)[0]
    game = act(game, "start_teams", ANA, 0)
    assert "**Bulls**" in refused(teams.NoSwitching, game, "join_cows", CY)[0]


@pytest.mark.parametrize("presser", [ANA, MOD])
@pytest.mark.parametrize(
    ("bulls", "cows", "expected"),
    [
        ([BO], [], [["Bo"], ["Ana"]]),
        ([], [BO], [["Ana"], ["Bo"]]),
        ([BO], [CY], [["Ana", "Bo"], ["Cy"]]),
        ([BO], [ANA, CY], [["Bo"], ["Ana", "Cy"]]),
    ],
)
def test_a_starter_who_has_not_picked_joins_the_smaller_team(presser, bulls, cows, expected):
    assert rosters(act(lobby(bulls, cows), "start_teams", presser, 0)) == expected


@pytest.mark.parametrize(
    ("game", "empty"), [(lobby(), "Cows"), (lobby([ANA, BO]), "Cows"), (lobby([], [ANA]), "Bulls")]
)
def test_an_empty_team_is_named(game, empty):
    assert f"**{empty}** have nobody" in refused(teams.EmptyTeam, game, "start_teams", ANA)[0]


@pytest.mark.parametrize("action", ["start_teams", "call_off"])
def test_only_the_starter_or_a_moderator_starts_or_cancels_and_only_once(action):
    refused(teams.OnlyTheStarter, lobby([BO], [CY]), action, BO)
    refused(teams.AlreadyStarted, begun(), action, ANA)
    assert act(lobby([BO], [CY]), action, MOD, 0).phase is not Phase.CHALLENGE


def test_giving_up_in_the_lobby_is_leaving_and_the_starters_calls_it_off():
    game = act(lobby([BO], [CY]), "give_up", BO, 0)
    assert rosters(game) == [[], ["Cy"]]
    refused(NotPlaying, game, "give_up", BO)
    assert rosters(act(game, "join_cows", BO, 0)) == [[], ["Bo", "Cy"]]
    assert "Ana cancelled" in shown(off := act(game, "give_up", ANA, 0)) and not wins(off)
    played = after(act(game, "start_teams", ANA, 0), (ANA, FOR_BULLS), (CY, "0123"))
    assert wins(played) == {ANA.id: True, CY.id: False}
    assert MODE.board(played, None).player(BO.id) is None


def test_a_guess_in_the_lobby_joins_nobody():
    assert refused(teams.NotStarted, lobby(), "guess", BO, "0123")[1] == lobby()


def test_a_lobby_lasts_five_minutes_and_warns_a_starter_who_could_start():
    game = lobby([BO])
    assert MODE.reminders(game) == {ANA.id: 240} and not MODE.reminders(lobby([ANA, BO]))
    assert not settle(game, 299).ending
    assert "channel is free" in shown(closed := settle(game, 300)) and not wins(closed)


def test_an_erased_starter_hands_the_lobby_on():
    game = erased(lobby([ANA, BO], [CY]), ANA)
    assert "**Bo** presses **Start**" in shown(game)
    assert rosters(act(game, "start_teams", BO, 0)) == [["Bo"], ["Cy"]]
    assert "channel is free" in shown(erased(lobby(), ANA))


def test_teams_are_capped_and_the_starter_keeps_a_place():
    game = lobby(CROWD[:MOST_MEMBERS], CROWD[MOST_MEMBERS:-1])
    refused(teams.GameFull, game, "join_cows", BO)
    refused(teams.TeamFull, game, "join_bulls", ANA)
    game = act(game, "start_teams", ANA, 0)
    assert list(map(len, rosters(game))) == [MOST_MEMBERS] * 2
    for action in ("enter", "guess", "join_cows"):
        assert refused(teams.GameFull, game, action, BO, "0123")[1] == game


def test_long_names_leave_each_team_one_line_over_its_guesses():
    game = begun(CROWD[:MOST_MEMBERS], CROWD[MOST_MEMBERS:-1])
    assert all(person.name[:3] in shown(game) for person in CROWD[:-1])
    text = shown(after(game, (CROWD[0], "0123"))).splitlines()
    heads = [line for line in text if "** · " in line and line[0] in "🐂🐄"]
    assert list(map(phone.height, heads)) == [1, 1] and "+9" in heads[0]


def test_the_codes_differ_on_the_smallest_board():
    rules, random = make_rules(Options("teams", length=3, symbols=3)), Random(0)
    drawn = {MODE.draw_secrets(rules, random) for _ in range(500)}
    assert len(drawn) == 6 * 5 and all(first != second for first, second in drawn)


@pytest.mark.parametrize(
    ("bulls", "cows", "winners", "verdict"),
    [
        (FOR_BULLS, FOR_BULLS, {ANA.id, CY.id}, "**Bulls** win"),
        (FOR_COWS, FOR_COWS, {BO.id}, "**Cows** win"),
        (FOR_BULLS, FOR_COWS, set(), "both cracked it"),
        ("0123", "0123", set(), "out of tries"),
    ],
)
def test_the_cows_always_get_their_turn_and_nobody_is_rated(bulls, cows, winners, verdict):
    game = after(begun([ANA, CY], tries=1), (CY, bulls))
    assert not game.ending and ("draw level" in shown(game)) == (bulls == FOR_BULLS)
    game = after(game, (BO, cows))
    assert verdict in shown(game) and all(f"crack: `{code}`" in shown(game) for code in SECRETS)
    assert wins(game) == {person.id: person.id in winners for person in (ANA, BO, CY)}
    assert not any(result.solves or result.rank for result in MODE.results(game))


def test_only_a_teams_own_guess_is_a_repeat():
    game = after(begun([ANA, CY]), (ANA, "0123"), (BO, "9876"))
    with pytest.raises(Repeated):
        guess(game, CY, "0123", 0)
    assert len(guess(game, CY, "9876", 0).moves) == 3


@pytest.mark.parametrize("action", ["enter", "join_bulls", "join_cows"])
def test_a_latecomer_is_told_their_team_the_smaller_or_else_the_one_on_turn(action):
    text, game = refused(teams.Welcomed, after(begun(), (ANA, "0123")), action, CY)
    assert "for the **Cows**" in text and "Turn 1: **Cows**" in text
    text, game = refused(teams.Welcomed, game, action, DI)
    assert "**Bulls**" in text and "not your team's turn" in text
    assert rosters(game) == [["Ana", "Di"], ["Bo", "Cy"]] and game.deadline == TURN


def test_a_latecomer_is_on_the_record_only_if_they_guess():
    game = refused(teams.Welcomed, begun(), "enter", CY)[1]
    game = after(game, (ANA, "0123"), (DI, "0123"), (ED, FOR_BULLS), (BO, "9876"))
    assert rosters(game) == [["Ana", "Cy", "Ed"], ["Bo", "Di"]]
    assert wins(game) == {ANA.id: True, ED.id: True, BO.id: False, DI.id: False}


def test_a_form_from_an_earlier_turn_is_held_once_but_a_command_is_not():
    game = after(act(begun([ANA, CY]), "enter", CY, 0), (ANA, "1243"), (BO, "0123"))
    text, told = refused(teams.GuessHeld, game, "guess", CY, "9876", by_button=True)
    assert "(2A2B)" in text and "Ana" in text and told.moves == game.moves
    for fresh in (told, act(game, "tap", CY, 0)):
        assert len(teams.add_guess(fresh, Act(CY, 0, "9876", by_button=True)).moves) == 3
    assert len(guess(game, CY, "9876", 0).moves) == 3
    assert act(told, "tap", CY, 0) is told


@pytest.mark.parametrize("typed", ["1243", "12"])
def test_off_turn_a_repeat_or_a_slip_is_not_offered_for_later(typed):
    game = after(begun([ANA, CY]), (ANA, "1243"))
    assert "(2A2B)" in refused(teams.OtherTeamsTurn, game, "guess", CY, typed)[0]


def test_the_team_on_turn_is_reminded_once_whoever_joins():
    game = begun([ANA, CY], [BO, DI])
    assert MODE.reminders(game) == {ANA.id: TURN / 2, CY.id: TURN / 2}
    game = mention_tried(game, [ANA.id, CY.id], TURN / 2)
    game = refused(teams.Welcomed, game, "enter", ED)[1]
    assert not MODE.reminders(game)
    game = guess(game, ED, "0123", 100)
    assert MODE.reminders(game) == {BO.id: 100 + TURN / 2, DI.id: 100 + TURN / 2}
    assert MODE.reminders(guess(game, BO, "0123", 100)).keys() == {ANA.id, CY.id, ED.id}


def test_running_out_of_time_loses_once_somebody_has_guessed():
    unplayed = settle(begun(), TURN)
    assert "Bulls ran out of time" in shown(unplayed) and not wins(unplayed)
    game = settle(after(begun(), (ANA, "0123")), TURN)
    assert "Cows ran out of time" in shown(game) and wins(game) == {ANA.id: True, BO.id: False}


def test_nobody_loses_to_an_outage_or_to_the_servers_limit():
    game = after(begun(), (ANA, "0123"))
    assert settle(game, TURN - 1, back_at=TURN - 1).deadline == TURN + 59
    assert "offline" in shown(down := settle(game, 999, back_at=999)) and not wins(down)
    game = guess(limited(game, 5), BO, "0123", 170)
    assert "limit ends the game" in shown(game) and not MODE.reminders(game)
    assert "time limit" in shown(late := settle(game, 300)) and not wins(late)


def test_giving_up_takes_more_than_half_of_one_team_and_a_guess_withdraws_a_vote():
    game = after(begun([ANA, CY], [BO, DI]), (ANA, "0123"))
    game = act(act(game, "give_up", ANA, 0), "give_up", BO, 0)
    assert "(1 of 2): Ana" in shown(game) and "(1 of 2): Bo" in shown(game)
    refused(teams.VoteCounted, game, "give_up", ANA)
    game = act(after(game, (BO, "0123")), "give_up", DI, 0)
    assert not game.ending and "(1 of 2): Di" in shown(game)
    game = act(game, "give_up", CY, 0)
    assert "Bulls gave up" in shown(game)
    assert wins(game) == {ANA.id: False, CY.id: False, BO.id: True, DI.id: True}
    assert not wins(early := act(begun(), "give_up", BO, 0)) and "Cows gave up" in shown(early)


def test_a_moderator_stops_it_only_while_watching():
    game = after(begun(), (ANA, "0123"))
    refused(NotPlaying, game, "give_up", CY)
    assert (stopped := act(game, "give_up", MOD, 0)).ending is Ending.STOPPED and not wins(stopped)
    assert not act(after(game, (MOD, "0123")), "give_up", MOD, 0).ending


def test_a_team_plays_on_without_an_erased_member_until_it_has_none():
    game = erased(after(begun([ANA, CY]), (ANA, "0123"), (BO, "0123")), ANA)
    assert rosters(game) == [["Cy"], ["Bo"]] and "Former player" in shown(game)
    assert MODE.reminders(game).keys() == {CY.id}
    game = erased(game, CY)
    assert "Bulls have nobody left" in shown(game)
    assert wins(game) == {-1: False, -2: False, BO.id: True}


def test_a_leaver_can_turn_the_remaining_votes_into_a_majority():
    game = act(after(begun([ANA, CY]), (ANA, "0123")), "give_up", CY, 0)
    assert "Bulls gave up" in shown(erased(game, ANA))


def test_someone_barred_wins_nothing_and_can_only_come_back_to_their_own_team():
    game = MODE.walk_out(begun([ANA, CY, DI]), Act(CY, 0))
    assert not wins(after(game, (ANA, FOR_BULLS), (BO, "0123")))[CY.id]
    assert rosters(refused(teams.Welcomed, game, "join_cows", CY)[1])[BULLS] == ["Ana", "Cy", "Di"]


def test_leaving_and_coming_back_in_any_way_keeps_the_seats_few():
    game = lobby([ANA], [BO])
    for _ in range(5):
        game = erased(act(game, "join_cows", CY, 0), CY)
    assert game.size == 3
    for visitor in (Person(1000 + n, "V") for n in range(teams.MOST_SEATS - 3)):
        game = act(act(game, "join_cows", visitor, 0), "give_up", visitor, 0)
    refused(teams.GameFull, game, "join_cows", DI)
    assert rosters(act(game, "join_cows", CY, 0)) == [["Ana"], ["Bo", "Cy"]]


def test_the_last_turn_has_a_minute_even_at_the_servers_limit_and_stalling_in_it_loses():
    game = guess(replace(begun(), closes_at=100), ANA, FOR_BULLS, 99)
    assert not settle(game, 158).ending
    assert wins(settle(game, 159)) == {ANA.id: True, BO.id: False}


def test_someone_who_is_back_from_a_bar_gives_up_in_their_own_name():
    game = begun([ANA, CY])
    game = MODE.take_out(game, game.player(CY.id), Act(MOD, 0))
    game = after(game, (CY, "0123"), (BO, "0123"))
    game = act(act(game, "give_up", ANA, 0), "give_up", CY, 0)
    assert "Bulls gave up" in shown(game)


def test_each_side_shows_the_letters_that_it_has_ruled_out():
    game = begun(preset="words", secrets=("HOUSE", "PLANT"))
    game = after(game, (ANA, "BLANK"), (BO, "CHIRK"))
    common = {name: value for name, value in vars(game).items() if name != "seats"}
    duel = DuelGame(**common | {"rules": replace(game.rules, mode="duel")})
    for text in shown(game), EMBEDS["duel"].screen(MODES["duel"].board(duel, None)).text:
        order = ["BLANK", "Ruled out: A B K L N", "CHIRK", "Ruled out: C H I K R"]
        assert sorted(order, key=text.rindex) == order


def test_a_member_who_never_guessed_has_their_teams_board():
    game = after(begun([ANA], [BO, CY]), (ANA, FOR_BULLS), (BO, "0123"))
    assert CY.id in MODE.guessers(game) and MODE.secret_for(game, CY.id, 1) == SECRETS[COWS]
    board = MODE.board(game, None)
    assert board.rows_of(CY.id) == [game.moves[1]] and not board.rows_of(DI.id)
