"""A value that does not fit is refused by its field's path, in no decoder's words."""

import re
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from warband_core.decoding import decode, encode
from warband_core.errors import Misfit


class Report(Struct, forbid_unknown_fields=True):
    winner: Literal["a", "b"] = "a"
    losses: dict[str, Annotated[int, Meta(ge=0)]] = {}
    notes: list[Annotated[str, Meta(max_length=3, pattern="^[a-z]*$")]] = []
    places: dict[str, dict[str, tuple[float, float]]] = {}


class Round(Struct):
    reports: list[Report]


def misfit(value, kind=Report):
    with pytest.raises(Misfit) as raised:
        decode(encode(value), kind, "It")
    return raised.value


@pytest.mark.parametrize(
    ("value", "field"),
    [
        ({"losses": {"a-1": 2, "a-2": -1, "a-3": 0, "b-1": -4}}, "losses.a-2"),
        ({"losses": {"a-1": 1.5}}, "losses.a-1"),
        ({"losses": []}, "losses"),
        ({"places": {"a": {"x": [1, 2]}, "b": {"x": [1, 2], "y": [1, "2"]}}}, "places.b.y.1"),
        ({"places": {"a": {"x": [1]}}}, "places.a.x"),
        ({"notes": ["ok", "long"]}, "notes.1"),
        ({"notes": ["NO"]}, "notes.0"),
        ({"winner": "c"}, "winner"),
        ({"loses": {}}, "loses"),
        (7, ""),
    ],
)
def test_the_field_is_named(value, field):
    error = misfit(value)
    assert (error.code, error.field) == ("malformed", field)
    assert field in error.detail
    assert not re.search(r"Expected|Invalid|regex|[$<>`\[]", error.fault)


def test_a_missing_field_and_a_nested_one_are_named():
    assert misfit({}, Round).field == "reports"
    assert misfit({"reports": [{}, {"losses": {"k": -1}}]}, Round).field == "reports.1.losses.k"


def test_the_limit_is_given():
    assert re.findall(r"\d+", misfit({"notes": ["long"]}).fault) == ["3"]


def test_a_huge_body_is_not_searched_for_the_key():
    assert (
        misfit({"losses": dict.fromkeys(map(str, range(20_000)), 0) | {"z": -1}}).field == "losses"
    )
