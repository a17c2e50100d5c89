"""A duel, from the challenge to the verdict."""

from collections.abc import Sequence
from typing import ClassVar

from discord import ButtonStyle

from bot.core.feats import feat_of
from bot.core.game import Ending, Phase, Player
from bot.core.modes import duel
from bot.core.modes.duel import DuelBoard
from bot.core.refusal import Refusal
from bot.service.games.messages import Posted

from ..boards import controls, feats, rows, times, turns
from ..codes import LOOKS, Rows
from ..kit import phrases
from ..kit.language import N_, _
from ..kit.screen import Accent, Button, CustomId, Screen, lines, paragraphs
from .base import Guide, mentioning
from .turns import Call, TurnEmbeds


class DuelEmbeds(TurnEmbeds[DuelBoard]):
    button = "⚔️", N_("Duel")
    guide = Guide(
        "duels",
        N_("Duels"),
        N_(
            "`/newgame mode:duel` is a challenge that anyone may accept. Add an `opponent` to "
            "challenge one member. Each of you sets a secret, then you take turns at the other's. "
            "The second player always gets a last turn to draw level.\n\n"
            "I mention you when half of your time is gone. With more `minutes`, up to a day, I "
            "mention you at each turn. After the first guess, running out of time or /giveup "
            "loses.\n\n"
            "With `rival` instead, the computer cracks your code from clues alone."
        ),
    )
    choice = N_("duel: two players crack each other's code")
    this_game = N_("The duel")
    onlooker = N_("Only the two duellists can do that. You can follow along with /board.")
    your_turn = N_("It is your turn.")
    half_time = N_("It is your turn, and half of your time is gone.")
    sentences: ClassVar = {
        duel.OneOpponentNeeded: N_(
            "A duel has one opponent: pick a member as `opponent` or the computer as `rival`, "
            "not both."
        ),
        duel.NobodyToChallenge: N_("Nobody else can play here. To duel the computer, use `rival`."),
        duel.OwnChallenge: N_(
            "This is your own challenge. It is waiting for someone else to accept."
        ),
        duel.OpenChallenge: N_(
            "This challenge is waiting for someone to accept it. "
            "Only the challenger can withdraw it."
        ),
        duel.OpponentGone: N_("Your opponent has left. Challenge someone else with /newgame."),
        duel.NotChallenged: N_("Only the person you challenged can accept."),
        duel.AlreadyAccepted: N_("This challenge was already accepted. /board shows the duel."),
        duel.SecretAlreadySet: N_("Your secret is already set."),
        duel.NotBegun: N_("The duel has not begun: it must be accepted, and both secrets set."),
        duel.NotYourTurn: N_("That was not your turn. A new board comes below when it is."),
    }
    forms: ClassVar = {"secret": ("secret_form", N_("Your secret code"))}

    def title(self, board: DuelBoard) -> str:
        return "⚔️ " + _("Duel")

    def draw(self, board: DuelBoard, shown: Rows, earlier: str | None) -> Screen:
        begun = board.phase is Phase.PLAYING or board.rows or board.winners
        sides = lines(earlier, paragraphs(*(self._side(board, s, shown) for s in (0, 1) if begun)))
        buttons = [_buttons(board)]
        if board.phase is Phase.OVER:
            accent, footer = turns.ending_accent(board), feats.rating_note(board)
            feat = _feat(board, board.players[0]) if board.rules.rival else None
            headline = lines(_verdict(board), feat)
            return Screen(headline, sides or _who(board), accent, buttons, footer)
        if board.phase is Phase.PLAYING:
            codes, legend = rows.codes_and_legend(board)
            text = paragraphs(sides, lines(codes, _turn(board)))
            return Screen("", text, Accent.LIVE, buttons, legend if shown else None)
        return Screen("", paragraphs(*_preparing(board)), Accent.LIVE, buttons)

    def how_to_end(self, board: DuelBoard) -> str:
        return _("Either duellist, or a moderator, can end it with /giveup.")

    def try_again(self, board: DuelBoard, typed: str) -> Button:
        setting = board.phase is Phase.SETTING
        return _secret_button(board.game) if setting else super().try_again(board, typed)

    def _side(self, board: DuelBoard, seat: int, shown: Rows) -> str:
        """One duellist's guesses and, at the end, the code that they were after."""
        player, target = board.players[seat], board.secrets[1 - seat] if board.secrets else ""
        head = " · ".join(filter(None, (f"**{phrases.name(player)}**", phrases.rating(player))))
        feat = None if board.rules.rival else _feat(board, player)  # here it is plain whose it is
        return lines(head, turns.guesses(board, seat, shown, target), feat)

    def reply(self, board: DuelBoard, person: int, action: str) -> Screen:
        if action != "secret_form":
            return self.screen(board)
        if board.phase is Phase.PLAYING:
            return Screen(_("🔒 Your secret is set. The duel begins in the channel."))
        waiting = _("🔒 Your secret is set. The duel begins once your opponent's is set too.")
        return Screen(lines(waiting, times.runs_out(board)))

    def call(self, board: DuelBoard) -> Call | None:
        awaited, challenger = [player.id for player in board.awaited], board.players[0]
        if board.phase is Phase.CHALLENGE and not board.quiet:
            return awaited, _challenged(board)
        if board.phase is Phase.SETTING and not board.rules.rival and challenger.id in awaited:
            text = _("Your challenge was accepted by **{name}**.")
            return [challenger.id], text.format(name=phrases.name(board.players[1]))
        return super().call(board)

    def reminder(self, board: DuelBoard, players: Sequence[int], at: float) -> Screen:
        if board.phase is Phase.PLAYING:
            return super().reminder(board, players, at)
        text = _challenged(board) if board.phase is Phase.CHALLENGE else _ask_for_secret(board)
        return mentioning(Screen(None, buttons=[_buttons(board)]), players, text)

    def shrunk(self, board: DuelBoard, old: Posted) -> Screen:
        if old.stage.phase is Phase.CHALLENGE:
            return Screen(lines(_who(board), phrases.continued()))
        return super().shrunk(board, old)

    def refusal(self, refusal: Refusal, board: DuelBoard) -> Screen | None:
        if not isinstance(refusal, duel.SecretFirst):
            return None
        text = lines(_(self.sentences[duel.NotBegun]), _ask_for_secret(board))
        return Screen(text, buttons=[[_secret_button(board.game)]])


EMBEDS = DuelEmbeds()


def _buttons(board: DuelBoard) -> list[Button]:
    if board.phase is Phase.CHALLENGE:
        accept = controls.button(board, _("Accept"), "accept", ButtonStyle.success)
        no = _("Decline") if board.awaited else _("Withdraw")
        return [accept, controls.button(board, no, "decline")]
    if board.phase is Phase.SETTING:
        return [_secret_button(board.game)]
    return controls.ended_buttons(board) if board.ending else controls.turn_buttons(board)


def _who(board: DuelBoard) -> str:
    """The sentence that says who challenged whom."""
    first, *second = map(phrases.name, board.players)
    if second:
        return _("**{first}** challenged **{second}**.").format(first=first, second=second[0])
    return _("**{name}** challenged the channel.").format(name=first)


def _challenged(board: DuelBoard) -> str:
    text = _("You are challenged to a duel by **{name}**.")
    return text.format(name=phrases.name(board.players[0]))


def _secret_button(game: int) -> Button:
    return Button(_("Set secret"), CustomId("secret", game, 1), ButtonStyle.primary)


def _ask_for_secret(board: DuelBoard) -> str:
    return _("Set your secret code.") + " " + times.runs_out(board)


def _preparing(board: DuelBoard) -> list[str | None]:
    rules = LOOKS[board.rules.space.kind].wording(board.rules.space).description
    if board.phase is Phase.CHALLENGE:
        lapse = times.limit(board, _("The challenge lapses {when}."))
        return [_challenge(board), rules, lines(turns.length(board), lapse)]
    ready = (f"{'⏳' if p in board.awaited else '🔒'} {phrases.name(p)}" for p in board.players)
    ask = _("Press **Set secret** to choose the code that your opponent must crack.")
    return [lines(ask, phrases.rival_note(board)), rules, lines(*ready), times.runs_out(board)]


def _challenge(board: DuelBoard) -> str:
    first, *second = map(phrases.name, board.players)
    if not second:
        return _(
            "**{name}** wants a duel, and anyone may accept! Each sets a secret code, "
            "and the first to crack the other's wins."
        ).format(name=first)
    text = _(
        "**{first}** challenges **{second}**! Each sets a secret code, "
        "and the first to crack the other's wins."
    )
    quiet = _("🔕 No mention this time: I sent one less than {minutes} minutes ago.")
    quiet = quiet.format(minutes=duel.MENTION_GAP // 60)
    return lines(text.format(first=first, second=second[0]), quiet if board.quiet else None)


def _turn(board: DuelBoard) -> str:
    name = phrases.name(board.awaited[0])
    return turns.whose_turn(
        board,
        name,
        _("**{name}** to guess").format(name=name),
        _("Cracked! **{name}** has one guess to draw level.").format(name=name),
        _("This server's limit ends the duel {when}."),
    )


def _verdict(board: DuelBoard) -> str:
    forfeits = [_forfeit(board, player) for player in board.players if player.forfeited]
    if barred := phrases.taken_out(board):
        forfeits = [barred]
    match board.ending:
        case Ending.CALLED_OFF | Ending.ABANDONED if forfeits:
            return lines(*forfeits, _("The duel never began, so it counts for nobody."))
        case Ending.INTERRUPTED:
            return _("Time ran out while I was offline, so the duel counts for nobody.")
        case Ending.CALLED_OFF if by := board.ended_by:
            withdrawn = by.id == board.players[0].id
            text = _("{name} withdrew the challenge.") if withdrawn else _("{name} declined.")
            return text.format(name=phrases.name(by))
        case Ending.CALLED_OFF:
            return _("The challenge was declined or withdrawn.")
        case Ending.ABANDONED:
            return _("The duel never began: time ran out. The channel is free.")
        case Ending.OVERTIME:
            return _("The duel reached this server's time limit, so it counts for nobody.")
        case Ending.STOPPED:
            return phrases.stopped(board)
    return turns.why_drawn(board) or lines(*forfeits, *map(phrases.wins, board.winners))


def _feat(board: DuelBoard, player: Player) -> str | None:
    """How an ended duel compares, if this player is its winner or has the better feat in a draw."""
    ahead = board.winners or board.players
    both = {one: feat for one in ahead if board.ending and (feat := feat_of(board, one))}
    return feats.line(board, player) if both and player == min(both, key=both.__getitem__) else None


def _forfeit(board: DuelBoard, loser: Player) -> str:
    timed_out = board.ending in (Ending.TIME_UP, Ending.ABANDONED)
    text = _("{name} ran out of time.") if timed_out else _("{name} gave up.")
    return text.format(name=phrases.name(loser))
