"""One entry as people type it: `2x Levy`, `Ogre - 175 pts`, `Axemen (3) [140]: Captain`."""

import re
from dataclasses import replace

from warband_core.rules.lists.listing import Line, ListEntry, Unreadable, Vocabulary
from warband_core.rules.lists.numbers import POINTS, whole

_NUMBER = r"(?<![\w.,])(\d+(?:[.,]\d+)?)"
_EACH = r"\s*(?:each|ea\b\.?|apiece|chacune?|cada un[oa]|c/u|ciascun[oa]|l'un[oa])"
_MODELS = r"models?|warriors?|stands?|minis?|figur\w+|modell\w*|krieger|miniatur\w+|modelos?"
_FACTS = {
    "each": rf"(?:@|\bje\b)\s*{_NUMBER}\s*(?:{POINTS})?|{_NUMBER}\s*(?:{POINTS})?{_EACH}",
    "total": rf"=\s*{_NUMBER}\s*(?:{POINTS})?",
    "points": rf"{_NUMBER}\s*{POINTS}|\[\s*{_NUMBER}\s*\]",
    "base": rf"{_NUMBER}\s*mm\b(?:\s*bases?\b)?",
    "models": rf"{_NUMBER}\s*(?:{_MODELS})\b",
}
_COUNT = re.compile(
    r"^(\d{1,6})\s*(?:[x*]\s|×|x(?=[^\W\d]))|(?:(?<![^\W\d])x|[×*])\s*(\d{1,6})\b"
    r"|(?<=[\s(,;])(\d{1,6})\s?[x×](?!\w)",
    re.IGNORECASE,
)
_BETWEEN = " \t,;|:-–—.…\"'"
_SEPARATOR = re.compile(r"(?:[;|\t\n]|,(?!\d{1,2}\s*mm))(?![^(\[]*[)\]])")
_FEW = 20
"""A bare number below this is more likely a count or a size than a price."""


def counted(name: str) -> tuple[str, int]:
    """`2x Levy` and `Levy x2` as the name and the count."""
    if not (found := _COUNT.search(name[:200])):
        return name, 1
    return _tidy(name.replace(found[0], " ", 1)), int(found[found.lastindex or 0])


def options_in(written: object) -> tuple[tuple[str, ...], int]:
    """The names in `Captain (+20), Banner`, and the points that are given for them."""
    text = ", ".join(map(str, written)) if isinstance(written, list) else str(written)
    priced = rf"[+\[]\s*(\d{{1,6}})\s*(?:{POINTS})?\]?|\b(\d{{1,6}})\s*{POINTS}|\b(\d\d+)\)?$"
    names, points = list[str](), 0
    for part in _SEPARATOR.split(text[:1000]):
        name, count = counted(part.strip())
        points += sum(int("".join(n)) for n in re.findall(priced, name, re.IGNORECASE))
        names += [_tidy(re.sub(priced, "", name, flags=re.IGNORECASE))] * min(count, 100)
    return tuple(filter(None, names)), points


def lines_in(place: str, text: str, words: Vocabulary) -> list[Line]:
    """What one line lists: `Levy, Levy, Ogre` is three, and `Axemen, 6 models, 140` is one."""
    if words.knows(_tidy(text)):
        return [Line(ListEntry(place, _tidy(text)))]
    head, _, tail = text.partition(":")
    if not _has_words(tail):
        head, tail = f"{head}, {tail}", ""
    phrases: list[str] = []
    for part in _SEPARATOR.split(head):
        if _has_words(part) or not phrases or not (_has_words(phrases[-1]) or part.strip()):
            waiting = phrases and not _has_words(phrases[-1])
            phrases.append(f"{phrases.pop()} {part}" if waiting else part)
        else:
            phrases[-1] += f", {part}"
    *others, last = [_line(place, phrase, words) for phrase in phrases]
    options, extra = options_in(tail)
    entry = replace(last.entry, options=last.entry.options + options)
    return [*others, last._replace(entry=entry, extra=last.extra + extra)]


def _has_words(text: str) -> bool:
    return re.search(r"[^\W\d_]", counted(_without_facts("", text)[0])[0]) is not None


def _without_facts(place: str, text: str) -> tuple[str, dict[str, str]]:
    facts = {}
    for fact, pattern in _FACTS.items():
        if found := list(re.finditer(pattern, text, re.IGNORECASE)):
            if place and len(found) > 1:
                raise Unreadable(place, f"'{text.strip():.80}' gives its {fact} twice; remove one")
            facts[fact] = found[0][found[0].lastindex or 0]
            text = re.sub(pattern, " ", text, flags=re.IGNORECASE)
    return text, facts


def _line(place: str, phrase: str, words: Vocabulary) -> Line:
    rest, facts = _without_facts(place, phrase)
    name, count = _tidy(rest), 1
    number = None
    if not words.knows(name):
        name, count = counted(name)
    if not words.knows(name) and (leading := re.match(r"(\d{1,6})[\s,;|]+(?=\D)", name)):
        name, number = name[leading.end() :], int(leading[1])
    if not words.knows(name):
        name = _take_bare_number(ListEntry(place, name, count=number or count), facts, words)
    if not name:
        raise Unreadable(place, f"'{phrase.strip():.80}' names nothing; add the name, or remove it")
    name = re.sub(r"^\((?i:warlord|general)\)\s*(?=.)", "", name)
    options, extra = tuple[str, ...](), 0
    held = re.fullmatch(r"(.+?)\s*\((.+)\)", name)
    if held and not words.knows(name) and words.knows(held[1]):
        name, (options, extra) = held[1], options_in(held[2])
    each, points, total = (
        whole(place, "the points", facts.pop(key)) if key in facts else None
        for key in ("each", "points", "total")
    )
    entry = ListEntry(place, name, "", count, each, options, facts)
    return Line(entry, points, total, number, extra)


def _take_bare_number(entry: ListEntry, facts: dict[str, str], words: Vocabulary) -> str:
    """Put a number that ends the name among the facts. Gives the name without it."""
    name, priced = entry.name, bool(facts.keys() & {"each", "points", "total"})
    while found := re.search(r"\((\d+)\)$|([\s,;|:.…–—-]+)(\d+(?:[.,]\d+)?)$", name):
        number, before = found[1] or found[3], _tidy(name[: found.start()])
        price = words.price(replace(entry, name=before)) if words.knows(before) else None
        amount = whole(entry.place, "the number", number)
        if not priced and (amount >= _FEW or amount in (price, (price or 0) * entry.count)):
            facts["points"], priced = number, True
        elif found[1] and "models" not in facts:
            facts["models"] = number
        elif priced and found[2] == " " and not words.knows(before):
            break  # `Squad 2`
        else:
            ways = f"write '{number}x', '{number} points' or '{number} models'"
            fix = f"{ways}, or begin with a line of headings such as 'Unit, Count, Points, Models'"
            raise entry.refused(f"There is no telling what the {number} means; {fix}")
        name = before
    return name


def _tidy(name: str) -> str:
    """Without what is left of brackets and separators once their numbers are taken out."""
    return " ".join(re.sub(r"[(\[][\s,;+]*(?:[)\]]|$)", " ", name).split()).strip(_BETWEEN)
