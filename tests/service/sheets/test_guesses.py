"""Kinds of sign-up sheet: headings in five languages, exports, chat lists and statuses."""

import pytest

from tests.service.sheets.workbooks import xlsx
from warband_service.sheets.sign_ups.players import read_players

ANN, BO = "Ann Aske", "Bo Birk"


def read(file):
    sheet = read_players(file.encode() if isinstance(file, str) else file)
    assert sheet.errors == []
    return sheet


def told(file):
    sheet = read(file)
    return [row.name for row in sheet.rows], [(each.row, each.code) for each in sheet.warnings]


@pytest.mark.parametrize(
    "headings",
    [
        "Player Name;Club / Team;Army",
        "PlayerName;ClubName;FactionName",
        "Name (first, last);Your gaming club, if any;Which faction will you play? Pick one.",
        "Wie heißt du?;Dein Verein;Welche Armee spielst du?",
        "Spielername;Vereinsname;Fraktion",
        "Teilnehmer;Mannschaft;Armee",
        "Nom et prénom;Association;Quelle armée jouez-vous ?",
        "Nom, prénom;Équipe;Faction jouée",
        "Nom du joueur;Nom du club;Armée",
        "Nombre y apellidos;Equipo;Facción",
        "¿Cómo te llamas?;Asociación;¿Qué ejército juegas?",
        "Nombre completo;Club;Ejército",
        "Nome e cognome;Associazione;Fazione",
        "Giocatore;Squadra;Quale esercito giocherai?",
        "Name / Nom;Verein / Club;Armee / Armée",
    ],
)
def test_headings_are_known_in_five_languages(headings):
    sheet = read(f"{headings}\nAnn Aske;Fen;Nords\n")
    assert [(row.name, row.club, row.faction) for row in sheet.rows] == [(ANN, "Fen", "Nords")]
    assert sheet.warnings == []


@pytest.mark.parametrize(
    "file",
    [
        "Nachname,Vorname\nAske,Ann",
        "Nom,Prénom\nAske,Ann",
        "Nombre,Apellidos\nAnn,Aske",
        "Cognome,Nome\nAske,Ann",
        "Given name,Family name,Nickname\nAnn,Aske,annA",
        "Nombre de places,Prénom du participant,Nom du participant\n1,Ann,Aske",
        "Buyer name,Ticket name,Name,Event name\nDi Dow,Entry,Ann Aske,Cup",
        "Billing first name,Billing last name,Attendee\nDi,Dow,Ann Aske",
        "Rank,Player ID,Name,Wins\n1,48213,Ann Aske,3",
        "Name,Army list,Team captain,Club member?\nAnn Aske,2 Levy,Di Dow,yes",
        "Name,Email,Emergency contact name\nAnn Aske,ann@example.org,Di Dow",
        "Name,Order cancelled,Refunded amount,Checked in\nAnn Aske,0,0.00,No",
        "Pseudo,Name,Billing State,listStatus\nannA,Ann Aske,TX,passed",
        "Name,Club\n1. Ann Aske,",
    ],
)
def test_the_players_name_is_found_among_others(file):
    sheet = read(file)
    assert [(row.name, row.club, row.faction) for row in sheet.rows] == [(ANN, None, None)]
    assert sheet.warnings == []


@pytest.mark.parametrize(
    ("file", "name", "code"),
    [
        ("Name,Attendee first name,Attendee last name\nDi Dow,Ann,Aske", ANN, "two-columns"),
        ("First name,Last name,Player name\nDi,Dow,Ann Aske", ANN, "two-columns"),
        ("Email,Name to print on the badge\nann@example.org,Ann Aske", ANN, "guessed-column"),
        ("Name,Nazwisko\nAnn,Aske", "Ann", "half-names"),
        ("Vorname,Verein\nAnn,Fen", "Ann", "half-names"),
        ("First name,Last name\nAnn,", "Ann", "half-names"),
        (xlsx([["First name", "Last name"], ["Ann", "#REF!"]]), "Ann", "half-names"),
        ("Name,Club\nAnn Aske (paid),Fen", "Ann Aske (paid)", "odd-name"),
        ("Name\n**Ann**", "**Ann**", "odd-name"),
        ("First name,Attendee last name\nDi,Aske", "Di Aske", "guessed-column"),
        ("Name,Club\nAnn & Bo,Fen", "Ann & Bo", "odd-name"),
        ("Name\nZoÃ« Ash", "ZoÃ« Ash", "garbled"),
        ("Name\nPawe?ek", "Pawe?ek", "garbled"),
    ],
    ids=lambda value: "xlsx" if isinstance(value, bytes) else None,
)
def test_a_doubtful_name_is_told(file, name, code):
    names, warnings = told(file)
    assert (names, [code for _, code in warnings]) == ([name], [code])


def test_a_sheet_without_its_names_does_not_enter_its_clubs():
    assert read("Club,Paid\nFen,15\n").names_in_doubt


def test_a_label_may_have_a_remark_beside_it():
    file = "Name,Notes\nAnn Aske,\nWaiting list,in this order\nBo Birk,\n"
    assert told(file) == ([ANN], [(3, "label"), (4, "not-playing")])


def test_tallies_below_the_players_are_left_out():
    file = "Name,Paid\nAnn Aske,15\n\nPaid,1\nPlaces left,14\n"
    assert told(file) == ([ANN], [(4, "total"), (5, "total")])


def test_a_numbered_player_is_no_heading():
    assert told("Player 1,Fen\nPlayer 2,Fen")[0] == ["Player 1", "Player 2"]


def test_a_row_with_half_a_name_is_told():
    assert told("Nome,Cognome\nAnn,Aske\nBo,") == ([ANN, "Bo"], [(3, "half-name")])


@pytest.mark.parametrize(
    ("file", "in_doubt"),
    [
        ("Ann Aske,Fen\nBo Birk,Fen", True),
        ("E-mail,Imię i nazwisko\na@example.org,Ann Aske\nb@example.org,Bo Birk", True),
        ("1,Ann Aske,a@example.org,yes\n2,Bo Birk,b@example.org,no", False),
    ],
)
def test_without_a_known_heading_the_names_are_found_by_their_look(file, in_doubt):
    names, warnings = told(file)
    assert (names, read(file).names_in_doubt) == ([ANN, BO], in_doubt)
    assert (1, "guessed-column") in warnings


@pytest.mark.parametrize(
    ("heading", "plays", "does_not"),
    [
        ("Status", "Completed", "Cancelled by the buyer"),
        ("Ticket type", "Player", "Spectator ticket"),
        ("Notes", "vegan", "WAITLISTED"),
        ("Dropped", "FALSE", "TRUE"),
        ("Order cancelled", "0", "1"),
        ("Will you be attending?", "Yes", "No, sorry"),
        ("Payment", "Paid", "Refunded"),
        ("Teilnehmerstatus", "Nimmt teil", "Nimmt nicht teil"),
        ("Status", "bezahlt", "storniert"),
        ("Warteliste", "", "x"),
        ("Statut", "Validé", "Liste d\u2019attente"),
        ("État", "Payé", "Remboursée"),
        ("Estado", "Confirmado", "Lista de espera"),
        ("Estado del pedido", "Pagado", "Reembolsado"),
        ("Stato", "Confermato", "Annullato"),
        ("Stato", "Iscritta", "Lista d'attesa"),
    ],
)
def test_who_does_not_come_is_left_out(heading, plays, does_not):
    file = f"Name;{heading}\nAnn Aske;{plays}\nBo Birk;{does_not}\n"
    assert told(file) == ([ANN], [(3, "not-playing")])


@pytest.mark.parametrize(
    ("heading", "answer"),
    [
        ("Status", "Partially refunded"),
        ("Status", "Not cancelled"),
        ("Status", "Pending"),
        ("Status", "Unpaid"),
        ("Statut", "En attente de paiement"),
        ("Payment", "waiting"),
        ("Notes", "may have cancelled, ask him"),
        ("Attending the dinner?", "No"),
        ("Attending?", "Maybe"),
        ("Waiting list", "Cy Cole"),
    ],
)
def test_an_unclear_status_is_taken_and_told(heading, answer):
    assert told(f"Name;{heading}\nAnn Aske;{answer}\n") == ([ANN], [(2, "unsure-status")])


@pytest.mark.parametrize(
    "label",
    [
        "WAITING LIST (2):",
        "--- Warteliste ---",
        "Liste d'attente",
        "Suplentes",
        "Riserve",
        "Cancelled",
    ],
)
def test_a_label_leaves_out_the_rows_below_it(label):
    file = f"No,Name\n1,Ann Aske\n\n{label}\nNo,Name,Email\n1,Cy Cole\n,Players\n2,Bo Birk\n"
    names, warnings = told(file.replace("No,Name,Email", "No,Name"))
    assert names == [ANN, BO]
    assert warnings == [(4, "label"), (5, "repeated-headings"), (6, "not-playing"), (7, "label")]
    assert told(file)[0] == [ANN, BO]


@pytest.mark.parametrize(
    ("footer", "code"),
    [
        (",Summe,,30 €", "total"),
        ("Totale:,2,,", "total"),
        (",Total paid,,30", "total"),
        (",2 jugadores,,", "total"),
        ("Report generated by the box office,,,", "empty-slot"),
        (",Exported 2027-03-01 10:00,,", "note"),
        (",Please pay before the day!,,", "note"),
        ("3,,,FALSE", "empty-slot"),
        (",,,30 EUR", "empty-slot"),
        ("3,,,not yet", "empty-slot"),
        (",```,,", "divider"),
        ("3,frei,,", "empty-slot"),
        ("3,abgesagt,,", "not-playing"),
        ("3,-,-,", "empty-slot"),
    ],
)
def test_what_stands_below_the_players_is_left_out(footer, code):
    file = f"No,Name,Club,Paid\n1,Ann Aske,Fen,15\n2,Bo Birk,,15\n{footer}\n"
    assert told(file) == ([ANN, BO], [(4, code)])


def test_names_that_begin_like_something_else_are_names():
    names = [
        "Nick",
        "Total Carnage",
        "Player 1",
        "Christian Last",
        "Sum Li",
        "Jo Reserve",
        "Dr. No",
    ]
    assert told("\n".join(names))[0] == told("\n".join(["Name", *names]))[0] == names


@pytest.mark.parametrize(
    "file",
    [
        "Spring Cup, 6 March\nAdd your name\n1) Ann Aske\n2) Bo Birk\n3)\nReserves:\n1) Cy Cole",
        "*Spring Cup* 🎲\n1.\u2060 \u2060Ann Aske\n2.\u2060 \u2060Bo Birk\n3. Cy Cole (cancelled)",
        "1 Ann Aske\n2 Bo Birk\n3 TBD",
        "1\ufe0f\u20e3 Ann Aske\n2\ufe0f\u20e3 Bo Birk",
        "Wer kommt am Samstag?\n• Ann Aske\n• Bo Birk",
        "- Ann Aske\n- Bo Birk\n\nSee you there",
        "1. Ann Aske - Nords\n2. Bo Birk\n3. Cy Cole - Spires - cancelled",
        "1. Ann Aske, Nords\n2. Bo Birk, Spires",
        "Spring Open 2027\n\nAnn Aske\nBo Birk",
        "Liste des joueurs\nAnn Aske\nBo Birk",
    ],
)
def test_a_list_from_a_chat_gives_only_its_names(file):
    assert told(file)[0] == [ANN, BO]


def test_titles_and_labels_above_the_headings_are_left_out():
    file = "Name:,Spring Cup\nPlayers,2\n\nNome,Pagato\nAnn Aske,sì\nBo Birk,no\n"
    assert told(file) == ([ANN, BO], [(1, "above-headings"), (2, "above-headings")])


def test_the_tab_of_players_is_chosen_over_fuller_ones():
    fuller = [["Name", "Club", "Email"], ["Cy Cole", "Fen", "cy@example.org"]]
    file = xlsx([["Read me"], ["Pay first"]], Warteliste=fuller, Mai=[["Name"], [ANN]])
    assert (told(file)[0], read(file).tab) == ([ANN], "Mai")


def test_names_on_one_line_are_one_row_and_the_warning_differs_from_a_lists():
    one_line, listed = (
        next(each.detail for each in read(file).warnings if each.code == "no-headings")
        for file in (f"{ANN}, {BO}", f"{ANN}\n{BO}")
    )
    assert ANN in listed
    assert ANN not in one_line
