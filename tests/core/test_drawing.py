import math
import re
import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warband_core import Cell, Circle, Counter, Facts, Grid, Heading, Piece, Plan, Polygon
from warband_core.drawing.svg.scenes import draw_svg
from warband_core.drawing.text.scenes import draw_text

ROLES = ("area", "ground", "solid", "marker", "token", "figure")


def svg(*scenes):
    return ElementTree.fromstring(draw_svg(scenes).encode())


def lettering(node):
    return [text.text or "" for text in node.findall(".//{*}text")]


def placed(node, x=0.0, y=0.0):
    """Every element, with the origin that its numbers are measured from."""
    if moved := re.fullmatch(r"translate\((\S+) (\S+)\)", node.get("transform", "")):
        x, y = x + float(moved[1]), y + float(moved[2])
    yield node, x, y
    for child in node:
        yield from placed(child, x, y)


def named(root, label):
    """The outline of the shape with this label."""
    return next(g[1] for g in root.findall(".//{*}g") if g.findtext("{*}title") == label)


def position(root, words):
    text = next(text for text in root.findall(".//{*}text") if text.text == words)
    return float(text.get("x")), float(text.get("y"))


def width(line):
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in line)
    return len(line) + wide - sum(unicodedata.category(c) in ("Mn", "Me", "Cf") for c in line)


def rectangle(west, south, east, north):
    return ((west, south), (east, south), (east, north), (west, north))


def board(*pieces, columns=("Left", "Right")):
    return Grid("Board", ("Top",), columns, (Cell(0, 0, pieces),))


def table(*shapes, size=48):
    return Plan("Table", size, size, "in", shapes)


def everywhere(words):
    piece = Piece(words, "a", words, (Counter(words, 1, 2),), (words,))
    shapes = tuple(Circle(role, 24, 24, 9, "b", words) for role in ROLES)
    return [
        Grid(words, (words,), (words,), (Cell(0, 0, (piece,)),), (Heading(words),)),
        Plan(words, 48, 48, words, shapes),
        Facts(words, ((words, words),)),
    ]


def test_scenes_stack_in_one_titled_image():
    root = svg(board(), Facts("Score", (("Ann", "3"),)))
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert root.get("role") == "img"
    assert root.findtext("{*}title") == "Board; Score"
    assert position(root, "Board")[1] < position(root, "Score")[1] < float(root.get("height"))


def test_no_scenes():
    assert lettering(svg()) == ["Nothing to show yet"]
    assert draw_text([]) == ""


def test_markup_in_a_name_stays_text_and_nothing_needs_a_csp_exception():
    words = '"><script>&amp;'
    root = svg(*everywhere(words))
    assert words in lettering(root)
    assert root.find(".//*[@data-piece]").get("data-piece") == words
    tags = {node.tag.partition("}")[2] for node in root.iter()}
    assert tags <= {"svg", "title", "g", "rect", "line", "circle", "polygon", "text"}
    names = {name for node in root.iter() for name in node.attrib}
    assert not [name for name in names if re.match("style|on|.*href", name)]


def test_control_characters_are_dropped():
    dirty, clean = everywhere("A\x00\x1b\x9bn\ud800\uffff\u202en\r\nLee"), everywhere("Ann Lee")
    assert draw_svg(dirty) == draw_svg(clean)
    assert draw_text(dirty) == draw_text(clean)


@pytest.mark.parametrize("words", ["W" * 5000, "long words " * 500, "弓" * 5000], ids=len)
def test_long_text_is_cut_short(words):
    lines = lettering(svg(*everywhere(words)))
    assert max(map(len, lines)) < 160
    assert any(line.endswith("…") for line in lines)
    assert max(map(width, draw_text(everywhere(words)).splitlines())) <= 100


def test_a_piece_shows_its_side_counters_and_notes_in_words():
    piece = Piece("b1-1", "b", "Scout", (Counter("Life", 3, 5),), ("Hidden",), active=True)
    card = svg(board(piece)).find(".//*[@data-piece='b1-1']")
    assert lettering(card) == ["Scout", "B", "Life", "3/5", "Hidden"]
    assert "acts now" in card.findtext("{*}title")


def test_64_pieces_in_a_cell_all_show_and_none_overlap():
    pieces = [Piece(f"p{n}", "a", f"Scout {n}", (Counter("Life", n),)) for n in range(64)]
    root = svg(board(*pieces, columns=tuple("uvwxyz")))
    boxes = [
        (x, y, x + float(node[1].get("width")), y + float(node[1].get("height")))
        for node, x, y in placed(root)
        if node.get("data-piece")
    ]
    assert len(boxes) == 64
    for n, (left, top, right, bottom) in enumerate(boxes):
        assert right < float(root.get("width"))
        assert bottom < float(root.get("height")) < 1500
        assert all(b[2] <= left or right <= b[0] or b[3] <= top for b in boxes[:n])
    assert re.findall(r"Scout \d+", draw_text([board(*pieces)])) == [p.title for p in pieces]


def test_a_piece_outside_the_grid_is_reported():
    grid = Grid("Board", ("Top",), ("Left",), (Cell(-1, 0, (Piece("p", None, "Lost"),)),))
    for drawn in (draw_svg([grid]), draw_text([grid])):
        assert "Lost" not in drawn
        assert "outside the grid, not drawn: 1" in drawn


@pytest.mark.parametrize("size", [24, 48])
def test_a_plan_is_to_scale_with_north_up(size):
    root = svg(table(Circle("figure", 6, 18, 0.5, "a", "One"), size=size))
    inch = float(root.find(".//{*}svg").get("width")) / size
    circle = [float(named(root, "One").get(name)) / inch for name in ("cx", "cy", "r")]
    assert circle == pytest.approx([6, size - 18, 0.5])
    assert lettering(root).count(str(size)) == 2


def test_every_role_and_side_has_its_own_look():
    kinds = [(role, side) for role in ROLES for side in ("a", "b", None)]
    looks = {draw_svg([table(Circle(role, 9, 9, 2, side))]) for role, side in kinds}
    drawn = {re.search(r"<svg width.*?</svg>", look)[0] for look in looks}
    assert len(drawn) == len(kinds)


@pytest.mark.parametrize("role", ROLES)
def test_sides_differ_in_more_than_colour(role):
    root = svg(table(*(Circle(role, 9, 9, 2, side, side) for side in "ab")))
    a, b = (named(root, side) for side in "ab")
    assert any(a.get(name) != b.get(name) for name in ("stroke-width", "stroke-dasharray"))


def test_an_area_is_labelled_at_its_edge_clear_of_a_token_labelled_in_its_middle():
    area = Polygon("area", rectangle(0, 0, 48, 18), "a", "Home")
    root = svg(table(area, Polygon("token", rectangle(1, 0, 3.5, 3.5), "a", "a-1")))
    inch = float(root.find(".//{*}svg").get("width")) / 48
    assert [n / inch for n in position(root, "a-1")] == pytest.approx([2.25, 46.25], abs=0.3)
    assert [n / inch for n in position(root, "Home")] == pytest.approx([46.5, 47], abs=1)


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf, 1e308])
def test_impossible_numbers_are_reported_and_the_rest_is_drawn(number):
    plan = table(
        Circle("figure", number, 1, 1),
        Circle("figure", 1, 1, number),
        Polygon("solid", rectangle(0, 0, 1, number)),
        Circle("marker", 9, 9, 0, None, "Well"),
    )
    for draw in (draw_svg, draw_text):
        assert "not drawn: 3" in draw([plan])
        assert "Well" in draw([plan])
        assert "no size" in draw([table(size=number)])


def test_a_grid_and_facts_as_text():
    scout = Piece("p", "a", "弓兵", (Counter("Life", 3, 5), Counter("Luck", 1)), ("Hidden",), True)
    cells = (Cell(0, 1, (scout,)),)
    grid = Grid("Board", ("Top",), ("Left", "Right"), cells, (Heading("Ann", 2, "a"),))
    assert draw_text([grid, Facts("Score", (("Ann", "3"), ("Bo", "12")))]).splitlines() == [
        "Board",
        "┌─────┬───────────────────────────────┐",
        "│     │ [A] Ann                       │",
        "├─────┼───────────┬───────────────────┤",
        "│     │ Left      │ Right             │",
        "├─────┼───────────┼───────────────────┤",
        "│ Top │           │ » [A] 弓兵        │",
        "│     │           │  Life 3/5, Luck 1 │",
        "│     │           │  Hidden           │",
        "└─────┴───────────┴───────────────────┘",
        "» acts now",
        "",
        "Score",
        "  Ann: 3",
        "  Bo:  12",
    ]


def test_a_wide_grid_is_split_into_tables():
    columns = tuple(f"c{n}" for n in range(30))
    drawn = draw_text([board(columns=columns)])
    assert tuple(re.findall(r"c\d+", drawn)) == columns
    assert max(map(width, drawn.splitlines())) <= 100


def test_a_plan_as_text_has_north_up_and_later_shapes_on_top():
    area = Polygon("area", rectangle(0, 0, 48, 2), "a", "Home")
    drawn = draw_text(
        [table(area, Circle("figure", 1.2, 0.5, 0.5, "a"), Circle("marker", 48, 48, 0))]
    )
    rows = [line[3:-1] for line in drawn.splitlines()[2:50]]
    assert rows == [" " * 95 + "+", *[" " * 96] * 45, "." * 96, "..a" + "." * 93]
    assert ". area, side A: Home (24, 1)" in drawn


words = st.text(st.characters(exclude_categories=()), max_size=40)
sides = st.sampled_from(["a", "b", None])
roles = st.sampled_from(ROLES)
numbers = st.floats(-5, 60) | st.floats()
places = st.integers(-1, 3)


def some(strategy, most=3):
    return st.lists(strategy, max_size=most).map(tuple)


counters = st.builds(Counter, words, st.integers(), st.none() | st.integers())
pieces = st.builds(Piece, words, sides, words, some(counters), some(words), st.booleans())
cells = st.builds(Cell, places, places, some(pieces, 6))
headings = st.builds(Heading, words, places, sides)
circles = st.builds(Circle, roles, numbers, numbers, numbers, sides, words)
polygons = st.builds(Polygon, roles, some(st.tuples(numbers, numbers), 5), sides, words)
scenes = (
    st.builds(Grid, words, some(words), some(words, 10), some(cells), some(headings))
    | st.builds(Plan, words, numbers, numbers, words, some(circles | polygons, 6))
    | st.builds(Facts, words, some(st.tuples(words, words), 6))
)


@settings(deadline=None)
@given(scenes)
def test_any_scene_draws(scene):
    for node in svg(scene).iter():
        assert all(float(node.get(name, 0)) >= 0 for name in ("width", "height", "r"))
    for line in draw_text([scene]).split("\n"):
        assert width(line) <= 100
        assert not [c for c in line if unicodedata.category(c) in ("Cc", "Cs")]
