"""msgspec's validation errors in plain words: which field does not fit, and why not."""

import re
from bisect import bisect_left
from typing import Any

import msgspec

_PLACED = re.compile(r"(.*) - at (`key` in )?`\$([^`]*)`", re.DOTALL)
_STEP = re.compile(r"\.([^.\[]+)|\[(\d+)\]|\[\.\.\.\]")
_MOST_BYTES_SEARCHED = 2**16
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bytes": "text in base64",
    "bool": "true or false",
    "array": "a list",
    "object": "an object of named fields",
    "null": "empty",
}
_BOUNDS = {">=": "{} or more", "<=": "{} or less", ">": "more than {}", "<": "less than {}"}
_LENGTHS = {">= ": "at least ", "<= ": "at most ", "": "exactly "}
_WITH_ZONE = "must be a date and time with its zone, such as 2030-01-31T18:00:00Z"


def explain_misfit(
    error: msgspec.ValidationError, data: bytes, decoder: msgspec.json.Decoder[Any]
) -> tuple[str, str]:
    """The field's path, such as `sides.0`, and what is wrong with it, such as "is missing"."""
    said, of_key, place = str(error), None, ""
    if placed := _PLACED.fullmatch(said):
        said, of_key, place = placed.groups()
    steps = [name or (int(index) if index else None) for name, index in _STEP.findall(place)]
    if None in steps:
        steps = _with_keys(steps, str(error), data, decoder)
    fault = _fault(said)
    if of_key:
        fault = f"has a name in it that {fault}"
    elif named := re.fullmatch(r"Object (missing|contains) \w+ field `(.*)`", said, re.DOTALL):
        steps.append(named[2])
        fault = "is missing" if named[1] == "missing" else "is not a known field"
    return ".".join(map(str, steps)), fault


def _fault(said: str) -> str:
    if bound := re.fullmatch(r"Expected `\w+` ([<>]=?) (\S+?)(?:\.0)?", said):
        return f"must be {_BOUNDS[bound[1]].format(bound[2])}"
    if length := re.match(r"Expected `(\w+)` of (?:at (\w+) )?length ([<>]= |)(\d+)", said):
        kind, limit, sign, number = length.groups()
        if (sign, number) == (">= ", "1"):
            return "must not be empty"
        unit = ("character" if kind == "str" else "item") + ("" if number == "1" else "s")
        return f"must have {f'at {limit} ' if limit else _LENGTHS[sign]}{number} {unit}"
    if multiple := re.search(r"that's (a multiple of \S+)$", said):
        return f"must be {multiple[1]}"
    if said.startswith("Expected `str` matching regex"):
        # A regex tells a player nothing. JSON Schemas still carry it, for programs.
        return "is blank, or has a character that is not allowed there"
    if re.match(r"Expected `datetime|Invalid RFC3339 encoded datetime", said):
        return _WITH_ZONE
    if kinds := re.fullmatch(r"Expected `([\w |]+)`, got `\w+`", said):
        wanted = kinds[1].removesuffix(" | null").split(" | ")
        return f"must be {' or '.join(_KINDS.get(kind, kind) for kind in wanted)}"
    if value := re.fullmatch(r"Invalid (?:enum )?value (.*)", said, re.DOTALL):
        return f"cannot be {value[1]}"
    if said.endswith("out of range"):
        return "is too large a number"
    return f"is wrong: {said.rstrip('.')}"


def _with_keys(
    steps: list[Any], message: str, data: bytes, decoder: msgspec.json.Decoder[Any]
) -> list[Any]:
    """msgspec leaves a dict's key out of a path. It is the first with which the error comes."""

    def fails_with(table: dict[str, Any], items: list[tuple[str, Any]]) -> bool:
        table.clear()
        table.update(items)
        try:
            decoder.decode(msgspec.json.encode(whole))
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    def key_in(table: dict[str, Any]) -> str:
        items = list(table.items())
        at = bisect_left(range(len(items)), True, key=lambda n: fails_with(table, items[: n + 1]))
        table.update(items)
        return items[at][0]

    found: list[Any] = []
    try:
        whole = part = msgspec.json.decode(data[:_MOST_BYTES_SEARCHED])
        for step in steps:
            found.append(key_in(part) if step is None else step)
            part = part[found[-1]]
    except Exception:  # Too long, broken further on, or a plugin's type raised: name the dict.
        return steps[: steps.index(None)]
    return found
