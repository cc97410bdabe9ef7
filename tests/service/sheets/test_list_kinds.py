"""Army lists as people bring them: the files in `lists/`, and more of their kinds."""

import csv
import io
import json
import zipfile
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest

from tests.service.sheets.workbooks import xlsx
from tests.support.army_lists import cards_of, read
from tests.support.messages import mentions
from warband_core import LocalGame, Refusal
from warband_core.errors import Malformed, TooLarge

FILES = Path(__file__).parent / "lists"
LEVIES = ["levy", "levy", "ogre"]
AXEMEN, CHIEF = ("Axemen", 140, 6), ("Chief", 100, 1)
READINGS = {
    "builder-text.txt": [
        ("Chieftain", 100, 1),
        ("Axemen", 140, 3),
        ("Axemen", 160, 4),
        ("Hounds", 100, 3),
    ],
    **{name: [("Axemen", 140, 1)] for name in ("roster.ros", "roster.rosz", "new-recruit.json")},
    **dict.fromkeys(["plain.txt", "2x.txt", "total.csv", "no-column.csv"], LEVIES),
    "no-base.csv": [AXEMEN, CHIEF],
    "line-points.csv": [AXEMEN, AXEMEN, CHIEF],
    "upgrades.csv": [("Axemen", 160, 6), CHIEF],
}


@pytest.fixture(scope="module")
def game():
    return LocalGame(["first-blood"])


def zipped(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in files.items():
            package.writestr(f"{name}.ros", content)
    return buffer.getvalue()


def saved_otherwise(path):
    data = path.read_bytes()
    yield data
    text = (zipfile.Path(path, "Raid.ros") if path.suffix == ".rosz" else path).read_text("utf-8")
    texts = [text]
    if path.suffix == ".csv":
        texts += [text.replace(",", separator) for separator in ";\t|"]
        yield xlsx(list(csv.reader(io.StringIO(text))))
    for text in texts:
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            for end in ("\n", "\r\n", "\r"):
                data = text.replace("\n", end).encode(encoding)
                yield zipped(Raid=data) if path.suffix == ".rosz" else data


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_a_sample_gives_its_right_reading_however_it_is_saved(game, path):
    for data in saved_otherwise(path):
        assert cards_of(read(game, data)) == READINGS[path.name], data


@pytest.mark.parametrize(
    "text",
    [
        "Levy x2\nOgre",
        "levy ×2\nOGRE x 1",
        "2 x Levy\n1×Ogre",
        "Levy (x2)\nOgre (1x)",
        "2 Levy\n1 Ogre",
        "Levy, Levy, Ogre",
        "2x Levy; Ogre",
        "- Levy\n- Levy\n- Ogre",
        "• Levy x2\n\n• Ogre\n",
        "1. Levy\n2. Levy\n3) Ogre",
        "1 Levy\n2 Levy\n3 Ogre\nTotal 325",
        "**Levy** x2\n**Ogre**",
        "Levy 75\nLevy - 75 pts\nOgre (175)",
        "2x Levy = 150\nOgre = 175\nTotal = 325",
        "2x Levy: 75 each\nOgre: 175\n325/500 points",
        "2x Levy (8) [150]\nOgre (Warlord)\nTOTAL: 325 pts",
        "Ann's list (500 points)\nLevy x2\nOgre",
        "Coast raid\n\nLevy\nLevy\nOgre",
        "Player: Ann\nFaction: Nords\nCore:\n  2x Levy\nRare:\n  Ogre",
        "Core: Levy, Levy\nRare: Ogre",
        "# Mine\nInfantry\n  Levy x2\nSubtotal 150\nOgre\nTotal 325",
        "Einheiten\n2x Levy 150 Punkte\nOgre 175 Pkt.\nGesamt: 325",
        "Einheit;Anzahl;Punkte\nLevy;2;150\nOgre;1;175\nSumme;;325",
        "Unité;Quantité;Coût\nLevy;2;75\nOgre;1;175",
        "Nom;Nombre\nLevy;2\nOgre;1",
        "Nombre,Cantidad,Puntos\nLevy,2,75\nOgre,1,175",
        "Unità,Quantità,Punti,Totale\nLevy,2,75,150\nOgre,1,175,175\nTotale,,,325",
        "Unit,Qty,Points,Total\nLevy,2,75,150\nOgre,1,175,325",
        "Unit,Qty,Points,Models\nLevy,2,150,16\nOgre,1,175,1",
        "Unit,Points\n2x Levy,150\nOgre,175",
        "No.,Unit\n1,Levy\n2,Levy\n3,Ogre",
        "#,Unit\n1,Levy\n2,Levy\n3,Ogre",
        "```csv\nUnit,Qty\nLevy,2E+00\nOgre,1\n```",
        'rows = [{unit = "Levy", qty = 2}, "Ogre"]',
        "Levy = 75\nlevy = 75\nOgre = 175",
        "Unit;#\nLevy;1\nLevy;2\nOgre;3",
        "Unit\nLevy\nLevy\nOgre\nTotal",
        "#,Unit\n2,Levy\n1,Ogre",
        "Total:,325\n\nUnit,Qty\nLevy,2\nOgre,1",
        '"Unit"\n"Levy"\n"Levy"\n"Ogre"',
    ],
)
def test_two_levy_and_an_ogre(game, text):
    assert cards_of(read(game, text)) == LEVIES


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Axemen, 6 models, 140 points\nChief 100", [AXEMEN, CHIEF]),
        ("Axemen (6) 140\nChief 100\n240 pts", [AXEMEN, CHIEF]),
        ("2x Axemen (6) 280\nTotal 280", [AXEMEN, AXEMEN]),
        ("2x Axemen (6) 140\nTotal 280", [AXEMEN, AXEMEN]),
        ("2x Axemen (6) @ 140", [AXEMEN, AXEMEN]),
        ("Axemen (6) 120\n  + Captain 20\nChief 100\nTotal 240", [AXEMEN, CHIEF]),
        ("Axemen (6) 140\n  - Captain (20 pts)\n  - Banner\nTotal 140", [AXEMEN]),
        (
            "Raid [240/500]\nNords\n== Chief [100]: Axe\n * Axemen (Old) (6) [140]: ",
            [CHIEF, ("Axemen (Old)", 140, 6)],
        ),
        ("Raid [95/500]\n * Levy (8) [95]: Captain", [("Levy", 95, 8)]),
        (
            "++ Warband (Nords) [240pts] ++\n+ HQ [100pts] +\nChief [100pts]: Axe\n"
            ". Horn\n+ Core +\nAxemen (6) [140pts]\n++ Total: [240pts] ++\nCreated with a builder",
            [CHIEF, AXEMEN],
        ),
        (
            "No.,Unit,Points,Models\n1,Chief,100,1\n2,Axemen,140,6\n,Total,380,",
            [CHIEF, AXEMEN, AXEMEN],
        ),
        ("Unit,Qty,Models,Total\nAxemen,2,6,280", [AXEMEN, AXEMEN]),
    ],
)
def test_profiles_of_ones_own(game, text, cards):
    assert cards_of(read(game, text)) == cards


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2x Levy\nOgre\nTotal: 300", [3, 300, 325, 25]),
        ("Raid [500/500]\n== Chief [100]:", [1, 500, 100, 400]),
        ("Unit,Points\nAxemen,140\nTotal,150", [3, 150, 140, 10]),
        ("Unit,Qty,Points,Total\nAxemen,2,140,290", [2, 290, 2, 140, 280]),
        ("Unit,Points,Upgrades\nAxemen,140,Captain (+20)", [2, 140, 160]),
        ("Unit,Qty,Points\nAxemen,2,280\nTotal,2,290", [3, 290, 280, 10]),
        ("Levy\n" * 5001, ["20,000"]),
        ("Levy\nOger", [2, "Oger", "ogre"]),
        ("Oger\n\nLevy\nLevy", [1, "Oger", "ogre"]),
        ("Axemen\nLevy", [1, "Axemen"]),
        ("Levy\nOger 175", [2, "Oger", "ogre"]),
        ("Levy, 2\nOgre, 1", [1, 2]),
        ("1 Ogre\n2 Levy", [2, 2]),
        ("2x Axemen 140", [1, 140, 70]),
        ("Axemen 140\n  Captain 20", [1, 140, 160]),
        ("Levy 90", [1, 75, 90]),
        ("Axemen 140 pts 160 pts", [1, "points"]),
        ("Squad,Qty\nLevy,2", [2, "Profile"]),
        ("Unit,Unit 2\nLevy,Ogre", [2, "Ogre", "unit 2"]),
        ("Fen Raiders\nLevy", [1, "Fen Raiders"]),
        ("# Nothing", ["list"]),
        ("Levy\n" + "x" * 1001, [2]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_doubt_or_a_difference_is_refused_by_its_line(game, text, values):
    refusal = read(game, text)
    assert isinstance(refusal, Refusal), refusal
    assert mentions(refusal.detail, *values)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Coast raid\n\nLevy\nLevy", [1, "Coast raid"]),
        ("My army\n\nUnit,Qty\nLevy,2", [1, "My army"]),
        ("Unit,Role\nLevy,Core", ["role"]),
        ("No.,Unit\n1,Ogre\n2,Levy", [3, 2]),
        ("Unit,Qty,Points,Models,Base\nAxemen,2,140,6,27", [2, 140, 70]),
        ("Axemen (6) 140\nChief (1) 100", [27]),
        ("Axemen 140, 27mm", ["Warriors", 1]),
        ("Levy: Captain", ["Captain"]),
    ],
)
def test_what_is_passed_over_or_taken_for_granted_is_remarked_on(game, text, values):
    [remark] = read(game, text).remarks
    assert mentions(remark, *values)


def selection(name, kind, points=None, *selections, number=1):
    costs = [{"name": " PL", "value": 3}, {"name": "pts", "value": points}] * (points is not None)
    parts = {"name": name, "type": kind, "number": number, "costs": costs, "selections": selections}
    return {key: value for key, value in parts.items() if value}


def as_xml(tag, part):
    held = {key: value for key, value in part.items() if isinstance(value, list | tuple)}
    attributes = "".join(f" {k}={quoteattr(str(v))}" for k, v in part.items() if k not in held)
    inner = (f"<{k}>{''.join(as_xml(k[:-1], each) for each in v)}</{k}>" for k, v in held.items())
    return f"<{tag}{attributes}>{''.join(inner)}</{tag}>"


def roster(total):
    captain = selection("Captain", "model", 20, selection("Horn", "upgrade", 20))
    axemen = selection("Axemen", "unit", 0, selection("Axeman", "model", 100, number=5), captain)
    chief = selection("Chief", "model", 90, selection("Axe", "upgrade", 10), axemen)
    allies = {"selections": [selection("Levy", "unit", 150, number=2)]}
    force = {"selections": [selection("Battle size", "upgrade", 0), chief], "forces": [allies]}
    return {"costs": [{"name": "pts", "value": total}], "forces": [force]}


@pytest.mark.parametrize(
    "saved", [lambda r: json.dumps({"roster": r}), lambda r: as_xml("roster", r)]
)
def test_a_roster_adds_up_its_nested_selections(game, saved):
    reading = read(game, saved(roster(390)))
    assert cards_of(reading) == [CHIEF, AXEMEN, "levy", "levy"]
    assert mentions(" ".join(reading.remarks), "Battle size", "Axe", "Horn")
    assert mentions(read(game, saved(roster(400))).detail, 400, 390, 10)


BAD_ROSTERS = {
    "cut": (b"<roster><forces>", Malformed),
    "entities": (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', Malformed),
    "deep": (
        b"<roster>" + b"<forces><force>" * 40 + b"</force></forces>" * 40 + b"</roster>",
        Malformed,
    ),
    "two": (zipped(a="<roster/>", b="<roster/>"), Malformed),
    "damaged": (zipped(a="<roster/>")[:40], Malformed),
    "unpacks-large": (zipped(a="<roster>" + " " * 2**23 + "</roster>"), TooLarge),
}


@pytest.mark.parametrize("kind", BAD_ROSTERS)
def test_a_bad_roster_is_refused(game, kind):
    data, error = BAD_ROSTERS[kind]
    with pytest.raises(error):
        read(game, data)
