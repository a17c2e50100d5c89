"""Whatever players do, once things settle no message says anything false about the game."""

import asyncio
import re
from contextlib import suppress
from random import Random

import pytest

from bot.core.modes import MODES
from bot.store.codec import PLAYER
from tests.games.table import BALLS
from tests.playing import countdowns, stored_game
from tests.wire import Message, Seat

from .night import MINUTE, Night, labels

GAMES = [
    {"mode": "open"},
    {"mode": "open", "minutes": 8},
    {"mode": "race"},
    {"mode": "race", "rounds": 3},
    {"mode": "puzzle", "rounds": 2},
    {"mode": "duel"},
    {"mode": "duel", "minutes": 30},
    {"mode": "duel", "rival": "easy"},
    {"mode": "teams"},
    {"mode": "teams", "minutes": 6},
    {"mode": "open", "my_code": True},
    {"mode": "race", "my_code": True},
]
STEPS = 60
PAUSES = 20, 50, 100, 130, 4 * MINUTE
SYMBOLS = {"classic": "0123456789", "colors": "RYGB"}
OUTLIVE_THEIR_STAGE = "again", "review"
# What a player would hardly press, or what would end most games before they had begun.
SELDOM = "decline", "call_off", "leave", "give_up", "again", "review", "watch"
NOW_ON_TURN = re.compile(r"\*\*(\w+)\*\* (?:to guess|ha(?:s|ve) one guess)")
NAMES_A_TURN = re.compile(NOW_ON_TURN.pattern + r"|Turn \d+[^:]*: \*\*(\w+)\*\*")


def action(control: dict) -> str:
    return control["custom_id"].partition(":")[0]


class Room:
    """Three people who play one kind of game in a channel, again and again."""

    def __init__(self, night: Night, people: list[Seat], options: dict, random: Random) -> None:
        self.night, self.discord, self.people = night, night.discord, people
        self.options, self.random = options, random
        self.log: list[str] = []
        self.stages: set[tuple] = set()
        self._stage_of: dict[int, tuple] = {}  # in which each message was first seen

    @property
    def game(self) -> dict:
        return stored_game(self.night.database_url, self.people[0])

    async def start(self) -> None:
        reply = await self.night.slash(self.people[0], "newgame", **self.options)
        if reply.modal:
            await self.discord.submit(reply, self._any_code())

    async def step(self) -> None:
        game, roll = self.game, self.random.random()
        seat = self.random.choice(self.people[: self.random.choice((2, 3))])
        if game["ending"]:
            await self.start()
        elif roll < 0.2:
            await self._command(seat, "guess", code=self._code(seat))
        elif roll < 0.32:
            await self._command(seat, self.random.choice(["board", "board", "hint", "giveup"]))
        else:
            await self._press(seat)

    async def _command(self, seat: Seat, command: str, **options: str) -> None:
        self.log.append(f"{seat.name}: /{command}")
        await self.night.slash(seat, command, **options)

    async def _press(self, seat: Seat) -> None:
        """Press a button on one of the lowest messages, and see a form or keypad through."""
        shown = [m for m in self.discord.seen_by(seat) if m.controls]
        public = [m for m in shown if not m.ephemeral]
        message = self.random.choice([*shown[-3:], *public[-2:], *public[-1:] * 3])
        buttons = [control for control in message.controls if control["type"] == 2]
        weights = [0.1 if action(button) in SELDOM else 1 for button in buttons]
        if not buttons or (button := self.random.choices(buttons, weights)[0]).get("disabled"):
            return
        self.log.append(f"{seat.name}: [{button['label']}]")
        reply = await self.discord.click(seat, message, button["custom_id"])
        if reply.modal:
            await self.discord.submit(reply, self._code(seat))
        elif any(action(control) == "send" for control in reply.original.controls):
            for key in (*map(BALLS.get, self._code(seat)), "Send"):
                if "Send" in labels(reply.original):  # unless a clock has just run out
                    await self.discord.click(seat, reply.original, key)

    def _code(self, seat: Seat) -> str:
        """The answer now and then, and in a race often, so that others are kept waiting."""
        symbols, mode = SYMBOLS[self.options["preset"]], self.options["mode"]
        if self.random.random() < (0.5 if mode in ("race", "puzzle") else 0.1):
            return self.night.secret(seat, round=0) or symbols[:4]
        return self._any_code()

    def _any_code(self) -> str:
        return "".join(self.random.sample(SYMBOLS[self.options["preset"]], 4))

    def falsehoods(self) -> list[str]:
        game = self.game
        stage, on_turn = _stage(game), _on_turn(game)
        public, found = self.discord.visible(self.people[0]), []
        for message in public:
            is_past = game["ending"] or self._stage_of.get(message.id, stage) != stage
            if is_past and _is_live(message):
                found.append(f"A past stage lives on:\n{message.text}")
            if any(moment < self.discord.now - 1 for moment in countdowns(message)):
                found.append(f"Its time has run out:\n{message.text}")
            if "Still there?" in message.text and not _is_anyone_warned(game):
                found.append(f"It has been answered:\n{message.text}")
            hint = re.search(r"Hint for guess (\d+)", message.text)
            if hint and int(hint[1]) != len(game["moves"]) + 1:
                found.append(f"Its guess has been made:\n{message.text}")
        boards = [m for m in public if _is_live(m) and m.embeds and "Hint for" not in m.text]
        if not game["ending"] and len(boards) != 1:
            found.append(f"There are {len(boards)} live boards.")
        if on_turn and not NOW_ON_TURN.search(public[-1].text):
            found.append(f"The turn is not at the foot of the channel:\n{public[-1].text}")
        for seat in self.people:
            texts = [message.text for message in self.discord.seen_by(seat)]
            claims = [name for text in texts for name in NOW_ON_TURN.findall(text)]
            lowest = [a or b for text in texts for a, b in NAMES_A_TURN.findall(text)][-1:]
            if on_turn and (claims != [on_turn] or lowest != [on_turn]):
                found.append(f"{seat.name} reads {claims} and last {lowest}, not {on_turn}.")
            calls = sum(bool(re.search(r"It is your (team's )?turn", text)) for text in texts)
            if calls > bool(on_turn) or (claims and not on_turn):
                found.append(f"{seat.name} is told of a turn that has passed.")
        return [f"{self.options}, after {self.log[-6:]}: {one}" for one in found]

    def note_stage(self) -> None:
        stage = _stage(self.game)
        self.stages.add(stage[1:])
        for message in self.discord.visible(self.people[0]):
            self._stage_of.setdefault(message.id, stage)


def _stage(game: dict) -> tuple:
    takes_turns = _on_turn(game) and not game["rival"]
    return game["times"][0], game["round"], game["phase"], takes_turns and len(game["moves"])


def _on_turn(game: dict) -> str | None:
    if game["phase"] != "playing" or game["mode"] not in ("duel", "teams"):
        return None
    side = len(game["moves"]) % 2
    return ("Bulls", "Cows")[side] if game["mode"] == "teams" else game["players"][side][1]


def _is_anyone_warned(game: dict) -> bool:
    return any(player[PLAYER.index("presence")] == "warned" for player in game["players"])


def _is_live(message: Message) -> bool:
    buttons = (action(control) not in OUTLIVE_THEIR_STAGE for control in message.controls)
    return any(buttons) or bool(countdowns(message))


async def settle(night: Night, rooms: list[Room]) -> None:
    for room in rooms:
        await night.caught_up(room.people[0])
    for room in rooms:
        with suppress(TimeoutError):
            await night.discord.until(lambda room=room: not room.falsehoods())
        assert not room.falsehoods()
        room.note_stage()


@pytest.mark.parametrize(
    ("database_kind", "preset", "seed"), [("sqlite", "classic", 1), ("postgresql", "colors", 2)]
)
async def test_in_seeded_play_of_every_mode(live, night, preset, seed):
    assert {options["mode"] for options in GAMES} == set(MODES) - {"daily"}  # which is private
    rooms = []
    for channel, options in enumerate(GAMES, 1):
        names = enumerate(("Anna", "Boris", "Clara"), 10 * channel)
        people = [live.seat(n, name=name, channel=channel) for n, name in names]
        rooms.append(
            Room(night, people, options | {"preset": preset}, Random(100 * seed + channel))
        )
        await rooms[-1].start()
    clock = Random(seed)
    for step in range(STEPS):
        await asyncio.gather(*(room.step() for room in rooms))
        await settle(night, rooms)
        if step % 6 == 5:
            night.advance(clock.choice(PAUSES))
            await settle(night, rooms)

    seen = set().union(*(room.stages for room in rooms))
    assert {phase for _round, phase, _turn in seen} >= {"challenge", "setting", "break", "over"}
    assert any(turn and turn > 1 for _round, _phase, turn in seen)
