"""The words of sign-up sheets, in English, German, French, Spanish and Italian.

Each pattern is for text that `plain` has been through.
"""

import re

from warband_core.tournament.tournament import folded


def plain(text: str) -> str:
    """Only the words: lower case, without accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", folded(text[:300])))


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_PLAYERS = (
    r"players?|participants?|attendees?|entrants?|competitors?|(?:spieler|teilnehmer)(?:s|in|innen)?"
    r"|joueurs?|joueuses?|inscrit[oe]?s?|jugador(?:a|es)?|participantes?|asistentes?|giocator[ei]"
    r"|partecipant[ei]|iscritt[oaie]"
)

# In a heading, each is looked for in turn and taken out.
IN_HEADINGS = {
    "email": _any_of(r"(?:e ?)?mail(?:adresse)?|courriel|correo|posta elettronica"),
    "tag": _any_of(
        r"(?:user|nick|display|screen|spitz|benutzer) ?name|gamer ?tag|handle|alias|pseudo(?:nyme)?"
        r"|apodo|soprannome|nombre de usuario|nome utente|nom d utilisateur"
    ),
    "first": _any_of(
        r"(?:first|given|christian) ?names?|first|forenames?|vor(?:namen?)?|prenoms?|nombre de pila"
        r"|voornaam"
    ),
    "last": _any_of(
        r"(?:last|family|second) ?names?|last|surnames?|(?:nach|familien|zu)name|nom de famille"
        r"|(?:primer |segundo )?apellidos?|cognome|achternaam"
    ),
    "full": _any_of(r"full|real|whole|vollstandiger|voller|ganzer|completo?"),
    "name": _any_of(r"names?|namen|noms?|nombres?|nome|nominativo|naam"),
    "asks-name": _any_of(r"heisst|heissen|appelles|appelez|llamas|chiami"),
    "player": _any_of(_PLAYERS),
    "club": _any_of(
        r"[ck]lubs?|vereins?|gaming ?group|asso[cz]ia[tcz]ione?|asociacion|asso|circolo"
    ),
    "team": _any_of(r"teams?|mannschaft|equip[eo]|squadra"),
    "faction": _any_of(r"factions?|fraktion|faccion|fazione"),
    "army": _any_of(r"army|armee|ejercito|esercito|armata"),
    "id": _any_of(r"id|number|nummer|numero|nr|no"),
    "list": _any_of(r"list[aes]?|roster"),
    "other": _any_of(
        r"buyer|purchaser|billing|order|parent|guardian|emergency|captain|opponent|event|tournament"
        r"|ticket|product|item|discord|points|kaufers?|bestellers?|turniers?|acheteur|payeur|tournoi"
        r"|billet|comprador|evento|torneo|entrada|acquirente|biglietto|organi[sz]\w+"
    ),
    "filler": _any_of(
        r"what|which|is|are|s|your|you|the|an?|and|or|of|please|enter|choose|select|will|be|do|in"
        r"|play(?:ing)?|bring(?:ing)?|for|with|from|optional|required|if|any|address|contact|home"
        r"|gaming|wie|was|ist|lautet|dein(?:e|er)?|ihre?|du|sie|und|oder|des|der|welche[mnrs]?"
        r"|spielst|spielen|bitte|adresse|quel(?:le)?|est|votre|vous|to?n|ta|tu|te?|comment|et|ou|de"
        r"|d|l[ae]?|jou(?:es|ez|erez|ee)|cual|que|como|es|su|y|o|del|el|juegas|jugaras|direccion"
        r"|electronico|qual|quale|che|come|ti|il|tu[oa]|e|di|della|giochi|giocherai|indirizzo"
        r"|juego|appartenenza"
    ),
}
GLUED = re.compile(rf"\b({_PLAYERS}|club|team|vereins?|army|armee|faction|full)(?=name|list|id\b)")
"""The first half of a compound such as `Spielername`."""
BESIDE_HEADING = re.compile(r"\(.*?\)|\[.*?\]|(?<=\w)\s*[?\n].*", re.DOTALL)
"""What a heading as it was typed says in brackets, after its question or on a second line."""

TEAM_HEADING = _any_of(
    r"teams?|squads?|pairs?|duos?|doubles|partnership|mannschafts?(?:name)?|paar|doppel|equip[eo]"
    r"|binome|pareja|squadra|coppia"
)
BOARD_HEADING = _any_of(
    r"boards?|seat|slot|position|pos|(?:roster|playing) order|brett|echiquier|tablero|scacchiera"
)
MEMBER = _any_of(r"(?:team ?)?(?:members?|mates?)|mitglied|membre|miembro|membro|p")
PARTNER = _any_of(r"partners?(?:in)?|team ?mate|mitspieler|partenaire|companer[oa]|compagn[oa]")
CAPTAIN = _any_of(r"captain|kapitan|capitaine|capitano?")
NO_TEAM = _any_of(r"free agents?|solo|single|(?:looking for|needs?|no)(?: a)? (?:team|partner)")

PLAYING = _any_of(
    rf"(?:confirmed |registered |paid )?(?:{_PLAYERS})|confirm\w+|attending|going|registered|active"
    r"|complete\w*|paid|checked in|valid\w*|approved|accepted|ok|bestatigt|angemeldet|bezahlt"
    r"|abgeschlossen|nimmt teil|aktiv|payee?|presente?|participe|pagad[oa]|asistira|activo"
    r"|confermat[oai]|pagat[oa]|attivo"
)
NOT_PLAYING = _any_of(
    r"cancell?(?:ed|ations?)|refunded|void(?:ed)?|withdrawn|withdrew|dropped(?: out)?|drop ?outs?"
    r"|declined|rejected|deleted|transferred|no show|not (?:attending|coming|going|playing)"
    r"|wait(?:ing)? ?list(?:ed)?|waiting|reserves?(?: list)?|stand ?by|spectators?|visitors?",
    r"storniert|abgesagt|absagen?|abgemeldet|(?:zu)?(?:ruck)?erstattet|zuruckgezogen|warteliste"
    r"|nachrucker|ersatz(?:spieler)?|nimmt nicht teil|zuschauer|besucher",
    r"annulee?s?|annulations?|remboursee?s?|desistee?s?|desistements?|(?:liste d|en) attente"
    r"|remplacants?|ne participe pas|spectateurs?|visiteurs?",
    r"(?:cancelad|anulad|reembolsad|retirad)[oa]s?|bajas?|(?:lista de|en) espera|suplentes?"
    r"|no asist\w+|espectador(?:es)?|visitantes?",
    r"(?:annullat|cancellat|rimborsat|ritirat|disdett)[oaie]|(?:lista di?|in) attesa|riserv[ae]"
    r"|non partecipa|spettator[ei]|visitator[ei]",
)
HEDGED = _any_of(
    r"not|non|no|nicht|pas|un\w+|parti(?:al|ell)\w*|teilweise|par[cz]ialmente|payment|paiement"
    r"|pago|pagamento"
)
"""Beside a status, it may mean something else: `partially refunded`, `waiting for payment`."""
WAITING = _any_of(r"waiting|en attente|en espera|in attesa")
"""For a place; or, under a heading about payment, for the money."""
STATUS_HEADING = _any_of(r"(?<!list )(?!list)\w*status|statut|etat|estado|stato|rsvp")
TICKET_HEADING = _any_of(r"ticket\w*|tarif|billet|entrada|biglietto")
COMING_HEADING = _any_of(
    r"attend(?:ing|ance)?|coming|rsvp|teilnahme|kommst|participation|participerez|viens|asistencia"
    r"|asistiras|partecipazione|parteciperai"
)
OF_THE_ORDER = _any_of(r"order|ticket|is|has|on|the|at|date|auf|der|en|in|sur")
YES = _any_of(r"yes|y|x|true|1|ja|wahr|oui|vrai|si|verdadero|vero")
NO = _any_of(r"no|n|false|0(?: 0+)?|nein|falsch|non|faux|falso")
NOTHING = _any_of(
    r"n a|no|none|no (?:club|team)|tb[acd]|undecided|not sure(?: yet)?|nein|ohne|non|aucune?"
    r"|kein(?:e|er)?(?: verein)?|sans club|ningun[oa]|sin club|nessun[oa]"
)
FREE_PLACE = _any_of(
    r"n a|tb[acd]|(?:free|open|empty|vacant|available)(?: slot| spot| place)?|frei(?:er platz)?"
    r"|offen|(?:place |plaza )?libre|vacante|(?:posto )?libero"
)
TOTAL = _any_of(
    r"(?:grand |sub|sous |gesamt)?(?:total[es]?|totaux|summe|sum|count|gesamt|insgesamt|anzahl"
    rf"|somme|suma)(?: (?:de|of|\d+|paid|general|eur|gbp|usd|{_PLAYERS}))*",
    rf"\d+(?: \d+)? (?:{_PLAYERS})(?: total)?",
)
TITLE = _any_of(
    r"20\d\d|cup|open|tournament|championship|league|sign ?ups?|registrations?|entries|\w*turnier"
    rf"|anmeldungen|tournoi|inscriptions|torneo|inscripciones|iscrizioni|{_PLAYERS}"
)
