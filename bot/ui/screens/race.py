"""A race: the public field, a racer's private board, and the podium."""

from discord import ButtonStyle

from bot.core.board import Board
from bot.core.game import Ending, Phase, Presence
from bot.core.standings import Standing
from bot.core.waiting import WARNING

from ..custom_id import CustomId
from ..language import _, ngettext
from . import controls, racers, words
from .codes import LOOKS
from .screen import Accent, Button, Screen, lines, paragraphs


def race_screen(board: Board, rows: str) -> Screen:
    rules = board.rules
    title = "🏁 " + _("Race")
    if rules.rounds > 1:
        title = "🏁 " + _("Match, round {round} of {rounds}").format(
            round=board.round, rounds=rules.rounds
        )
    if board.phase is not Phase.PLAYING:
        return _result(board, title, rows)
    me = next((s for s in board.standings if s.player.id == board.viewer), None)
    if me:
        return _own_board(board, title, me, rows)
    intro = lines(
        _("Same code for all, on private boards. Fewest guesses wins. Press **Guess** to join."),
        words.rival_note(board),
    )
    tries = ngettext("{n} try each", "{n} tries each", rules.tries).format(n=rules.tries)
    limits = lines(
        LOOKS[rules.space.kind].wording(rules.space).description, _with_time(tries, board)
    )
    buttons = [*controls.buttons(board), *_show_results(board), *controls.leave_or_rejoin(board)]
    screen = Screen(title, paragraphs(intro, limits), Accent.LIVE, [buttons])
    return racers.with_progress(screen, board)


def warning(until: float) -> str:
    # The message outlives its countdown, so the time has a line that reads well in the past too.
    text = _(
        "Still there? Guess or press **Still thinking**, or play may end with your code "
        "unsolved.\nDeadline to answer: {when}"
    )
    return text.format(when=words.when(until))


def leaving_screen(game: int) -> Screen:
    text = _("Leaving now ends the match, and you rank last. That cannot be undone.")
    yes = Button(_("Yes, leave the match"), CustomId("leave", game, 0, "sure"), ButtonStyle.danger)
    return Screen(None, text, Accent.LIVE, [[yes, controls.back_to_board(game)]])


def _with_time(tries: str, board: Board) -> str:
    if board.results_at is None:
        return f"{tries} · {words.ends(board.deadline)}"
    return paragraphs(tries, _results_time(board))


def _results_time(board: Board) -> str:
    end = board.results_at or board.deadline
    if board.last_call:
        text = _("⏳ Last call! The results come {when}, unless someone joins.")
    elif board.results_at is None and not board.rules.waits_to_end:
        text = _("The code and the podium come when everyone is done, at the latest {when}.")
    elif end >= board.deadline:
        text = _("The results come {when}. Anyone can join until then.")
    elif board.awaited:
        text = _("The results come {when}, unless someone plays on.")
    else:
        text = _("The results come {when}, unless someone joins.")
    return text.format(when=words.when(end))


def _show_results(board: Board) -> list[Button]:
    offered = board.results_at and not (board.awaited or board.last_call)
    return [controls.button(board, _("Show results"), "results")] if offered else []


def _own_board(board: Board, title: str, me: Standing, rows: str) -> Screen:
    rules, player = board.rules, me.player
    results = _show_results(board) if player.id == board.players[0].id else []
    if done := racers.how_done(board, me):
        status = lines(f"**{done}**", _results_time(board))
        accent = Accent.WON if me.solved and not player.left else Accent.LOST
        all_played = board.round == rules.rounds and not player.left
        buttons = results if all_played else [*results, *controls.leave_or_rejoin(board)]
    else:
        rows = rows or _("Press **Guess**. Only you can see this board.")
        status, accent = words.tries_left(rules.tries - me.guesses), Accent.LIVE
        if player.presence is Presence.AWAY:
            back = _("The others no longer wait for you. Guess or press **Still thinking** now.")
            status = paragraphs(_with_time(status, board), back)
            buttons = [*controls.warned_buttons(board), *results]
        elif player.presence is Presence.WARNED and player.since + WARNING < board.deadline:
            status = lines(status, warning(player.since + WARNING))
            buttons = controls.warned_buttons(board)
        else:
            status = _with_time(status, board)
            buttons = [*controls.buttons(board), *results, *controls.leave_or_rejoin(board)]
    late = _("You made no guess in round 1, so you play unrated.") if me.late else None
    text = paragraphs(
        lines(LOOKS[rules.space.kind].wording(rules.space).description, late), rows, status
    )
    return Screen(
        title, text, accent, [buttons], LOOKS[rules.space.kind].wording(rules.space).legend
    )


def _result(board: Board, title: str, rows: str) -> Screen:
    rules, buttons, footer = board.rules, controls.buttons(board), None
    if board.phase is Phase.BREAK:
        verdict = _("The next round starts {when}, or as soon as everyone is ready.")
        verdict, accent = verdict.format(when=words.when(board.deadline)), Accent.LIVE
        buttons += controls.leave_or_rejoin(board)
    else:
        verdict, accent = _verdict(board), words.ending_accent(board)
        if rules.rounds > 1:
            title = "🏁 " + _("Match over")
    if rules.rounds > 1:
        footer = _("Lowest total of guesses wins. An unsolved or missed round counts as {n}.")
        footer = footer.format(n=rules.tries + 1)
    told = [verdict, LOOKS[rules.space.kind].secret_was(board.secrets[0])]
    outage = _("Time ran out while I was offline, so this game changes nobody's rating.")
    if not board.ending:
        told.reverse()
    text = paragraphs(rows, lines(*told, outage if board.interrupted else None))
    return racers.with_places(Screen(title, text, accent, [buttons], footer), board)


def _verdict(board: Board) -> str:
    reason = None
    if board.ending is Ending.STOPPED:
        return _("A moderator stopped the game. It counts for nobody.")
    if board.ending is Ending.TIME_UP:
        reason = _("Time is up.")
    elif board.ending is Ending.ABANDONED:
        reason = _("Nobody guessed, so play is over.")
    if len(board.winners) > 1:
        n = len(board.winners)
        text = ngettext("🎉 {n} player shares first place!", "🎉 {n} players share first place!", n)
        return lines(reason, text.format(n=n))
    if board.winners:
        return lines(reason, words.wins(board.winners[0]))
    return (
        reason if board.ending is Ending.ABANDONED and reason else lines(reason, _("Nobody wins."))
    )
