"""The hooks that core calls. An implementation takes only the arguments that it needs,
and may answer None to stay out. Unless a hook says otherwise, house rules are asked first, in the
order listed, and then joiners, combat and deployment.

Hooks are pure: no I/O, clock or randomness, and nothing that they are given is changed.
In the text that they give, `{a1}` or `{a}` stands for that seat's or side's name. Write verbs in
the singular: for a team, `{a} scores` reads "Ann and Cy's team scores".
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import pluggy

from warband_core.rules.interface.answers import (
    Explanation,
    InHand,
    ListReading,
    Mistake,
    Offer,
    Proposal,
    Refusal,
)
from warband_core.rules.interface.bots import Bot
from warband_core.rules.interface.events import Result
from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.interrupts import Question
from warband_core.rules.interface.manifest import Manifest
from warband_core.rules.interface.messages import Action, Event, Secret, Side, Value
from warband_core.rules.interface.rulebook import Gallery
from warband_core.rules.interface.scene import Scene
from warband_core.rules.interface.tournaments import PairingSystem, Tiebreak
from warband_core.rules.interface.view import View

PROJECT = "warband"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def manifest() -> Manifest | None:
    """The plugin's name, version, stages and types."""


@hookspec
def review_content(game: View) -> Sequence[Mistake] | None:
    """What is wrong in this plugin's table of the packs. Only `game.content` has meaning yet."""


@hookspec
def galleries(game: View) -> Sequence[Gallery] | None:
    """This plugin's content as cards, for its rules page. `game` has no seats and never begins.

    Without this hook, the page makes a plain card of each thing's fields.
    """


@hookspec(firstresult=True)
def check_setup(game: View) -> Refusal | None:
    """Why a game with these seats, options and content could not be played."""


@hookspec
def waiting_for(game: View) -> Sequence[str] | None:
    """The seats that this plugin waits for, from the public view.

    A plugin that leaves this out waits for every seat to which it makes an offer on that
    view. So a game whose offers come from a private hand needs this hook.
    """


@hookspec
def offers(game: View, seat: str) -> Sequence[Offer] | None:
    """What `seat` may do now, from its own view. Core drops what another plugin refuses."""


@hookspec
def hand(game: View, seat: str) -> Sequence[InHand] | None:
    """The choices that keep their place among `seat`'s offers, and why any cannot be taken now.

    It is asked only for people, and only while the seat has offers. A choice with no offer is
    dimmed and shows its refusal, as is an offer with steps that another plugin refuses.
    """


@hookspec(firstresult=True)
def prompt(game: View, seat: str) -> str | None:
    """A sentence over `seat`'s offers on what is being decided. It is asked during a roll too."""


@hookspec
def preview(game: View, seat: str, action: Action) -> str | None:
    """A line on what a legal action would bring, shown while `seat` fills in its form."""


@hookspec(firstresult=True)
def check(
    game: View, seat: str, action: Action, has_narration: bool, has_reason: bool
) -> Refusal | None:
    """Why `seat` may not do this, from its own view.

    Stages are asked first, so a house rule sees only actions that they allow.
    """


@hookspec(firstresult=True)
def interrupt(game: View, seat: str, action: Action) -> str | None:
    """The seat to ask before `seat`'s checked action has any effect, knowing everything."""


@hookspec(firstresult=True)
def question(game: View) -> Question | None:
    """What this plugin asks about `game.interruption`, from any viewer's own view.

    Everybody reads the text, and the asked seat gets the answers. List their types in the
    manifest's `actions`. Only an `open_ended` answer needs a `check`.
    """


@hookspec(firstresult=True)
def proposal(game: View) -> Proposal | None:
    """What is open for the other side to agree to while play goes on, from the public view.

    Keep it in your state, and offer, check and decide its three actions like any others. A bot
    agrees if `appraise` finds it hardly worse off.
    """


@hookspec(firstresult=True)
def decide(game: View, seat: str, action: Action) -> Sequence[Event | Secret] | None:
    """The events that a checked action causes, knowing everything. House rules are asked first."""


@hookspec(firstresult=True)
def react(game: View, events: Sequence[Event]) -> Sequence[Event | Secret] | None:
    """Events that follow from `events`: those of this entry that the plugin has not yet seen.

    They include its own earlier answers, and `game` already holds them all. Nobody reacts to
    `Ended`: use `conclude`.
    """


@hookspec(firstresult=True)
def conclude(game: View, result: Result) -> Sequence[Event] | None:
    """The last events of a game that play is about to end with `result`, knowing everything.

    An `Ended` among them replaces the result. Each plugin is asked once, and nobody reacts.
    It is asked after a concession too, but not after a judge's ruling or an agreed ending.
    """


@hookspec(firstresult=True)
def evolve(state: Value, events: Sequence[Event]) -> Value | None:
    """The plugin's own state after a run of anybody's events. It never validates or rolls."""


@hookspec(firstresult=True)
def score(game: View) -> dict[Side, int] | None:
    """The score so far, for a game that is ended by ruling, agreement or concession."""


@hookspec(firstresult=True)
def describe(game: View, event: Event, before: Callable[[], View]) -> str | None:
    """A sentence for an event; "" for none.

    `game` is the view just after the event's entry, and `before()` gives the one just before it.
    """


@hookspec
def explain(game: View, result: Result) -> Explanation | None:
    """Why the game ended with `result`, and what its score counts. For each the first answer wins.

    Leave out `why` for a reason that is not this plugin's, such as a judge's ruling.
    """


@hookspec
def announce(game: View) -> Sequence[str] | None:
    """Sentences that the players should have in view while play goes on, such as a coming draw."""


@hookspec
def scene(game: View) -> Sequence[Scene] | None:
    """Pictures of the game as this view knows it: each a `Grid`, a `Plan` or, simplest, `Facts`.

    Pages mark what the last action changed by comparing them. On a phone, a grid of more than
    three columns is turned on its side.
    """


@hookspec(firstresult=True)
def read_list(
    game: View, data: Mapping[str, Any], lines: Sequence[str]
) -> Sequence[Mapping[str, Any]] | ListReading | Refusal | None:
    """The actions, as JSON, with which a seat musters the army list that it gave a tournament.

    `data` is a JSON or TOML document. A spreadsheet comes as `{"rows": [...]}`: each row's text
    by its column's heading in lower case, with its number in the sheet under `#`. A BattleScribe
    file comes as `{"roster": {...}}`, and text that is no table as `{}`. `lines` are those of a
    text or a spreadsheet. To read all of these, subclass `ListReader` and answer
    `Reader(game).read(data, lines)`.

    `game` has not begun, and core checks the actions in it. If no plugin has this hook, lists are
    plain text.
    """


@hookspec
def show_list(game: View, actions: Sequence[Action]) -> Face | None:
    """The army list that these actions muster: its totals as `numbers`, its entries as `parts`."""


@hookspec
def pairing_systems() -> Sequence[PairingSystem] | None:
    """Ways to pair a tournament's rounds. Every installed plugin is asked."""


@hookspec
def tiebreaks() -> Sequence[Tiebreak] | None:
    """Ways to rank players who are level on points. Every installed plugin is asked."""


@hookspec
def bots() -> Sequence[Bot] | None:
    """Players that can take a seat in any game. Every installed plugin is asked."""


@hookspec
def appraise(game: View, side: Side) -> float | None:
    """For bots that look ahead: how good this plugin's part of the game is for `side`. Summed.

    About 1 for a victory point or a felled enemy; the other side's answer is its negative.
    """


@hookspec
def guess(game: View, random: Random) -> Sequence[Event] | None:
    """For bots: events that could be this plugin's secrets which `game` has not seen.

    They are folded into that view, and nobody reacts. Take all chance from `random`.
    """


@hookspec
def traits(game: View, side: Side) -> Mapping[str, Sequence[str]] | None:
    """What `side` played a finished game with, by kind, for simulations to count wins by."""
