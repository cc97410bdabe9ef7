"""A run's figures: a table for people, and JSON and CSV for programs."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import astuple

from warband_service.sheets.export import write_csv
from warband_service.simulation.figures import ENDING, LENGTH, Figure, order_of
from warband_service.simulation.trial import Trial

Findings = Sequence[tuple[Trial, Sequence[Figure]]]

_HEADINGS = {ENDING: "How games ended", LENGTH: "Mean length"}
_KEY = (
    "In brackets: the 95% confidence interval. A draw is not a win.\n"
    "A row counts only the games in which one side had more of that thing than the other."
)


def as_json(findings: Findings, games: int, seed: int) -> dict[str, Any]:
    trials = [
        {"ruleset": t.name, "variation": t.variation, "rules": t.rules, "options": t.options}
        | {"packs": [name for name, _ in t.packs], "bots": t.bots, "players": t.players}
        | {"figures": figures}
        for t, figures in findings
    ]
    return {"games": games, "seed": seed, "trials": trials}


def as_csv(findings: Findings) -> bytes:
    rows = [(t.name, t.variation, *astuple(f)) for t, figures in findings for f in figures]
    return write_csv(("ruleset", "variation", *Figure.__struct_fields__), rows)


def as_table(findings: Findings, games: int, seed: int) -> str:
    """A block for each variation, with the rulesets side by side."""
    bots = findings[0][0].bots
    each = " a column" if len(findings) > 1 else ""
    head = f"{games} game{'s' * (games != 1)}{each}, seed {seed}: {bots['a']} (a) against"
    blocks = [
        _aligned(list(_rows(variation, list(columns))))
        for variation, columns in groupby(findings, key=lambda found: found[0].variation)
    ]
    return "\n\n".join([f"{head} {bots['b']} (b)", *blocks, _KEY])


def _rows(variation: str, columns: Findings) -> Iterator[list[str]]:
    yield [variation, *(trial.name for trial, _ in columns)]
    cells = [{(f.kind, f.name): _cell(f) for f in figures} for _, figures in columns]
    keys = sorted({key for column in cells for key in column}, key=lambda key: order_of(*key))
    for kind, rows in groupby(keys, key=lambda key: key[0]):
        yield [_HEADINGS.get(kind, f"Wins by {kind}"), *[""] * len(cells)]
        yield from ([f"  {key[1]}", *(column.get(key, "   –") for column in cells)] for key in rows)


def _cell(figure: Figure) -> str:
    if figure.count is None:
        return f"{figure.value:4.1f} ({figure.low:.1f}–{figure.high:.1f})"
    interval = f"({figure.low * 100:.0f}–{figure.high:.0%})"
    drawn = f", {figure.draws} drawn" if figure.draws else ""
    return f"{figure.value:4.0%} {interval:<9} {figure.count} of {figure.games}{drawn}"


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
