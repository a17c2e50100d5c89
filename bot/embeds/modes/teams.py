"""A game of teams, from the lobby to the verdict."""

from collections.abc import Sequence
from typing import ClassVar

from discord import ButtonStyle

from bot.core.game import Ending, Phase, Player
from bot.core.modes import teams
from bot.core.modes.open import voters, votes_needed
from bot.core.modes.teams import TeamBoard
from bot.core.modes.turns import SIDES, on_turn
from bot.core.refusal import Refusal

from ..boards import controls, rows, times, turns
from ..codes import LOOKS, Rows
from ..kit import phone, phrases
from ..kit.language import N_, _
from ..kit.screen import Accent, Button, CustomId, Screen, lines, paragraphs
from .base import Guide, mentioning
from .turns import Call, TurnEmbeds

_ICONS = "🐂", "🐄"
_TEAMS = N_("Bulls"), N_("Cows")
_JOIN = ("join_bulls", N_("Join Bulls")), ("join_cows", N_("Join Cows"))
_NAME_WIDTH = 12


class TeamEmbeds(TurnEmbeds[TeamBoard]):
    button = "👥", N_("Teams")
    guide = Guide(
        "teams",
        N_("Teams"),
        N_(
            "`/newgame mode:teams` is Bulls against Cows. Pick a side, and whoever opened the "
            "game presses **Start**. Latecomers join the smaller team.\n\n"
            "Each team has its own code to crack. Talk it over in the channel: on your team's "
            "turn, any of you may guess. The Cows always get a last turn to draw level.\n\n"
            "I mention a team when half of its time is gone. After the first guess, running out "
            "of time loses, and so does /giveup by more than half of a team. Ratings do not move."
        ),
    )
    choice = N_("teams: Bulls against Cows, taking turns")
    this_game = N_("The team game")
    onlooker = N_("You are not on a team. /board shows the game, and lets you join.")
    your_turn = N_("It is your team's turn.")
    half_time = N_("It is your team's turn, and half of its time is gone.")
    sentences: ClassVar = {
        teams.NobodyToTeamUp: N_(
            "Teams need other people, and nobody else can play here. "
            "Start one in a server or a group."
        ),
        teams.OnlyTheStarter: N_(
            "Only whoever opened this game, or a moderator, can start or cancel it. "
            "To leave your team, use /giveup."
        ),
        teams.AlreadyStarted: N_("This game has already begun. /board shows it."),
        teams.VoteCounted: N_(
            "Your vote is counted. More than half of your team must ask. Guess to withdraw it."
        ),
    }

    def title(self, board: TeamBoard) -> str:
        return "👥 " + _("Bulls against Cows")

    def draw(self, board: TeamBoard, shown: Rows, earlier: str | None) -> Screen:
        if board.phase is Phase.CHALLENGE:
            return _lobby(board)
        if board.ending and not board.rows:
            text, buttons = paragraphs(*(_roster(board, s) for s in SIDES)), _buttons(board)
            return Screen(_verdict(board), text, Accent.PLAIN, [buttons])
        sides = lines(earlier, paragraphs(*(_side(board, side, shown) for side in SIDES)))
        if board.ending:
            return Screen(_verdict(board), sides, turns.ending_accent(board), [_buttons(board)])
        codes, legend = rows.codes_and_legend(board)
        text = paragraphs(sides, lines(codes, _yours(board), _turn(board)))
        return Screen("", text, Accent.LIVE, [_buttons(board)], legend if shown else None)

    def how_to_end(self, board: TeamBoard) -> str:
        if board.phase is Phase.CHALLENGE:
            return _("You can join it. Whoever opened it, or a moderator, can cancel it.")
        return _("/giveup ends it if most of a team asks, or a moderator who is not playing.")

    def whose(self, board: TeamBoard, player: Player, width: int) -> str:
        side = board.sides[player.id]
        return f"{_ICONS[side]} {_name(side)}"

    def try_again(self, board: TeamBoard, typed: str) -> Button:
        """The **Guess** button with the team's name, which is news to a latecomer."""
        label = _("Guess for the {team}").format(team=_name(on_turn(board.rows)))
        return super().try_again(board, typed)._replace(label=label)

    def clue_screen(self, board: TeamBoard, note: str | None = None) -> Screen:
        guesser = board.rows[-1].player
        if guesser in board.latecomers and sum(m.player == guesser for m in board.rows) == 1:
            name, team = phrases.name(board.player(guesser), 16), _name(board.sides[guesser])
            joins = _("**{name}** has joined the **{team}**.").format(name=name, team=team)
            note = lines(note, joins)
        return super().clue_screen(board, note)

    def reply(self, board: TeamBoard, person: int, action: str) -> Screen:
        if action != "give_up" or board.ending:
            return self.screen(board)
        name = phrases.name(board.player(person), 16)
        team = board.deciders[board.sides.get(person, 0)]
        if board.phase is Phase.CHALLENGE or board.player(person) not in team:
            return self.screen(board, _("**{name}** has left the game.").format(name=name))
        text = _(
            "🏳️ **{name}** votes to give up: {votes} of the {needed} needed. Vote with /giveup."
        )
        votes, needed = len(voters(team)), votes_needed(team)
        return self.screen(board, text.format(name=name, votes=votes, needed=needed))

    def call(self, board: TeamBoard) -> Call | None:
        """At the start both teams, who may have joined minutes ago."""
        if board.phase is Phase.PLAYING and not board.rows:
            return [player.id for team in board.teams for player in team], _("The game has begun.")
        return super().call(board)

    def reminder(self, board: TeamBoard, players: Sequence[int], at: float) -> Screen:
        if board.phase is Phase.PLAYING:
            return super().reminder(board, players, at)
        text = _("Both teams have players. Press **Start**, or the lobby closes {when}.")
        start = Screen(None, buttons=[[_start_button(board)]])
        return mentioning(start, players, text.format(when=phrases.when(board.deadline)))

    def refusal(self, refusal: Refusal, board: TeamBoard) -> Screen | None:
        match refusal:
            case teams.NotStarted():
                text = _("This game has not begun, so that cost nothing. Pick a team meanwhile.")
                return Screen(text, buttons=[_join_buttons(board.game)])
            case teams.EmptyTeam(side):
                text = _("The **{team}** have nobody yet. Someone must join them, or change sides.")
                return Screen(text.format(team=_name(side)))
            case teams.TeamFull():
                text = _("That team is full: it takes {n} players. Join the other one.")
                return Screen(text.format(n=teams.MOST_MEMBERS))
            case teams.GameFull():
                text = _("There is no place left: a team takes {n} players. /board shows the game.")
                return Screen(text.format(n=teams.MOST_MEMBERS))
            case teams.AlreadyJoined(side):
                return Screen(lines(_plays_for(side), _("I will mention you when it begins.")))
            case teams.NoSwitching(side):
                text = _("Nobody can change sides once the game has begun.")
                return Screen(lines(_plays_for(side), text))
            case teams.OtherTeamsTurn():
                return _not_played(board)
            case teams.GuessHeld(code):
                return _not_played(board, code)
            case teams.Welcomed(code):
                return _not_played(board, code, _("Latecomers join the smaller team."))
        return None


EMBEDS = TeamEmbeds()


def _name(side: int) -> str:
    return _(_TEAMS[side])


def _plays_for(side: int) -> str:
    return _("You play for the **{team}**.").format(team=_name(side))


def _yours(board: TeamBoard) -> str | None:
    """The sentence that names the viewer's team, if they have one."""
    side = board.sides.get(board.viewer) if board.viewer else None
    return None if side is None else _plays_for(side)


def _join_buttons(game: int) -> list[Button]:
    return [
        Button(_(label), CustomId(action, game, 1), ButtonStyle.primary, icon)
        for (action, label), icon in zip(_JOIN, _ICONS, strict=True)
    ]


def _start_button(board: TeamBoard) -> Button:
    return controls.button(board, _("Start"), "start_teams", ButtonStyle.success)


def _buttons(board: TeamBoard) -> list[Button]:
    return controls.ended_buttons(board) if board.ending else controls.turn_buttons(board)


def _names(players: Sequence[Player], before: str = "", most_lines: int = 1) -> str:
    """As many of these players' names as fit into `most_lines` on a phone, but at least one."""
    names = [phrases.name(player, _NAME_WIDTH) for player in players]
    for count in range(len(names), 0, -1):
        more = f" +{len(names) - count}" if count < len(names) else ""
        text = before + ", ".join(names[:count]) + more
        if count == 1 or phone.height(text) <= most_lines:
            return text
    return ""


def _heading(side: int) -> str:
    return f"{_ICONS[side]} **{_name(side)}**"


def _roster(board: TeamBoard, side: int) -> str:
    """A team's line with every name, so that each member can find their own."""
    names = ", ".join(phrases.name(player, _NAME_WIDTH) for player in board.teams[side])
    return f"{_heading(side)} · {names or '—'}"


def _lobby(board: TeamBoard) -> Screen:
    name = phrases.name(board.starter, 16)
    if board.starter and board.starter.id not in board.sides:
        how = _("**{name}** presses **Start**, and joins the smaller team unless they pick one.")
    else:
        how = _("**{name}** presses **Start**.")
    text = paragraphs(
        lines(
            _("Pick a side! The teams take turns, and the first to crack its own code wins."),
            LOOKS[board.rules.space.kind].wording(board.rules.space).brief,
        ),
        lines(*(_roster(board, side) for side in SIDES)),
        lines(
            how.format(name=name),
            turns.length(board),
            times.limit(board, _("The lobby closes {when}.")),
        ),
    )
    cancel = controls.button(board, _("Cancel"), "call_off")
    return Screen(
        "", text, Accent.LIVE, [_join_buttons(board.game), [_start_button(board), cancel]]
    )


def _side(board: TeamBoard, side: int, shown: Rows) -> str:
    """One team's guesses, and who made them as far as there is room."""
    space, team = board.rules.space, board.teams[side]
    if not board.rows:
        return lines(_roster(board, side), _votes(board.deciders[side]))
    width = LOOKS[space.kind].name_width(space)
    names = {player.id: phrases.name(player, width) for player in board.players} if width else None
    return lines(
        _names(team, f"{_heading(side)} · ") or _heading(side),
        turns.guesses(board, side, shown, board.secrets[side] if board.secrets else "", names),
        None if board.ending else _votes(board.deciders[side]),
    )


def _votes(team: Sequence[Player]) -> str | None:
    if not (asked := voters(team)):
        return None
    text = _("🏳️ Votes to give up ({votes} of {needed}): {names}")
    return text.format(votes=len(asked), needed=votes_needed(team), names=_names(asked))


def _turn(board: TeamBoard) -> str:
    team = _name(on_turn(board.rows))
    turn = turns.whose_turn(
        board,
        team,
        _("**{team}** to guess").format(team=team),
        _("Cracked! The **{team}** have one guess to draw level.").format(team=team),
        _("This server's limit ends the game {when}."),
    )
    how = _("Any member may guess for their team. Latecomers press **Guess** to join.")
    return lines(turn, None if board.rows else how)


def _not_played(board: TeamBoard, code: str = "", welcome: str | None = None) -> Screen:
    """Where the viewer's team stands, and how to go on. A `code` stays at hand on a button."""
    ours, is_our_turn = board.rows_of(board.viewer), board.player(board.viewer) in board.awaited
    buttons = [controls.guess_button(board)] if is_our_turn else []
    if not is_our_turn:
        state = _("That was not your team's turn. A new board comes below when it is.")
    elif code and not welcome:
        state = _("A teammate guessed while you were thinking, so there is a new clue.")
    else:
        state = _turn(board)
    latest = lines(_("Your team's latest guess:"), rows.clue(board, ours[-1])) if ours else None
    kept = None
    if code:
        kept = _(
            "Your guess was not played, and cost nothing: {code}\n"
            "If you still want it, press **Play it** on your team's turn."
        ).format(code=LOOKS[board.rules.space.kind].code_in_text(code))
        play = CustomId("play", board.game, board.round, code)
        buttons.insert(0, Button(_("Play it"), play, ButtonStyle.success))
    text = paragraphs(lines(_yours(board), welcome, state), latest, kept)
    return Screen(text, buttons=[buttons], replaces=bool(code))


def _verdict(board: TeamBoard) -> str:
    match board.ending:
        case Ending.STOPPED:
            return phrases.stopped(board)
        case Ending.INTERRUPTED:
            return _("Time ran out while I was offline, so the game counts for nobody.")
        case Ending.OVERTIME:
            return _("The game reached this server's time limit, so it counts for nobody.")
    forfeit = phrases.taken_out(board) or _forfeit(board)
    if board.winner is not None:
        wins = _("🎉 The **{team}** win!").format(team=_name(board.winner))
        return lines(forfeit, wins, _names(board.winners))
    if forfeit:
        return lines(forfeit, _("Nobody had guessed, so the game counts for nobody."))
    if board.ending is Ending.CALLED_OFF:
        return _("{name} cancelled the game.").format(name=phrases.name(board.ended_by))
    return turns.why_drawn(board) or _("Nobody started the game. The channel is free.")


def _forfeit(board: TeamBoard) -> str | None:
    if (loser := next((player for player in board.players if player.forfeited), None)) is None:
        return None
    side = board.sides[loser.id]
    if board.ending in (Ending.TIME_UP, Ending.ABANDONED):
        text = _("The {team} ran out of time.")
    elif any(player.voted for player in board.players if board.sides[player.id] == side):
        text = _("The {team} gave up.")
    else:
        text = _("The {team} have nobody left.")
    return text.format(team=_name(side))
