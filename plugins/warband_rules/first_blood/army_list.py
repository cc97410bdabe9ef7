"""The army list that a player gave a tournament, as a muster (F1)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from warband_core import ListEntry, ListReader, View, as_id, choose_from
from warband_rules.first_blood.actions import Muster
from warband_rules.first_blood.content import MOST_CARDS, USUAL_BASE_MM, Content, Profile
from warband_rules.first_blood.untracked import is_tracked

_WANTED = {
    "name": "the name in at most 80 plain characters",
    "points": "points as a whole number, up to 1000000",
    "warriors": "warriors as a whole number from 1 to 100",
    "base_mm": "the base in mm, from 20 to 150",
}


class Reader(ListReader):
    rule, action = "F1", "first-blood.muster"
    keys = ("profiles", "list")
    naming = ("profile", "unit", "name", "card")
    columns = ("models", "base")

    def __init__(self, game: View) -> None:
        super().__init__(game)
        self.content = game.content(Content)
        self.profiles, self.lists = _ids(self.content.profiles), _ids(self.content.lists)
        self.tracked = is_tracked(game)

    def names(self) -> Iterable[str]:
        return [*self.profiles, *self.lists]

    def price(self, entry: ListEntry) -> int | None:
        if ready := self._ready_made(entry):
            held = self.content.lists[ready].profiles
            return sum(self.content.profiles[as_id(each)].points for each in held)
        known = self.profiles.get(as_id(entry.name))
        return self.content.profiles[known].points if known else None

    def musters(self, entries: Sequence[ListEntry]) -> list[Muster]:
        profiles: list[str | Profile] = []
        for entry in entries:
            if ready := self._ready_made(entry):
                if (
                    len(entries) > 1
                    or entry.count > 1
                    or entry.points not in (None, self.price(entry))
                ):
                    whole = f"{entry.name} is a whole ready-made list of {self.price(entry)} points"
                    raise entry.refused(f"{whole}; give only its name, or only profiles")
                return [Muster(ready_made=ready)]
            if entry.heading == "list":
                fix = choose_from(entry.name, self.content.lists)
                raise entry.refused(f"There is no list '{entry.name:.80}'; {fix}")
            if len(profiles) + entry.count > MOST_CARDS:
                raise entry.refused(f"A list has at most {MOST_CARDS} Command Cards; remove some")
            profiles += [self._profile(entry)] * entry.count
        if options := ", ".join(dict.fromkeys(name for e in entries for name in e.options)):
            self.remark(f"Options count only in the points, and are not kept: {options:.400}.")
        return [Muster(tuple(profiles))]

    def _ready_made(self, entry: ListEntry) -> str | None:
        name = as_id(entry.name)
        is_profile = name in self.profiles or entry.exported or entry.cells.get("models")
        return self.lists.get(name) if entry.heading == "list" or not is_profile else None

    def _profile(self, entry: ListEntry) -> str | Profile:
        """A pack's profile where the numbers agree with it, since only those have Warband cards."""
        numbers = {"points": entry.points, "warriors": self.number(entry, "models")}
        if self.tracked or str(entry.cells.get("base"))[:1].isdigit():
            numbers["base_mm"] = self.number(entry, "base", "mm")
        given = {field: number for field, number in numbers.items() if number is not None}
        if (known := self.profiles.get(as_id(entry.name))) is None:
            return self._own(entry, given)
        printed = msgspec.structs.asdict(self.content.profiles[known])
        if given.get("warriors") == printed["warriors"] * entry.count:
            given["warriors"] = printed["warriors"]
        differing = [field for field, number in given.items() if number != printed[field]]
        if not differing:
            return known
        field = differing[0]
        fact = f"For one {printed['name']}, {field} is {printed[field]:g}, not {given[field]}"
        if len(given) < len(_WANTED) - 1 and not (entry.exported or entry.options):
            raise entry.refused(
                f"{fact}; correct it, or give points, warriors and base for your own"
            )
        self.remark(f"{entry.place}: {fact}, so this is a profile of your own.")
        return _spelt_out(entry, printed | given)

    def _own(self, entry: ListEntry, given: Mapping[str, float]) -> Profile:
        if "points" not in given or ("warriors" not in given and self.misspelt(entry)):
            fix = choose_from(entry.name, self.content.profiles)
            own = f"For your own, give its points and size: '{entry.name:.80}, 6 models, 90 points'"
            raise entry.refused(f"There is no profile '{entry.name:.80}'; {fix}. {own}")
        if "warriors" not in given:
            self.remark("Where the list gives no number of Warriors, it is taken to be 1.")
        if self.tracked and "base_mm" not in given:
            self.remark(f"Where the list gives no base, it is taken to be {USUAL_BASE_MM:g} mm.")
        return _spelt_out(entry, {"warriors": 1, **given})


def _spelt_out(entry: ListEntry, fields: Mapping[str, Any]) -> Profile:
    try:
        return msgspec.convert({**fields, "name": entry.name}, Profile)
    except msgspec.ValidationError as error:
        raise entry.refused(f"Give {_WANTED[str(error).rpartition('$.')[2].rstrip('`')]}") from None


def _ids(things: Mapping[str, Any]) -> dict[str, str]:
    """Each thing's id, by its name and by that id."""
    by_name = {as_id(thing.name): key for key, thing in reversed(list(things.items()))}
    return by_name | {key: key for key in things}
