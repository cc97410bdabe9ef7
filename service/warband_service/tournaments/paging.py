"""A long list, a page at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

PAGE_SIZE = 100


class Found(NamedTuple):
    """One page of the rows that match a search."""

    rows: Sequence[Any]
    total: int
    page: int
    pages: int


def paged(rows: Sequence[Any], wanted: int) -> Found:
    pages = max(1, -(-len(rows) // PAGE_SIZE))
    page = min(wanted, pages)
    return Found(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], len(rows), page, pages)
