"""Settling what a list's numbers mean, by its own totals and the prices in the packs."""

from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from warband_core.rules.lists.listing import (
    Line,
    ListEntry,
    Listing,
    Total,
    Unreadable,
    Vocabulary,
)
from warband_core.rules.lists.numbers import number_in


class _Way(NamedTuple):
    """One way to read a whole list."""

    numbers_count: bool
    priced_by_line: bool
    options_added: bool


class _Fit(NamedTuple):
    """A reading that the list's totals allow."""

    entries: list[ListEntry]
    surprises: int
    """How many of its prices are not those of the packs."""


class _Mismatch(Unreadable):
    """A total that one way of reading does not come to."""

    nearness: tuple[int, int]
    """How far into the list it stands, and less the difference."""


def settle(listing: Listing, words: Vocabulary) -> list[ListEntry]:
    """The entries, each with its count and the price of one. A doubt is refused, or remarked on."""
    lines = [part for part in listing.parts if isinstance(part, Line)]
    ways = product(
        [False] * _may_be_numbered(lines, listing.by_columns) + [True],
        [False] + [True] * any(line.points for line in lines),
        [False] + [True] * any(line.extra for line in lines),
    )
    fits, faults = [], []
    for way in ways:
        try:
            fits.append(_read(listing, words, _Way(*way)))
        except Unreadable as fault:
            faults.append(fault)
    if not fits:
        raise max(faults, key=lambda fault: getattr(fault, "nearness", (-1, 0)))
    best = min(fits, key=lambda fit: fit.surprises)
    for other in (fit for fit in fits if fit.surprises == best.surprises):
        for line, one, another in zip(lines, best.entries, other.entries, strict=True):
            if one != another:
                _doubt(listing, line, one, another)
                return best.entries
    return best.entries


def _may_be_numbered(lines: list[Line], by_columns: bool) -> bool:
    """Whether the numbers rise. They may begin again beside the name of the next Unit."""
    numbered = [(line.number, line.entry) for line in lines if line.number is not None]
    if not by_columns:
        return len(lines) > 1 and [n for n, _ in numbered] == list(range(1, len(lines) + 1))
    return len(numbered) > 1 and all(
        before < n
        or (n == numbered[0][0] == 1 and entry.heading != "unit" and entry.cells.get("unit"))
        for (before, _), (n, entry) in pairwise(numbered)
    )


def _doubt(listing: Listing, line: Line, one: ListEntry, another: ListEntry) -> None:
    if one.count != another.count:
        doubt = f"The {line.number} may be how many, or only the number of its line"
        usual, fix = "the number of its line", f"write '{line.number}x' if it is how many"
        fix = "head that column Count if it is how many" if listing.by_columns else fix
    else:
        doubt = f"One {one.name:.80} may cost {one.points} points or {another.points}"
        usual, fix = str(one.points), "add a line with the list's total"
    if not listing.by_columns or line.extra:
        raise one.refused(f"{doubt}; {fix}")
    listing.remarks.append(f"{one.place}: {doubt}. It is taken as {usual}; {fix}.")


def _read(listing: Listing, words: Vocabulary, way: _Way) -> _Fit:
    entries: list[ListEntry] = []
    costs: list[int | None] = []
    totals: list[tuple[Total, int]] = []
    surprises = so_far = 0
    for part in listing.parts:
        if isinstance(part, Total):
            totals.append((part, len(entries)))
            continue
        entry = part.entry
        if way.numbers_count and part.number is not None:
            entry = replace(entry, count=part.number * entry.count)
        price = words.price(entry)
        points = _points(part, entry, way)
        if points != price and part.points is not None and price is not None:
            surprises += 1
            points = (
                price if part.points in (price, price * entry.count) and not part.extra else points
            )
        if part.total is not None and entry.count:
            points = _by_line_total(part, entry, points, price, so_far)
            surprises += price not in (None, points)
        if points is not None and points != int(points):
            raise entry.refused(f"{points * entry.count:g} points do not divide by {entry.count}")
        entries.append(replace(entry, points=None if points is None else int(points)))
        cost = price if points is None else int(points)
        costs.append(None if cost is None else cost * entry.count)
        so_far += costs[-1] or 0
    if None not in costs:  # Otherwise the rules will say which name they do not know.
        starts = [0, *(end for _, end in totals)]
        for (total, end), start in zip(totals, starts, strict=False):
            _check(total, entries, [cost or 0 for cost in costs], slice(start, end))
    return _Fit(entries, surprises)


def _points(line: Line, entry: ListEntry, way: _Way) -> float | None:
    if entry.points is not None or line.points is None:
        return entry.points
    points = line.points + line.extra * way.options_added
    return points / entry.count if way.priced_by_line and entry.count else points


def _by_line_total(
    line: Line, entry: ListEntry, points: float | None, price: int | None, so_far: int
) -> float | None:
    """The price of one, where a column gives each line's total, or a running one."""
    assert line.total is not None
    one = price if points is None else points
    if one is not None and line.total in (one * entry.count, so_far + one * entry.count):
        return one
    if points is None or (entry.options and line.total > points * entry.count):
        return line.total / entry.count
    if line.total == _models(entry):
        return points
    made = f"{entry.count} at {points:g} points come to {points * entry.count:g}"
    raise entry.refused(f"Its total is {line.total}, but {made}; correct one of them")


def _models(entry: ListEntry) -> float:
    return (number_in(entry.cells.get("models")) or 0) * entry.count


def _check(total: Total, entries: list[ListEntry], costs: list[int], since: slice) -> None:
    sums: list[float] = [sum(costs), *[sum(costs[since])] * bool(costs[since])]
    if not total.of_points:
        for some in (entries, entries[since]):
            sums += [len(some), sum(entry.count for entry in some), sum(map(_models, some))]
    if total.amount not in sums:
        read = sum(costs)
        difference = f"{abs(read - total.amount)} {'more' if read > total.amount else 'less'}"
        said = f"The total is given as {total.amount}, but what is listed comes to {read} points"
        fault = _Mismatch(total.place, f"{said}, which is {difference}; correct one or the other")
        fault.nearness = since.stop, -abs(read - total.amount)
        raise fault
