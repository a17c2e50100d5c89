"""/help: one screen at a time, with a topic picker."""

from bot.core.codes import DEFAULT_PRESET, PRESETS, CodeSpace
from bot.core.scoring import score

from .codes import LOOKS
from .language import N_, _
from .screen import CustomId, Menu, Screen, heading, lines, paragraphs

TOPICS = {
    "basics": N_("How to play"),
    "codes": N_("Kinds of code"),
    "repeats": N_("Codes with repeats"),
    "races": N_("Races"),
    "matches": N_("Matches"),
    "duels": N_("Duels"),
    "coach": N_("Hints and reviews"),
    "daily": N_("Daily code and standings"),
    "server": N_("Running a server"),
}
_TEXTS = {
    "races": N_(
        "`/newgame mode:race` gives everyone the same code on a private board. Press **Guess** "
        "to join, at any time. Fewest guesses wins, so speed does not matter.\n\n"
        "A race waits 3 minutes for newcomers, or all its time if you set `minutes`. When "
        "everyone is done, the starter can press **Show results**.\n\n"
        "If others are done and you are silent for 2 minutes, I mention you. Guess or press "
        "**Still thinking** within a minute, and they keep waiting.\n\n"
        "Add `rival` to race the computer, even alone."
    ),
    "matches": N_(
        "Add `rounds` to a race for a match. The lowest total of guesses wins, and equal totals "
        "go to whoever took less time. `minutes` is the length of each round.\n\n"
        "I mention you when a round begins. **Next round** says that you are ready, and the break "
        "ends early once everyone is.\n\n"
        "/giveup forfeits a round. **Leave match** ranks you last, unless you rejoin. If you join "
        "after round 1, you play unrated."
    ),
    "duels": N_(
        "`/newgame mode:duel` is a challenge that anyone may accept. Add an `opponent` to "
        "challenge one member. Each of you sets a secret, then you take turns at the other's. "
        "The second player always gets a last turn to draw level.\n\n"
        "I mention you when half of your time is gone. After the first guess, running out of "
        "time or /giveup loses.\n\n"
        "With `rival` instead, the computer cracks your code from clues alone."
    ),
    "coach": N_(
        "/hint tells you how many codes are still possible and one thing that follows from the "
        "clues. Ask again for the next, or for a best guess. In a race it ranks you after those "
        "who solved without one, and you are rated as if you had not solved it.\n\n"
        "/review grades each guess of the last game, and explains the one most worth learning from."
    ),
    "daily": N_(
        "/daily is one code a day for the whole server, on your own private board: 10 tries, "
        "one attempt, no hints.\n\n"
        "/stats shows your record and /leaderboard the server's. Races and duels between people "
        "move your rating.\n\n"
        "/settings is for server managers. /privacy shows or erases your data."
    ),
    "server": N_(
        "`/settings daily_post:here` posts yesterday's results and a **Play** button every day. "
        "`max_minutes` limits how long one game can hold a channel.\n\n"
        "`/moderate stop` ends a game for nobody's record.\n"
        "`/moderate void` takes a result off the records.\n"
        "`/moderate bar` keeps a member from playing.\n"
        "`/moderate season` crowns a champion and starts the ratings afresh.\n\n"
        "When a channel is taken, /newgame offers a side game in a thread."
    ),
}


def help_screen(topic: str) -> Screen:
    if topic in _TEXTS:
        text = _(_TEXTS[topic])
    elif topic == "codes":
        text = _codes()
    elif topic == "repeats":
        text = _repeats()
    else:
        topic, text = "basics", _basics()
    picker = Menu(CustomId("help"), _("More topics"), tuple((k, _(v)) for k, v in TOPICS.items()))
    # All of it is plain content, for those who cannot see embeds and have come to ask why.
    return Screen(lines(heading(_(TOPICS[topic])), text), menu=picker)


def _basics() -> str:
    example = _(
        "If the code is {secret}, the guess {guess} gets **{clue}**: the 1 is in the right slot, "
        "and the 7 and the 8 are in wrong ones."
    )
    space = PRESETS[DEFAULT_PRESET]
    wording = LOOKS[space.kind].wording(space)
    crack = _("Crack the secret code: {code}. Every guess earns a clue:")
    return paragraphs(
        lines(crack.format(code=wording.description), wording.legend),
        lines(
            _example(example, space, "1807", "1783"),
            _("1A2B is short for that: A counts the bulls, and B the cows."),
        ),
        _(
            "/newgame starts a game\n/guess tries a code\n"
            "/board shows the game so far\n/giveup asks to end it"
        ),
        "-# "
        + _(
            "No board under my messages? In Discord's settings, under Chat, "
            "switch on embeds and link previews."
        ),
    )


def _repeats() -> str:
    example = _(
        "If the code is {secret}, the guess {guess} gets **{clue}**. Its first 1 is in the right "
        "slot. Its other two 1s make just one cow, because the code has only one more."
    )
    rule = _(
        "With `preset:digits`, with colours, or with `repeats:True`, a code may have a symbol "
        "more than once. Each slot then counts only once, right slots first."
    )
    return paragraphs(rule, _example(example, PRESETS["digits"], "1123", "0111"))


def _example(sentence: str, space: CodeSpace, secret: str, guess: str) -> str:
    look = LOOKS[space.kind]
    clue = look.headline(*score(space.read(secret), space.read(guess)))
    return sentence.format(secret=look.code(secret), guess=look.code(guess), clue=clue)


def _codes() -> str:
    presets = (f"`{name}` {LOOKS[s.kind].wording(s).description}" for name, s in PRESETS.items())
    return paragraphs(
        _("Pick a `preset` in /newgame, and change it with `length`, `symbols` or `repeats`."),
        lines(*presets),
        LOOKS["colours"].wording(PRESETS["colors"]).legend,
    )
