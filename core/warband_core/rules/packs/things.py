"""Reading one thing of a pack as its plugin's type: in any letter case, and with every mistake."""

import functools
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct, ValidationError
from msgspec.structs import FieldInfo, fields

from warband_core.decoding import convert
from warband_core.errors import Malformed
from warband_core.rules.interface.answers import Mistake
from warband_core.rules.packs.lines import Path, loosely
from warband_core.rules.packs.pack import choose_from, nearest

_IN_WORDS = {
    " | null": "",
    " | ": " or ",
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table",
}


def respelt(value: Any, kind: Any, place: Path, mistakes: list[Mistake]) -> Any:
    """`value` with its keys and fixed words as `kind` spells them. What does not fit is noted."""
    known, options = len(mistakes), list(_options(kind))
    if isinstance(value, Mapping):
        value = _table(value, options, place, mistakes)
    elif isinstance(value, list | tuple):
        value = _items(value, options, place, mistakes)
    elif isinstance(value, str) and str not in options and (words := _words(options)):
        value = _word(value, words, place, mistakes)
    elif isinstance(value, float) and not math.isfinite(value):
        # JSON would make it null, which an optional field takes for "left out".
        mistakes.append(Mistake(place, f"{value} is no ordinary number", "write it in digits"))
    if len(mistakes) == known:
        try:
            convert(value, kind, "It")
        except Malformed as error:
            mistakes.append(_explained(error, value, place))
    return value


def _options(kind: Any) -> Iterator[Any]:
    if get_origin(kind) is Annotated:
        yield from _options(get_args(kind)[0])
    elif get_origin(kind) in (Union, UnionType):
        for member in get_args(kind):
            yield from _options(member)
    else:
        yield kind


def _words(options: Sequence[Any]) -> list[str]:
    literals = [get_args(option) for option in options if get_origin(option) is Literal]
    return [word for words in literals for word in words if isinstance(word, str)]


def _word(given: str, words: Sequence[str], place: Path, mistakes: list[Mistake]) -> str:
    for word in [given] if given in words else words:
        if loosely(word) == loosely(given):
            return word
    mistakes.append(Mistake(place, f"'{given[:64]}' is no choice here", choose_from(given, words)))
    return given


def _items(
    items: Sequence[Any], options: Sequence[Any], place: Path, mistakes: list[Mistake]
) -> Any:
    for option in options:
        if get_origin(option) in (tuple, list, set, frozenset):
            kinds = get_args(option)
            if get_origin(option) is not tuple or ... in kinds:
                kinds = kinds[:1] * len(items)
            if len(kinds) == len(items):
                return [
                    respelt(item, kind, (*place, str(number)), mistakes)
                    for number, (item, kind) in enumerate(zip(items, kinds, strict=True), 1)
                ]
    return items


def _table(
    table: Mapping[str, Any], options: Sequence[Any], place: Path, mistakes: list[Mistake]
) -> Any:
    for option in options:
        if get_origin(option) is dict:
            keys, kind = get_args(option)
            words, found = _words([keys]), {}
            for key, value in table.items():
                word = _word(key, words, place, mistakes) if words else key
                found[word] = respelt(value, kind, (*place, key), mistakes)
            return found
    structs = [each for each in options if isinstance(each, type) and issubclass(each, Struct)]
    if not structs:
        return table
    if (tag_field := structs[0].__struct_config__.tag_field) is None:
        return _struct(table, structs[0], place, mistakes)
    by_tag = {str(struct.__struct_config__.tag): struct for struct in structs}
    rest = {key: value for key, value in table.items() if loosely(key) != loosely(tag_field)}
    tags = [str(value) for key, value in table.items() if key not in rest]
    if len(tags) != 1 and (tags or len(structs) > 1):
        fix = f"give it once, as one of {', '.join(by_tag)}"
        mistakes.append(Mistake(place, f"'{tag_field}' is missing or repeated", fix))
    elif struct := by_tag.get(_word([*tags, *by_tag][0], [*by_tag], (*place, tag_field), mistakes)):
        return {tag_field: struct.__struct_config__.tag} | _struct(rest, struct, place, mistakes)
    return table


@functools.cache
def _fields(struct: type[Struct]) -> dict[str, FieldInfo]:
    return {loosely(field.encode_name): field for field in fields(struct)}


def _struct(
    table: Mapping[str, Any], struct: type[Struct], place: Path, mistakes: list[Mistake]
) -> dict[str, Any]:
    known, found, meant = _fields(struct), dict[str, Any](), set[str | None]()
    given = set(map(loosely, table))
    absent = [field for key, field in known.items() if key not in given]
    names = [field.encode_name for field in absent]
    for key, value in table.items():
        if (field := known.get(loosely(key))) is None:
            meant.add(nearest(key, names))
            mistakes.append(Mistake((*place, key[:64]), "No such field", choose_from(key, names)))
        elif (name := field.encode_name) in found:
            problem = "This is given twice, in different letter case or spacing"
            mistakes.append(Mistake((*place, name), problem, "remove one"))
        else:
            found[name] = respelt(value, field.type, (*place, name), mistakes)
    for field in absent:
        # A misspelt field is one mistake, not two.
        if field.required and field.encode_name not in meant:
            mistakes.append(Mistake(place, f"'{field.encode_name}' is missing", "add it"))
    return found


def _explained(error: Malformed, value: object, place: Path) -> Mistake:
    """msgspec's message, in the words of somebody who writes TOML."""
    said = str(error.__cause__ if isinstance(error.__cause__, ValidationError) else error)
    said = said.rstrip(".")
    if not (expected := re.match(r"Expected (.*?)(, got .*)?( - at `.*)?$", said)):
        return Mistake(place, said, "change it to fit")
    wanted = re.sub(
        "|".join(map(re.escape, _IN_WORDS)), lambda word: _IN_WORDS[word[0]], expected[1]
    )
    wanted = re.sub(r">= (\S+)", r"at least \1", re.sub(r"<= (\S+)", r"at most \1", wanted))
    wanted = wanted.replace("`", "").replace("number at", "number of at")
    if "matching regex" in said:
        wanted = "one line of text that is not blank, and has no { or }"
    shown = {list: "This list", dict: "This table", bool: str(value).lower()}.get(type(value))
    return Mistake(place, f"{shown or f'{value!r:.64}'} does not fit here", f"give {wanted}")
