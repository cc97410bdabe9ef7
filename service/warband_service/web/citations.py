"""Which page states each rule, so that an id such as (W20) is a link wherever it is cited."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from warband_core.rules.loading.catalogue import Catalogue, Plugin

RuleLinks = Mapping[str, Sequence[str]]
"""The ids of rules, by the address of their page. The first page to have an id keeps it."""

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
COMMON_RULES = files(__package__).joinpath("common_rules.md").read_text(encoding="utf-8")
RULE_ID = re.compile(r"\b([A-Z]{1,8}[0-9]{1,4})\b")
_STATED = re.compile(rf"\*\*{RULE_ID.pattern}(?:\.|\*\*)")
_IN_BRACKETS = re.compile(r"(\([^()]*\))")


def text_of_rules(plugin: Plugin) -> str:
    return plugin.manifest.rulebook.text if plugin.manifest.rulebook else ""


def stated_rules(tokens: Sequence[Token]) -> Iterator[tuple[str, int]]:
    """Each rule's id, with the place of the token that opens its paragraph."""
    for place, token in enumerate(tokens):
        if token.type == "paragraph_open" and (rule := _STATED.match(tokens[place + 1].content)):
            yield rule[1], place


def rule_links(catalogue: Catalogue, names: Iterable[str] | None = None) -> RuleLinks:
    """For a game with the plugins named, or else for all that are installed."""
    plugins = filter(None, map(catalogue.plugins.get, names or catalogue.plugins))
    stated = {f"/rules/{plugin.name}": _ids_in(text_of_rules(plugin)) for plugin in plugins}
    return {page: ids for page, ids in stated.items() if ids} | {"/rules": _ids_in(COMMON_RULES)}


def rules_page_of(plugins: Sequence[Plugin]) -> str:
    """The page that teaches a game of these: that of what joins two games, or else the first's.

    It is told of the house rules, and leads on to them.
    """
    joiners = [each for each in plugins if each.manifest.joins and each.manifest.rulebook]
    staged = [each for each in plugins if each.manifest.deployment]
    page = next((f"/rules/{each.name}" for each in [*joiners, *staged]), "/rules")
    house_rules = [
        each.name
        for each in plugins
        if not (each.manifest.deployment or each.manifest.combat or each.manifest.joins)
    ]
    return f"{page}?house={','.join(house_rules)}" if house_rules else page


def address_of(rule: str, links: RuleLinks) -> str | None:
    return next((f"{page}#{rule}" for page, ids in links.items() if rule in ids), None)


def linked(text: str, links: RuleLinks) -> Markup:
    """Plain text as HTML, in which the id of every known rule is a link."""
    link = Markup('<a class="cited" href="{}">{}</a>')
    return Markup().join(
        link.format(address, part) if n % 2 and (address := address_of(part, links)) else part
        for n, part in enumerate(RULE_ID.split(text))
    )


def cited(text: str, links: RuleLinks) -> Markup:
    """The same for a sentence, which may hold names: only ids in brackets are citations."""
    parts = enumerate(_IN_BRACKETS.split(text))
    return Markup().join(linked(part, links) if n % 2 else part for n, part in parts)


@functools.lru_cache(maxsize=256)
def _ids_in(text: str) -> tuple[str, ...]:
    return tuple(rule for rule, _ in stated_rules(MARKDOWN.parse(text)))
