"""Reading the army list that a player gave a tournament, as a muster (F1)."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from warband_core import Refusal, View, as_id, choose_from
from warband_rules.first_blood.actions import Muster
from warband_rules.first_blood.content import MOST_CARDS, Content, Profile

_MUSTER = "first-blood.muster"
_REMARKS = {"name", "player", "faction", "notes"}
_HEADINGS = {
    "name": ("profile", "profile name", "unit", "unit name", "name", "profiles", "units", "card"),
    "count": ("count", "quantity", "qty", "copies", "number", "amount"),
    "points": ("points", "pts", "cost"),
    "warriors": ("warriors", "models"),
    "base_mm": ("base mm", "base", "base size", "base size mm", "base in mm"),
}
_UNUSED_NUMBERS = {"", "no", "id", "row", "total", "total points", "subtotal", "notes"}
_TOTALS = {"total", "total:", "totals", "subtotal", "grand-total", "total-points", "sum"}
_WANTED = {
    "name": "the name in at most 80 plain characters",
    "points": "points as a whole number, up to 1000000",
    "warriors": "warriors as a whole number from 1 to 100",
    "base_mm": "the base in mm, from 20 to 150",
}
_LAYOUT = (
    "begin with the line 'Profile, Points, Warriors, Base', "
    "and give each Command Card a line such as 'Spearmen, 90, 6, 27'"
)
_COUNT = re.compile(r"[x×]? ?([0-9]{1,6})(?:[.,]0{1,2})? ?[x×]?", re.IGNORECASE)
_UNITS = {"points": r"\s*(pts?|points)$", "base_mm": r"\s*mm$"}


class _Unreadable(Exception):
    pass


def musters_of(game: View, data: Mapping[str, Any]) -> list[dict[str, Any]] | Refusal:
    try:
        return [msgspec.json.decode(msgspec.json.encode(_muster(game.content(Content), data)))]
    except _Unreadable as error:
        # Braces in a refusal would be read as a player's name.
        return Refusal("F1", re.sub(r"[{}\x00-\x1f]", " ", str(error)))


def _muster(content: Content, data: Mapping[str, Any]) -> Muster:
    given = _by_word(data)
    if (kind := given.pop("type", _MUSTER)) and str(kind).lower() != _MUSTER:
        raise _Unreadable(f"This list's type is '{kind!s:.80}'; this event needs '{_MUSTER}'")
    keys = [key for key, value in given.items() if key not in _REMARKS and value not in (None, [])]
    if keys not in (["profiles"], ["list"], ["rows"]):
        found = f"; this has {', '.join(keys):.200}" if keys else ""
        raise _Unreadable(f"Give either `profiles` or a ready-made `list`{found}")
    if keys == ["list"]:
        return Muster(ready_made=_id_of(given["list"], content.lists, "list"))
    entries = given[keys[0]]
    if not isinstance(entries, list):
        raise _Unreadable(f'Write `{keys[0]}` as an array, such as ["levy", "ogre"]')
    if keys == ["rows"] and not all(map(_names_a_profile, entries)):
        raise _Unreadable(f"No heading says which column names the profiles; {_LAYOUT}")
    profiles: list[str | Profile] = []
    for number, entry in enumerate(entries, 1):
        fields = entry if isinstance(entry, Mapping) else {"name": entry}
        try:
            profiles += _profiles(content, _fields(fields))
            if len(profiles) > MOST_CARDS:
                raise _Unreadable(f"a list has at most {MOST_CARDS} Command Cards; remove some")
        except _Unreadable as error:
            where = f"Row {fields['#']}" if "#" in fields else f"Profile {number}"
            raise _Unreadable(f"{where}: {str(error)[0].lower()}{str(error)[1:]}") from None
    return Muster(tuple(profiles))


def _by_word(data: Mapping[str, Any]) -> dict[str, Any]:
    """`Base (mm)` and `base_mm` are both `base mm`."""
    words = {" ".join(re.findall(r"[^\W_]+", k.lower())): v for k, v in data.items() if k != "#"}
    if len(words) < len(data.keys() - {"#"}):
        raise _Unreadable("Two keys or headings differ only in case or punctuation; remove one")
    return words


def _names_a_profile(entry: object) -> bool:
    return not isinstance(entry, Mapping) or not _by_word(entry).keys().isdisjoint(
        _HEADINGS["name"]
    )


def _fields(entry: Mapping[str, Any]) -> dict[str, Any]:
    given, fields = _by_word(entry), {}
    if not _names_a_profile(entry):
        raise _Unreadable("No profile is named; put its name under the key `profile`")
    for field, headings in _HEADINGS.items():
        values = [given.pop(heading) for heading in headings if heading in given]
        if values := [value for value in values if value not in ("", None)]:
            fields[field] = values[0]
    for heading, value in given.items():
        # It may be a count under another name.
        if heading not in _UNUSED_NUMBERS and str(value).isdigit():
            fix = "call it count, points, warriors or base, or remove it"
            raise _Unreadable(f"The number under '{heading:.80}' means nothing here; {fix}")
    return fields


def _profiles(content: Content, fields: dict[str, Any]) -> list[str | Profile]:
    name = fields.pop("name", None)
    if name is None and fields:
        raise _Unreadable("No profile is named; name one, or delete this")
    if name is None or as_id(str(name)) in _TOTALS - content.profiles.keys():
        return []
    count = _COUNT.fullmatch(str(fields.pop("count", 1)))
    if not count:
        raise _Unreadable("Give the count as a whole number, such as 2")
    return [_profile(content, name, fields)] * min(int(count[1]), MOST_CARDS + 1)


def _profile(content: Content, name: object, fields: dict[str, Any]) -> str | Profile:
    """A pack's profile where the numbers agree with it, since only those have Warband cards."""
    numbers = {field: _number(field, value) for field, value in fields.items()}
    whole = len(numbers) == len(_WANTED) - 1
    try:
        known = _id_of(name, content.profiles, "profile")
    except _Unreadable as error:
        if not numbers:
            raise
        if not whole:
            lacking = [f.removesuffix("_mm") for f in _WANTED if f not in (*numbers, "name")]
            own = f"For your own profile, give points, warriors and base: this has no {lacking[0]}"
            raise _Unreadable(f"{own}. {error}") from None
    else:
        printed = msgspec.structs.asdict(content.profiles[known])
        differing = [field for field, number in numbers.items() if number != printed[field]]
        if not differing:
            return known
        if not whole:
            field = differing[0]
            fact = f"For one {printed['name']}, {field} is {printed[field]:g}, not {numbers[field]}"
            raise _Unreadable(f"{fact}; correct it, or give points, warriors and base for your own")
    try:
        return msgspec.convert({"name": name, **numbers}, Profile)
    except msgspec.ValidationError as error:
        raise _Unreadable(f"Give {_WANTED[str(error).rpartition('$.')[2].rstrip('`')]}") from None


def _number(field: str, value: object) -> float:
    text = re.sub(_UNITS.get(field, "$"), "", str(value)[:80].strip().lower())
    # Three decimals could as well be thousands.
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,2}|\.[0-9]+e\+0?[0-9])?", text):
        raise _Unreadable(f"Give {_WANTED[field]}, not '{value!s:.80}'")
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _id_of(reference: object, things: Mapping[str, Any], kind: str) -> str:
    wanted = as_id(str(reference))
    named = (key for key, thing in things.items() if as_id(thing.name) == wanted)
    if found := wanted if wanted in things else next(named, None):
        return found
    fix = choose_from(wanted[:80], things)
    raise _Unreadable(f"There is no {kind} '{reference!s:.80}'; {fix}")
