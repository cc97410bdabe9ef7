"""Taking people's words out of an action, and putting them back in whatever is shown.

A placeholder's key is random, so whoever is shown one may read its words: a secret muster's stay
hidden for just as long as its events do.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from warband_core.decoding import convert, decode, encode, one_line, prose
from warband_core.errors import Malformed, WarbandError
from warband_core.game.actions import Request
from warband_core.log.log import Log
from warband_core.log.sealing import WORDS, Sealed
from warband_core.rules.interface.answers import Offer
from warband_core.rules.interface.inputs import Picks
from warband_core.rules.interface.words import KEY_BYTES, MARK, PLACEHOLDER

T = TypeVar("T")

Words = Mapping[str, str]
"""By the key of their placeholder."""


class OwnWords(Struct, frozen=True):
    """A field for people's words."""

    field: str
    label: str
    longest: int
    prose: bool


def with_placeholders(request: Request, random: Callable[[int], bytes] | None = None) -> Request:
    """The request as the rules get it. Without `random`, it is only to be tried, never stored."""
    if request.words is not None or not _holds_words(type(request.action)):
        return request
    action, words = taken_out(request.action, random or Random(0).randbytes)
    return replace(request, action=action, words=words)


def taken_out(value: T, random: Callable[[int], bytes]) -> tuple[T, Words]:
    """Equal words get one placeholder, so that two copies of a card stay equal."""
    keys: dict[str, str] = {}

    def placeholder(text: str, own: OwnWords) -> str:
        tidy = _tidied(text, own)
        return f"{{{keys.setdefault(tidy, 'w' + random(KEY_BYTES).hex())}}}"

    changed: T = _changed(value, None, placeholder)
    return changed, {key: text for text, key in keys.items()}


def left_out(value: T) -> T:
    """With no words at all, for a log whose format has no place for them."""
    changed: T = _changed(value, None, lambda *_: "")
    return changed


def _tidied(text: str, own: OwnWords) -> str:
    what = f"The {own.field.replace('_', ' ')}"
    tidy = (prose(text, own.field) or "") if own.prose else one_line(text, what, own.longest)
    if len(tidy) > own.longest:
        detail = f"{what} has {len(tidy)} characters; the limit is {own.longest}."
        raise Malformed("too-long", detail)
    return tidy


def _changed(value: Any, own: OwnWords | None, change: Callable[[str, OwnWords], str]) -> Any:
    if isinstance(value, str) and own:
        return change(value, own) if value.strip() else ""
    if isinstance(value, tuple | list):
        return type(value)(_changed(each, own, change) for each in value)
    if isinstance(value, dict):
        return {key: _changed(each, own, change) for key, each in value.items()}
    if not (isinstance(value, Struct) and _holds_words(type(value))):
        return value
    marked, changes = own_words_of(type(value)), {}
    for field in _fields_of(type(value)):
        now = _changed(getattr(value, field.name), marked.get(field.name), change)
        # Blank words are none at all, so that the action is written as if they had been left out.
        changes[field.name] = (
            None if now == "" and field.name in marked and field.default is None else now
        )
    return replace(value, **changes)


_fields_of = functools.cache(msgspec.structs.fields)  # It evaluates annotations at every call.


@functools.cache
def own_words_of(kind: type[Struct]) -> dict[str, OwnWords]:
    """The fields of a type that hold people's words, by name."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {
        field.name: OwnWords(
            field.encode_name,
            _title(field.type) or field.name.replace("_", " ").capitalize(),
            schema["maxLength"],
            schema[MARK] == "prose",
        )
        for field in info.fields
        for part in _parts(field.type)
        if MARK in (schema := _schema(part))
    }


@functools.cache
def _holds_words(kind: type[Struct]) -> bool:
    """At any depth."""
    seen, unseen = set[type[Struct]](), [inspect.type_info(kind)]
    while unseen:
        for part in _parts(unseen.pop()):
            if isinstance(part, inspect.StructType) and part.cls not in seen:
                seen.add(part.cls)
                unseen += (field.type for field in part.fields)
    return any(map(own_words_of, seen))


def _parts(kind: inspect.Type) -> Iterator[inspect.Type]:
    """A type, and all that its unions and collections hold."""
    yield kind
    within = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    within += (getattr(kind, name, None) for name in ("type", "item_type", "value_type"))
    for each in filter(None, within):
        yield from _parts(each)


def _schema(kind: inspect.Type) -> dict[str, Any]:
    return getattr(kind, "extra_json_schema", None) or {}


def _title(kind: inspect.Type) -> str:
    return next(filter(None, (_schema(part).get("title") for part in _parts(kind))), "")


def without_fields_for_words(offer: Offer) -> Offer:
    """For a log whose format has no place for them."""
    inputs = [
        replace(each, own=schema_without_words(each.own)) if isinstance(each, Picks) else each
        for each in offer.inputs
    ]
    return replace(offer, inputs=tuple(inputs))


def schema_without_words(schema: Any) -> Any:
    def is_marked(part: Any) -> bool:
        return isinstance(part, dict) and (
            MARK in part or any(map(is_marked, part.get("anyOf", ())))
        )

    if not isinstance(schema, dict):
        return schema
    return {key: schema_without_words(part) for key, part in schema.items() if not is_marked(part)}


def words_in(log: Log, sealed: Sealed | None) -> Words:
    """Those of one entry. There are none once they are erased."""
    opening = log.openings.get(sealed.sealed) if sealed else None
    return decode(opening.value, dict[str, str], "A sealed text") if opening else {}


def all_words(log: Log) -> Words:
    words: dict[str, str] = {}
    for opening in list(log.openings.values()):
        if opening.slot == WORDS:
            with contextlib.suppress(Malformed):  # The audit reports it.
                words |= words_in(log, Sealed(opening.digest))
    return words


def words_for(value: object, log: Log) -> Words:
    """Those of a log for which `value` holds placeholders."""
    if not has_placeholders(value):
        return {}
    words, keys = all_words(log), PLACEHOLDER.findall(encode(value).decode())
    return {key: words[key] for key, _ in keys if key in words}


@contextlib.contextmanager
def telling_of(words: Words | None) -> Iterator[None]:
    """A refusal may speak of words that are in no log, since their action was refused."""
    try:
        yield
    except WarbandError as refusal:
        refusal._words = words
        raise


def words_of(refusal: WarbandError) -> Words | None:
    """For the placeholders in its `detail`."""
    return refusal._words


def put_words(text: str, words: Words, named: Callable[[str], str] = str) -> str:
    """In one pass: `named` sees all the rest, and never the words, so that they stay text."""
    first, *rest = PLACEHOLDER.split(text)
    told = [named(first)]
    for key, ordinary, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        told += words.get(key) or named(ordinary or ""), named(after)
    return "".join(told)


def has_placeholders(value: object) -> bool:
    try:
        return b"{w" in encode(value)
    except (TypeError, ValueError):  # Such as for numpy's floats.
        return False


def as_written(value: object, words: Words) -> Any:
    """An action, event or state as plain JSON values, with the words back in it."""

    def filled(part: Any) -> Any:
        if isinstance(part, dict):
            return {filled(key): filled(each) for key, each in part.items()}
        if isinstance(part, list):
            return [*map(filled, part)]
        return put_words(part, words) if isinstance(part, str) else part

    return filled(convert(value, object, "A value"))
