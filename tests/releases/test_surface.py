"""A program written against a release keeps working in every later one."""

from pathlib import Path

from tests.releases.surface import surface

PINNED = Path(__file__).with_name("surface.txt").read_text().splitlines()


def test_nothing_public_has_vanished_or_changed():
    # An argument or field may be added at the end, with a default. Nothing else may change.
    now = surface()
    gone = [old for old in PINNED if not any(extends(new, old) for new in now)]
    assert gone == []


def test_whatever_is_newly_public_is_pinned():
    unpinned = sorted(set(surface()) - set(PINNED))
    assert unpinned == [], "If these are to be kept for ever, add them to surface.txt."


def extends(new, old):
    if new == old or not old.endswith(")"):
        return new == old
    if old.startswith(("route ", "answer ", "logged ")):  # JSON has no order.
        return new.startswith(old.partition("(")[0] + "(") and listed(new) >= listed(old)
    return new.startswith(old[:-1] + ("" if old.endswith("()") else ", "))


def listed(line):
    return set(line.partition("(")[2].removesuffix(")").split(", ")) - {""}
