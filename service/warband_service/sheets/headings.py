"""What the headings of sign-up sheets mean."""

import re
import unicodedata

from warband_service.sheets.worksheet import TOP_ROWS, Row

# Likeliest first, and without spaces or the words in _FILLER.
_HEADINGS = {
    "name": "fullname playername playersname playerfullname firstlastname firstnamelastname"
    " namesurname firstnamesurname name participantname attendeename displayname player"
    " participant attendee entrant competitor names playernames players participants attendees"
    " entrants spieler teilnehmer joueur jugador nombre naam nom",
    "first name": "firstname givenname forename first playerfirstname attendeefirstname vorname"
    " prenom voornaam",
    "last name": "lastname surname familyname last playerlastname playersurname attendeelastname"
    " attendeesurname nachname apellido apellidos achternaam",
    "club": "club clubname gamingclub homeclub clubteam teamclub clubteamname team teamname"
    " gaminggroup verein",
    "faction": "faction factionname armyfaction factionarmy army fraktion armee",
    "email": "email emailaddress mail contactemail playeremail emailadresse",
    "player": "playerid",
}
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "what which is are s your you the a and or please enter choose select will be do in"
        " playing play bringing bring for with from optional required if any",
    )
)
_MEANINGS = {
    heading: (meaning, rank)
    for meaning, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}
NAMING = ("name", "first name", "last name")


def key_of(heading: str) -> str:
    """`What is your name?`, `NAME *` and `Name (required)` are all `name`."""
    plain = unicodedata.normalize("NFKD", heading[:200]).casefold()
    plain = re.sub(r"\(.*?\)|[\u0300-\u036f]", "", plain)
    # What is left of a whole row, split at the wrong separator, is no heading.
    if re.search(r"[\t;|]|,(?! if| optional)", plain):
        return ""
    return "".join(word for word in re.findall(r"[^\W_]+", plain) if word not in _FILLER)


def columns_by_meaning(header: Row) -> dict[str, list[int]]:
    """The columns that may hold each thing, likeliest first."""
    meant = [(_MEANINGS.get(key_of(cell)), column) for column, cell in enumerate(header.cells)]
    found: dict[str, list[int]] = {}
    for (meaning, _), column in sorted((known, column) for known, column in meant if known):
        found.setdefault(meaning, []).append(column)
    return found


def find_header(rows: list[Row]) -> Row | None:
    """The row near the top with most known headings, one of them for names."""
    best = max(rows[:TOP_ROWS], key=_score, default=None)
    return best if best and _score(best) else None


def header_score(rows: list[Row]) -> int:
    """How well one reading of a file fits. Under a lone heading, a comma is part of a name."""
    if (header := find_header(rows)) is None:
        return 0
    unsplit = all(len(row.cells) == 1 for row in rows if row.number >= header.number)
    return 2 * _score(header) + unsplit


def _score(row: Row) -> int:
    found = columns_by_meaning(row)
    if not any(meaning in found for meaning in NAMING):
        return 0
    # `Players` may well be the title above `Name`.
    return 2 * len(found) + any("name" in key_of(cell) for cell in row.cells)
