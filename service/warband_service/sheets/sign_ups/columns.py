"""Guessing which column is which, from the headings and from what stands under them."""

import re
from collections.abc import Iterable

from warband_core.decoding import holds_email_address
from warband_service.sheets.sign_ups.headings import Meaning, meanings
from warband_service.sheets.sign_ups.sheet import (
    LONGEST,
    NAMING,
    ROLES,
    PlayerSheet,
    has_names,
    shown,
)
from warband_service.sheets.sign_ups.words import NO, YES, plain
from warband_service.sheets.worksheet import Row

PLAYER_ID = re.compile(r"p[1-9][0-9]{0,8}", re.IGNORECASE)
_SAMPLE = 200
_NO_WORDS = re.compile(r"\d.*\d|://")
_FIX = "if that is wrong, choose another column"


def guess_roles(
    header: Row | None, body: list[Row], sheet: PlayerSheet, of_teams: dict[str, int]
) -> dict[str, int]:
    """The column for each role, with a warning for whatever could be otherwise."""
    table = _Table(header or Row(body[0].number, ()), body, sheet)
    if of_teams:
        table.set_aside(of_teams.values())
    roles = table.by_headings()
    table.settle_names(roles)
    table.fill_in_by_contents(roles)
    table.warn_of_half_names(roles)
    return {role: roles[role] for role in ROLES if role in roles} | of_teams


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) * 2 > len(facts)


def _only_of_a_team(meaning: Meaning) -> bool:
    return "team" in meaning.words and "club" not in meaning.words


def _is_words(cell: str) -> bool:
    """Whether it could be a name, a club or a faction."""
    words = plain(cell)
    answer = YES.fullmatch(words) or NO.fullmatch(words)
    other = len(cell) > LONGEST or _NO_WORDS.search(cell) or holds_email_address(cell)
    return any(map(str.isalpha, words)) and not (answer or other)


class _Table:
    def __init__(self, header: Row, body: list[Row], sheet: PlayerSheet) -> None:
        self.header = header
        self.body = body
        self.sheet = sheet
        self.meant = meanings(header)
        self.aside: set[int] = set()

    def set_aside(self, columns: Iterable[int]) -> None:
        """Those of the team. Nor is `Team captain's name` then anybody's club."""
        self.aside = {*columns, *(n for n, each in self.meant.items() if _only_of_a_team(each))}
        self.meant = {n: each for n, each in self.meant.items() if n not in self.aside}

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(column))][:_SAMPLE]

    def called(self, column: int) -> str:
        heading = shown(self.header.cell(column))
        return f"'{heading}' (column {column + 1})" if heading else f"column {column + 1}"

    def warn(self, code: str, detail: str) -> None:
        self.sheet.warn(self.header.number, code, detail)

    def warn_of_rival(self, role: str, used: int, other: int) -> None:
        doubt = f"The {role} was read from {self.called(used)}, not {self.called(other)}"
        self.warn("two-columns", f"{doubt}; {_FIX}.")

    def role_of(self, column: int, meaning: Meaning) -> str | None:
        cells = self.cells(column)
        # `Player` heads the ids in our exports, and the names in many a sign-up sheet. Other
        # programs' ids are of no use.
        if meaning.role == "player" or meaning.words == {"player"}:
            others = any(each.role in NAMING for n, each in self.meant.items() if n != column)
            if others and any(map(PLAYER_ID.fullmatch, cells)):
                return "player"
        fits = holds_email_address if meaning.role == "email" else _is_words
        if meaning.role == "player" or (meaning.loose and not _mostly([*map(fits, cells)])):
            return None
        return meaning.role

    def by_headings(self) -> dict[str, int]:
        candidates: dict[str, list[int]] = {}
        for column, meaning in sorted(self.meant.items(), key=lambda each: each[1].rank):
            if role := self.role_of(column, meaning):
                candidates.setdefault(role, []).append(column)
        roles = {}
        for role, columns in candidates.items():
            # An empty column, or one that few filled in, is no rival to a full one.
            most = max(len(self.cells(column)) for column in columns)
            used = roles[role] = next(n for n in columns if len(self.cells(n)) * 2 >= most)
            rivals = [n for n in columns if self.differ(n, used) and self.is_rival(n, used)]
            if rivals and role != "email":
                self.warn_of_rival(role, used, rivals[0])
        return roles

    def is_rival(self, other: int, used: int) -> bool:
        nickname = "tag" in self.meant[other].words - self.meant[used].words
        return not (nickname or self.meant[other].loose)

    def differ(self, other: int, used: int) -> bool:
        return any(row.cell(other) not in ("", row.cell(used)) for row in self.body)

    def settle_names(self, roles: dict[str, int]) -> None:
        """Decide whether `Name`, beside `Surname`, is the first name, the whole name or neither."""
        for role in NAMING:
            rest = [roles[other] for other in NAMING if other != role and other in roles]
            if role in roles and any(map(self.cells, rest)) and self.is_outdone(roles[role], rest):
                del roles[role]
        parts = [part for part in NAMING[1:] if part in roles]
        if "name" not in roles or not parts:
            return
        whole, part = roles["name"], roles[parts[-1]]
        name, half = self.meant[whole], self.meant[part]
        pairs = [(plain(row.cell(whole)), plain(row.cell(part))) for row in self.body[:_SAMPLE]]
        within = [set(b.split()) <= set(a.split()) for a, b in pairs if a and b]
        if name.of_the_player != half.of_the_player and len(parts) == 2:
            is_whole = name.of_the_player
        else:
            is_whole = sum(within) * 2 >= len(within) or name.words >= {"full", "name"}
        if is_whole:
            for each in parts:
                del roles[each]
        else:
            del roles["name"]
            roles.setdefault("first name", whole)
            roles.setdefault("last name", whole)
        if not all(within) and (is_whole or len(parts) == 2):
            self.warn_of_rival("name", *((whole, part) if is_whole else (part, whole)))

    def is_outdone(self, column: int, rest: list[int]) -> bool:
        """Whether a column of names is empty, a nickname or somebody else's, beside better ones."""

        def weak(n: int) -> bool:
            return not self.cells(n) or self.meant[n].loose or "tag" in self.meant[n].words

        return weak(column) and not all(map(weak, rest))

    def fill_in_by_contents(self, roles: dict[str, int]) -> None:
        for role, column in roles.items():
            if self.meant[column].loose and role != "email":
                doubt = f"The {role} was read from {self.called(column)}"
                self.warn("guessed-column", f"{doubt}; {_FIX}.")
        columns = (each.number - 1 for each in self.sheet.all_columns)
        spare = [n for n in columns if n not in {*roles.values(), *self.aside} and self.cells(n)]
        addresses = [n for n in spare if _mostly([*map(holds_email_address, self.cells(n))])]
        if not has_names(roles):
            wordy = [n for n in spare if _mostly([*map(_is_words, self.cells(n))])] or spare
            if not wordy:
                return
            roles["name"] = max(wordy, key=lambda n: len(set(self.cells(n))))
            self.sheet.names_in_doubt = len(wordy) > 1 or bool(self.header.cells)
            if len(self.sheet.all_columns) > 1:
                doubt = f"No heading says where the names are, so {self.called(roles['name'])}"
                self.warn("guessed-column", f"{doubt} was taken; {_FIX}.")
        if addresses and addresses[0] != roles.get("name"):
            roles.setdefault("email", addresses[0])

    def warn_of_half_names(self, roles: dict[str, int]) -> None:
        """Single words, with more of them in the next column, under a heading that is unknown."""
        naming = [role for role in NAMING if role in roles]
        if naming[1:] and len({self.meant[roles[role]].of_the_player for role in naming}) > 1:
            halves = " and ".join(self.called(roles[role]) for role in naming)
            self.warn("guessed-column", f"The name was put together from {halves}; {_FIX}.")
        if len(naming) != 1:
            return
        column = roles[naming[0]]
        if column in self.meant and "tag" in self.meant[column].words:
            return

        def single_words(n: int) -> bool:
            cells = self.cells(n) if n >= 0 and n not in self.aside else []
            varied = len(set(cells)) * 4 > len(cells) * 3
            return varied and _mostly([_is_words(cell) and " " not in cell for cell in cells])

        beside = [n for n in (column + 1, column - 1) if n not in self.meant and single_words(n)]
        if naming != ["name"] or (beside and single_words(column)):
            doubt = f"Only {self.called(column)} was read as the name"
            self.warn("half-names", f"{doubt}; if the rest is in another column, choose that too.")
