"""The pages on which a game is learnt, and to which a cited rule leads."""

import asyncio
import mimetypes

from litestar import Controller, Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery

from warband_core.decoding import as_id
from warband_core.errors import NotFound
from warband_core.rules.loading.catalogue import Plugin
from warband_core.rules.packs.pack import choose_from
from warband_service.games.creation.rules_form import house_rules, rulesets
from warband_service.hosting.host import Host
from warband_service.site.rules.markdown import render
from warband_service.site.rules.views import book_title, rules_page
from warband_service.web.citations import COMMON_RULES
from warband_service.web.pages import Page

# An SVG that is opened by itself could run a script as one of the pages.
_PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


class RulesPages(Controller):
    path = "/rules"

    @get()
    async def all_rules(self, host: NamedDependency[Host]) -> Page:
        catalogue = host.config.catalogue
        games = await asyncio.to_thread(rulesets, catalogue)
        staged = dict.fromkeys(name for each in games for name in each.rules)
        return Page(
            "rules/index",
            games=[catalogue.plugins[name] for name in staged],
            house_rules=house_rules(catalogue),
            common=render(COMMON_RULES, {}, {}),
            book_title=book_title,
        )

    @get("/{plugin:str}")
    async def plugin_rules(
        self, plugin: FromPath[str], host: NamedDependency[Host], house: FromQuery[str] = ""
    ) -> Page:
        found, config = _installed(host, plugin), host.config
        in_play = house.split(",")
        page = await asyncio.to_thread(rules_page, found, config.catalogue, tuple(config.packs))
        return Page(
            "rules/plugin",
            manifest=found.manifest,
            page=page,
            house_rules=[
                each for name, each in config.catalogue.plugins.items() if name in in_play
            ],
            rule_links=page.links,
            book_title=book_title,
        )

    @get("/{plugin:str}/{picture:str}")
    async def rulebook_picture(
        self, plugin: FromPath[str], picture: FromPath[str], host: NamedDependency[Host]
    ) -> Response[bytes]:
        rulebook = _installed(host, plugin).manifest.rulebook
        if rulebook is None or picture not in rulebook.pictures:
            raise NotFound("not-found", "These rules have no such picture.")
        kind = mimetypes.guess_type(picture)[0] or "application/octet-stream"
        headers = {"content-security-policy": _PICTURE_POLICY, "cache-control": "max-age=3600"}
        return Response(rulebook.pictures[picture], media_type=kind, headers=headers)


def _installed(host: Host, name: str) -> Plugin:
    plugins = host.config.catalogue.plugins
    if (plugin := plugins.get(as_id(name))) is None:
        detail = f"No rules called '{name[:80]}' are installed here; {choose_from(name, plugins)}."
        raise NotFound("not-found", detail)
    return plugin
