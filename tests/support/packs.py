"""The manual's example pack, which has a table of every kind."""

import re

from tests.support.outside import ROOT

PAGE = (ROOT / "docs/authors/packs.md").read_text(encoding="utf-8")
MARSH, PRESET = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
BRIDGED = ["first-blood", "warband"]
CAUSEWAY = {"first-blood": {"scenario": "the-causeway"}}


def edited(*changes):
    """The pack with each old text, which it holds once, replaced by the new."""
    text = MARSH
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def line_with(text, part):
    return text[: text.index(part)].count("\n") + 1
