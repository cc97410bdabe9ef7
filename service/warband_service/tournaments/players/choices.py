"""The organiser's choices about a sign-up sheet, as the import's routes take them."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, NamedTuple

from litestar.params import QueryParameter

from warband_core.errors import Malformed
from warband_core.tournament.setup import Teaming
from warband_service.sheets.sign_ups.sheet import Choices
from warband_service.web.request import whole_number

Tab = Annotated[str | None, QueryParameter(description="The workbook's tab, by name.")]
Header = Annotated[int | None, whole_number(0, "The row with the headings, or 0 for none.")]
Columns = Annotated[
    str | None,
    QueryParameter(description="Every column to read, from 1, as in `first name:2,last name:3`."),
]
Take = Annotated[str, QueryParameter(description="Rows to take whatever they look like: `4,9`.")]
Leave = Annotated[str, QueryParameter(description="Rows to leave out: `5,20-31`.")]
Same = Annotated[str, QueryParameter(description="Who rows are: `6:p3,7:new`.")]

_MOST_ROWS_NAMED = 100_000


class Chosen(NamedTuple):
    sheet: Choices
    same: dict[int, str]


def read_choices(
    tab: str | None,
    header: int | None,
    columns: str | None,
    take: str,
    leave: str,
    same: str,
    teaming: Teaming | None,
) -> Chosen:
    ticks = dict.fromkeys(_rows("take", take), True)
    for row in _rows("leave", leave):
        if ticks.setdefault(row, False):
            raise Malformed("malformed", f"Row {row} is in both `take` and `leave`; choose one.")
    who = _items("same", same, r"(\d{1,7}):(p\d{1,9}|new)", "6:p3,7:new")
    sheet = Choices(tab, header, None, ticks, teaming.size if teaming else 0)
    roles = None if columns is None else _roles(columns, sheet.roles)
    return Chosen(sheet._replace(columns=roles), {int(each[1]): each[2] for each in who})


def _items(name: str, text: str, pattern: str, example: str) -> Iterator[re.Match[str]]:
    for item in filter(None, map(str.strip, text.lower().split(","))):
        if not (found := re.fullmatch(pattern, item)):
            detail = f"`{name}` cannot have '{item[:40]}'; write it as in {example}."
            raise Malformed("malformed", detail)
        yield found


def _roles(text: str, known: Collection[str]) -> dict[str, int]:
    example = f"name:2,club:4, with any of {', '.join(known)}"
    pattern = rf"({'|'.join(known)}) ?: ?([1-9]\d{{0,3}})"
    pairs = [(each[1], int(each[2]) - 1) for each in _items("columns", text, pattern, example)]
    roles = dict(pairs)
    if len(set(roles.values())) < len(pairs):
        raise Malformed("malformed", "`columns` has a role or a column twice; give each once.")
    if "name" in roles and roles.keys() & {"first name", "last name"}:
        raise Malformed("malformed", "`columns` has the whole name and a part of it; drop one.")
    return roles


def _rows(name: str, text: str) -> list[int]:
    items = _items(name, text, r"(\d{1,7})(?:-(\d{1,7}))?", "5,20-31")
    runs = [range(int(each[1]), int(each[2] or each[1]) + 1) for each in items]
    if not all(runs) or sum(map(len, runs)) > _MOST_ROWS_NAMED:
        fix = f"give the lower number first, and at most {_MOST_ROWS_NAMED:,} rows"
        raise Malformed("malformed", f"`{name}` has a range that cannot be; {fix}.")
    return [row for run in runs for row in run]
