"""Lists that are lines of text: typed, or copied from an army builder."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warband_core.rules.lists.headings import NAMING, meaning_of, plain
from warband_core.rules.lists.listing import (
    Line,
    Listing,
    Total,
    Unreadable,
    Vocabulary,
)
from warband_core.rules.lists.numbers import POINTS, total_in
from warband_core.rules.lists.phrase import lines_in, options_in
from warband_core.rules.packs.pack import nearest

LONGEST_LINE, LONGEST_LIST = 1000, 20_000
_BULLET = re.compile(r"(?:[^\w(\[\"'#@]+|\d{1,3}[.)](?!\d)|\[[ xX]?\])*")
_FRAMED = re.compile(r"([=+*~_-])\1*\s.*\s\1+|([=~-])\2+.*\2\2|(#|//).*")
_USED_OF_LIMIT = re.compile(rf"(?i)[\[(]\s*(\d[\d,. ]*)(?:{POINTS})?\s*/\s*\d[^\])]*[\])]")
_AMOUNT = re.compile(rf"(?i)\d[\d,.' ]*(?:{POINTS})?(?:\s*(?:/|of|von|sur|de|su)\s*\d[\d,. ]*)?")
_TITLE = re.compile(r"\b(list[ea]?|army|roster|armee|armeeliste|ejercito|esercito)\b")
_CREDIT = re.compile(r"(?i)(created|exported|generated|made) (with|by)\b|https?://")


class _Text(NamedTuple):
    """A line that holds something."""

    number: int
    indent: int
    whole: str
    bare: str
    """Without its bullet."""

    @property
    def place(self) -> str:
        return f"Line {self.number}"


def read_typed(lines: Sequence[str], words: Vocabulary, listing: Listing) -> None:
    if sum(map(len, lines)) > LONGEST_LIST:
        fix = "leave out the rules of its units"
        raise Unreadable("", f"A typed list has at most {LONGEST_LIST:,} characters; {fix}")
    _Typed(_filled(lines), words, listing).read()


def read_titles(lines: Sequence[str], listing: Listing) -> None:
    """What stands above a table's headings."""
    for text in _filled([line[:LONGEST_LINE] for line in lines])[:-1]:
        if (amount := _total(text, ("total",))) is not None:
            listing.add(Total(f"Row {text.number}", amount))
        else:
            listing.pass_over(f"Row {text.number}", text.whole, "a title")


def _filled(lines: Sequence[str]) -> list[_Text]:
    texts: list[_Text] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if len(line) > LONGEST_LINE:
            limit = f"A line has at most {LONGEST_LINE:,} characters"
            raise Unreadable(f"Line {number}", f"{limit}; give each entry a line of its own")
        whole = re.sub(r'"|\*\*|[\u200b\ufeff]', "", line).strip().strip(",;|\t ")
        if bare := _BULLET.sub("", whole, 1):
            indent = len(line) - len(line.lstrip(" .\xa0"))
            texts.append(_Text(number, indent + line.startswith("\t"), whole, bare))
    return texts


def _total(text: _Text, labels: Sequence[str] = ("total", "points")) -> int | None:
    """The amount of `Total: 325`, `325/500 points` or `Coast raid [325/500]`."""
    if used := _USED_OF_LIMIT.search(text.bare):
        return total_in(used[1])
    label = meaning_of(re.sub(rf"(?i)(?<![^\W\d]){POINTS}", "", _AMOUNT.sub(" ", text.bare)))
    if label in labels or (not label and "points" in labels):
        return total_in(text.bare)
    return None


class _Typed:
    def __init__(self, texts: list[_Text], words: Vocabulary, listing: Listing) -> None:
        self.texts, self.words, self.listing = texts, words, listing
        self.heading = self.section = ""
        self.above: _Text | None = None
        """The line of the latest entry, which those indented below it belong to."""
        self.exported = any(_USED_OF_LIMIT.search(t.bare) or _CREDIT.match(t.bare) for t in texts)
        self.begun = False

    def read(self) -> None:
        for index, text in enumerate(self.texts):
            if self.words.knows(text.bare.rstrip(": ")) or not self._is_no_entry(index, text):
                self._read_entries(index, text)

    def _is_no_entry(self, index: int, text: _Text) -> bool:
        """Deal with a total, heading or note, if that is what the line is."""
        label, colon, rest = text.bare.partition(":")
        if (amount := _total(text)) is not None:
            self.listing.add(Total(text.place, amount))
            self.above = None
        elif meaning_of(text.bare) == "total":
            self.listing.pass_over(text.place, text.bare, "a total that is not filled in")
        elif meaning_of(text.bare) in NAMING:
            self.heading = meaning_of(text.bare)
        elif _CREDIT.match(text.bare) or (colon and meaning_of(label) in ("name", "notes", "list")):
            self.listing.pass_over(text.place, text.bare, "a note")
        elif _FRAMED.fullmatch(text.whole) or re.fullmatch(r"unit \d+", plain(text.bare)):
            self._begin_section(text, text.bare)
        elif colon and not rest.strip() and not re.search(r"\d\d|[\[(]\d", label):
            self._begin_section(text, label)
        elif not self.begun and self._is_title(index, text):
            self.listing.pass_over(text.place, text.bare, "a title")
        else:
            return False
        return True

    def _begin_section(self, text: _Text, name: str) -> None:
        self.section, self.above = text.place, None
        self.listing.pass_over(text.place, name.strip("=+*~_-#/ "), "a heading")

    def _is_title(self, index: int, text: _Text) -> bool:
        """Only where something sets it apart from the entries, and it is no misspelt one."""
        later = self.texts[index + 1 : index + 4]
        if any(meaning_of(each.bare) in NAMING for each in later) and not self._lists(text):
            return True
        if not later or self._lists(text) or nearest(text.bare, self.words.names):
            return False
        if _TITLE.search(plain(text.bare)):
            return True
        names_faction = index > 0 and _USED_OF_LIMIT.search(self.texts[index - 1].bare)
        gaps = [b.number > a.number + 1 for a, b in zip([text, *later], later, strict=False)]
        return not re.search(r"\d", text.bare) and bool(names_faction or gaps[0] > all(gaps))

    def _lists(self, text: _Text) -> bool:
        try:
            lines = lines_in(text.place, text.bare, self.words)
        except Unreadable:
            return False
        return any(self.words.knows(line.entry.name) for line in lines)

    def _read_entries(self, index: int, text: _Text) -> None:
        parts, above = self.listing.parts, self.above
        below = above and (text.indent > above.indent or text.whole[0] == "+" != above.whole[0])
        if below and isinstance(last := parts[-1], Line) and not self._lists(text):
            options, extra = options_in(text.bare)
            entry = replace(last.entry, options=last.entry.options + options)
            parts[-1] = last._replace(entry=entry, extra=last.extra + extra)
            return
        first, *_ = lines = lines_in(text.place, text.bare, self.words)
        if (first.points, first.total, first.entry.points) == (None,) * 3 and not self._lists(text):
            label, _, held = text.bare.partition(":")
            if any(map(self.words.knows, first.entry.options)):
                self._begin_section(text, label)
                lines = lines_in(text.place, held, self.words)
            elif any(
                t.indent > text.indent and self._lists(t) for t in self.texts[index + 1 :][:1]
            ):
                self._begin_section(text, label)
                return
        for line in lines:
            entry = replace(
                line.entry, heading=self.heading, section=self.section, exported=self.exported
            )
            if self.exported and line.total is None:  # Builders price a line with its options.
                line = line._replace(points=None, total=line.points, extra=0)
            self.listing.add(line._replace(entry=entry))
        # Under a builder's `== Character` stand the regiments that it leads.
        self.begun, self.above = True, None if text.whole.startswith("==") else text
