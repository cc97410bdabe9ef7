"""Naming the categories, and giving a score in one."""

import re
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec import UNSET, UnsetType

from warband_core.decoding import convert, one_line
from warband_core.errors import Malformed, WrongMoment
from warband_core.rules.interface.messages import Value
from warband_core.tournament import actions as a
from warband_core.tournament.awards import POINTS, TOTAL
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.referee.scores import check_categories
from warband_core.tournament.setup import LONGEST_CATEGORY, Categories, Category, CategoryId, Weight
from warband_core.tournament.state import State
from warband_core.tournament.tournament import folded


class NewCategory(Value):
    """A category as the organiser gives it."""

    name: str
    weight: Weight = 1
    """How many points each point of a score adds to the total. With 0 it only has an award."""
    id: CategoryId | None = None
    """By default it is made from the name. Scores stay with an id when its name changes."""


class GiveScore(NamedTuple):
    player: str
    category: str
    points: float | None
    seen: float | UnsetType | None = UNSET
    """The score that it is meant to replace, so that two judges never overwrite each other."""


def give_score(drafting: Drafting, command: GiveScore) -> a.SetScore:
    player, category, points, seen = command
    action, t = a.SetScore(player, category, points), drafting.tournament
    t.log.check_takes("set-score")
    drafting.decide(action)
    if seen is not UNSET and (now := t.state.score(player, category)) not in (seen, points):
        did = "cleared this score" if now is None else f"given {{{player}}} {now:g}"
        raise WrongMoment("stale", f"Somebody has just {did}. Save again to replace that.")
    return action


def settled_categories(asked: Sequence[NewCategory], state: State | None = None) -> Categories:
    """With tidy names, and ids. One that is given no id is the category in force of that name."""
    names = [one_line(each.name, "A category's name", LONGEST_CATEGORY) for each in asked]
    if len({*map(folded, names)}) < len(names):
        raise Malformed("malformed", "Two `categories` have the same name. Rename one of them.")
    given = {each.id for each in asked if each.id}
    known = {folded(c.name): c.id for c in (state.categories if state else ()) if c.id not in given}
    # A new category must not inherit the scores of one that was taken away.
    scored = {name for scores in (state.scores.values() if state else ()) for name in scores}
    taken = {POINTS, TOTAL, *given, *known.values(), *scored}
    categories = []
    for each, name in zip(asked, names, strict=True):
        chosen = each.id or known.get(folded(name)) or _free_id(name, taken)
        taken.add(chosen)
        categories.append(Category(chosen, name, each.weight))
    check_categories(categories)
    return convert(categories, Categories, "The `categories`")


def _free_id(name: str, taken: set[str]) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", folded(name)))[:30] or "category"
    return next(id for n in count(1) if (id := stem if n == 1 else f"{stem}-{n}") not in taken)
