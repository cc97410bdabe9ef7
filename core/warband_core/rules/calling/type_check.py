"""Whether what a plugin gave is of the type that was asked for. Constructors check nothing."""

import dataclasses
import functools
from collections.abc import Callable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

Fit = Callable[[Any], bool]


@functools.cache
def fit_for(hint: Any) -> Fit:
    """A test of values against a type hint. A list passes for a tuple; an odd hint admits all."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind is Annotated:
        return fit_for(inner[0])
    if kind in (Union, UnionType):
        return _either_fit([fit_for(choice) for choice in inner])
    if kind is Literal:
        return lambda value: any(type(value) is type(one) and value == one for one in inner)
    if kind in (dict, Mapping) and inner:
        key, item = map(fit_for, inner)
        return lambda value: (
            isinstance(value, Mapping) and all(map(key, value)) and all(map(item, value.values()))
        )
    if kind in (list, tuple, Sequence) and inner:
        return _row_fit(inner, fixed=kind is tuple and inner[-1] is not ...)
    if kind is Any or not isinstance(kind, type) or getattr(kind, "_is_protocol", False):
        return lambda _: True
    if issubclass(kind, Struct) or dataclasses.is_dataclass(kind):
        return lambda value: isinstance(value, kind) and misfit_field(value) is None
    kinds = (int, float) if kind is float else dict if issubclass(kind, dict) else kind
    return lambda value: isinstance(value, kinds)


def misfit_field(value: Any) -> str | None:
    """The first field of a Struct or dataclass that holds something of another type."""
    for name, plain, fits in _fields(value.__class__):
        held = getattr(value, name)
        # Most fields are plain text, numbers and flags, and every offer has a dozen.
        if type(held) not in plain and not fits(held):
            return name
    return None


def hints_of(declared: Any) -> dict[str, Any]:
    """Type hints; none where they name something that is imported only for a type checker."""
    try:
        return get_type_hints(declared)
    except NameError:
        return {}


def _either_fit(choices: list[Fit]) -> Fit:
    first, *rest = choices
    others = _either_fit(rest) if len(rest) > 1 else rest[0]
    return lambda value: first(value) or others(value)


def _row_fit(inner: tuple[Any, ...], fixed: bool) -> Fit:
    if not fixed:
        item = fit_for(inner[0])
        return lambda value: isinstance(value, (list, tuple)) and all(map(item, value))
    items = [fit_for(hint) for hint in inner]
    return lambda value: (
        isinstance(value, (list, tuple))
        and len(value) == len(items)
        and all(fits(each) for fits, each in zip(items, value, strict=True))
    )


@functools.cache
def _fields(kind: Any) -> list[tuple[str, set[type], Fit]]:
    """Each field, with the plain types of which any value fits it."""
    names = kind.__struct_fields__ if issubclass(kind, Struct) else kind.__dataclass_fields__
    hints = {name: hint for name, hint in hints_of(kind).items() if name in names}
    return [(name, _plain_types(hint), fit_for(hint)) for name, hint in hints.items()]


def _plain_types(hint: Any) -> set[type]:
    choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return {plain for plain in (str, int, float, bool, NoneType) if plain in choices}
