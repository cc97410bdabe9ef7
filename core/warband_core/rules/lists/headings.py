"""The headings of army lists, in English, German, French, Spanish and Italian."""

import re
import unicodedata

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


def plain(heading: str) -> str:
    """`Base (mm)` and `base_mm` are both `base mm`, and `Unité` is `unite`."""
    letters = unicodedata.normalize("NFKD", heading[:200].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def meaning_of(heading: str) -> str:
    """Our word for a heading, or else the heading in plain letters."""
    return _MEANINGS.get(word := plain(heading), word)
