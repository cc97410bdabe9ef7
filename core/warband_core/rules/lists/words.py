"""The words and numbers of army lists, in English, German, French, Spanish and Italian."""

import re
import unicodedata

from warband_core.rules.lists.listing import Unreadable

_HEADINGS = {
    "unit": "units, unit name, regiment, regiments, troops, einheit, einheiten, unite, unites,"
    " unidad, unidades, unita, regimiento, reggimento",
    "name": "names, nom, nombre, nome, bezeichnung",
    "profile": "profiles, profile name, profil, perfil, profilo",
    "card": "cards, card name, command card, command cards, karte, karten, carte, cartes, carta,"
    " cartas",
    "count": "quantity, qty, copies, number, amount, anzahl, anz, menge, quantite, qte, cantidad,"
    " cant, quantita, qta",
    "no": "nr, n, num, numero, column no",
    "points": "pts, pt, cost, points each, cost each, points cost, punkte, pkt, kosten, cout,"
    " puntos, ptos, coste, costo, punti",
    "total": "totals, total points, points total, total pts, total cost, grand total, line total,"
    " subtotal, sum, gesamt, gesamtpunkte, summe, zwischensumme, sous total, suma, totale",
    "models": "warriors, minis, miniatures, figures, stands, modelle, figuren, krieger, figurines,"
    " miniaturas, modelos, modelli, miniature",
    "base": "base mm, base size, base size mm, base in mm, basegrosse, socle, peana, basetta",
    "options": "option, upgrades, upgrade, wargear, equipment, optionen, ausrustung, ameliorations,"
    " opciones, mejoras, opzioni",
    "notes": "note, comment, comments, id, row, player, faction, army, club, limit, points limit,"
    " notizen, spieler, fraktion, armee, joueur, notas, jugador, faccion, giocatore, fazione",
}
_MEANINGS = {"armor": "armour", "loadouts": "loadout"} | {
    word: meaning for meaning, words in _HEADINGS.items() for word in (meaning, *words.split(", "))
}
NAMING = ("profile", "unit", "name", "card", "loadout")
POINTS = r"(?:points?|pts?|punkte?|pkt|puntos|ptos|punti|p)\b\.?"


def plain(heading: str) -> str:
    """`Base (mm)` and `base_mm` are both `base mm`, and `Unité` is `unite`."""
    letters = unicodedata.normalize("NFKD", heading[:200].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def meaning_of(heading: str) -> str:
    """Our word for a heading, or else the heading in plain letters."""
    return _MEANINGS.get(word := plain(heading), word)


def number_in(value: object, unit: str = POINTS) -> float | None:
    """None for `1.000` too: three decimals could as well be thousands."""
    text = re.sub(rf"\s*{unit}$", "", str(value)[:80].strip().lower())
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,2}|([.,][0-9]+)?e\+0?[0-9])?", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def whole(place: str, what: str, value: object, unit: str = POINTS) -> int:
    if not isinstance(number := number_in(value, unit), int):
        raise Unreadable(place, f"Give {what} as a whole number, not '{value!s:.80}'")
    return number


def total_in(text: object) -> int | None:
    """The 1995 of `1,995 pts`, `[1995/2000]` or `1995 of 2000`."""
    found = re.search(r"\d{1,3}(?:[,.'’ \xa0\u202f]\d{3})+(?!\d)|\d{1,9}", str(text)[:80])
    return int(re.sub(r"\D", "", found[0])) if found else None
