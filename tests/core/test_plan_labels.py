"""The labels and the key of a plan."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from warband_core import Circle, Plan, Polygon
from warband_core.drawing.key import key_lines
from warband_core.drawing.svg.labels import place_labels
from warband_core.drawing.svg.scenes import draw_svg
from warband_core.drawing.text.scenes import draw_text

PHONE_LETTER = 48 / 21


def labels_of(*shapes):
    return place_labels(Plan("Table", 48, 48, '"', shapes), shapes, PHONE_LETTER)


def card(x, y, label):
    return Polygon("token", ((x, y), (x + 2.5, y), (x + 2.5, y + 3.5), (x, y + 3.5)), "a", label)


def test_cards_that_touch_are_all_named_and_a_far_label_points_at_its_own():
    names = ["Bulwark", "Pikes", "Mender", "Ranger", "Levy"]
    labels = labels_of(*(card(18 + 2.5 * n, 0, name) for n, name in enumerate(names)))
    assert [label.words for label in labels] == names
    far = [label for label in labels if label.box.south > 6]
    assert far
    for label in far:
        (west, _), (east, _), *_ = label.shape.points
        assert west <= label.pointer[1][0] <= east


def test_a_label_that_fits_is_written_on_its_piece():
    assert [label.inscribed for label in labels_of(card(4, 4, "2"), card(14, 4, "Pikes"))] == [
        True,
        False,
    ]


def test_figures_that_stand_together_share_a_label():
    figures = [Circle("figure", x, 9, 0.5, "a", "Levy") for x in (4, 8, 6, 40)]
    assert len(labels_of(*figures)) == 2


spots = st.floats(0, 48)
roles = st.sampled_from(["area", "ground", "marker", "token", "figure"])
names = st.sampled_from(["1", "Levy", "Ranger 2", "W" * 80])


@settings(deadline=None, max_examples=40)
@given(
    st.lists(st.builds(Circle, roles, spots, spots, st.floats(0, 9), st.none(), names), max_size=48)
)
def test_no_label_covers_another_or_leaves_the_table(shapes):
    boxes = [label.box for label in labels_of(*shapes)]
    assert not any(one.overlap(other) for one, other in combinations(boxes, 2))
    assert all(-1e-9 <= edge <= 48 + 1e-9 for box in boxes for edge in box)


def test_the_key_has_what_is_on_the_table_in_the_games_words_or_else_its_role():
    shapes = (card(4, 4, ""), Circle("token", 9, 9, 1, "b"), Circle("solid", 20, 20, 3))
    plan = Plan("Table", 48, 48, '"', shapes, (("token", "Decoy"), ("figure", "Soldier")))
    assert key_lines(plan, shapes) == [("token", "Decoy", ("a", "b")), ("solid", "solid", (None,))]
    for drawn in (draw_svg([plan]), draw_text([plan])):
        assert "Decoy" in drawn
        assert "Soldier" not in drawn
