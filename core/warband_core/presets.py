"""Presets: games that are ready to start, from the `presets` table of any pack."""

import functools
from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from warband_core.decoding import as_id, convert
from warband_core.errors import WarbandError
from warband_core.game.setup import UndoPolicy
from warband_core.game.start import NewGame, start_game
from warband_core.local import seeded_notary
from warband_core.rules.interface.answers import Mistake
from warband_core.rules.interface.messages import Name, Text, Value
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue, Plugin
from warband_core.rules.loading.compose import resolve
from warband_core.rules.packs.content import bundled_packs
from warband_core.rules.packs.lines import Path
from warband_core.rules.packs.pack import PRESETS, Pack, PackMistake, by_id, choose_from
from warband_core.rules.packs.things import respelt


class Preset(Value):
    """The rules and options of a game that somebody can start with a tap."""

    name: Name
    rules: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=32)]
    summary: Text = ""
    options: dict[str, dict[str, Any]] = {}
    order: int = 100
    """Lower ones are listed first."""
    bot: Name | None = None
    """The bot to suggest. The first preset that names one is a newcomer's first game."""
    at_table: bool = False
    """It is fought with real miniatures, so no bot is offered."""
    picture: Name | None = None
    """One from the rulebook of any of its plugins."""
    undo: UndoPolicy = "consent"
    allies: bool = False
    """It suits any number of players a side, so the home page asks for their names."""


class Presets(NamedTuple):
    """Those that can be played, by id and in order, and what is wrong with the others."""

    usable: dict[str, Preset]
    mistakes: list[PackMistake]


@functools.lru_cache(maxsize=16)
def installed_presets(catalogue: Catalogue, packs: tuple[Pack, ...]) -> Presets:
    """The plugins' presets, then those of `packs`. A later id replaces one, unless it is faulty."""
    usable: dict[str, Preset] = {}
    mistakes: list[PackMistake] = []
    own = [pack for plugin in catalogue.plugins.values() for pack in readable_packs(plugin)]
    for pack in [*own, *packs]:
        found: list[Mistake] = []
        for name, given in by_id(pack.presets, (PRESETS,), found).items():
            place = (PRESETS, name)
            preset = _read(given, place, catalogue, packs, found)
            if preset and all(mistake.place[:2] != place for mistake in found):
                usable[name] = preset
        mistakes += (PackMistake(pack, mistake) for mistake in found)
    return Presets(dict(sorted(usable.items(), key=lambda item: item[1].order)), mistakes)


def readable_packs(plugin: Plugin) -> tuple[Pack, ...]:
    """None if one is faulty: starting a game with the plugin says what is wrong."""
    try:
        return bundled_packs(plugin)
    except WarbandError:
        return ()


def picture_owner(preset: Preset, catalogue: Catalogue) -> str | None:
    """The plugin whose rulebook has the preset's picture."""
    return _pictures(resolve(catalogue, preset.rules)).get(preset.picture or "")


def _pictures(plugins: tuple[Plugin, ...]) -> dict[str, str]:
    books = [(plugin.name, plugin.manifest.rulebook) for plugin in reversed(plugins)]
    return {picture: name for name, book in books if book for picture in book.pictures}


def _read(
    given: object, place: Path, catalogue: Catalogue, packs: tuple[Pack, ...], found: list[Mistake]
) -> Preset | None:
    known = len(found)
    given = respelt(given, Preset, place, found)
    if len(found) > known:
        return None
    try:
        preset = convert(given, Preset, "It")
        plugins = resolve(catalogue, preset.rules)
        options = _options(preset, plugins, (*place, "options"), found)
        if len(found) == known:
            trial = NewGame(preset.rules, [["Ann"], ["Bo"]], options, packs)
            start_game(trial, "trial", catalogue, seeded_notary(0))
    except WarbandError as error:
        problem = f"No game could start from this preset. {error.detail}"
        found.append(Mistake(place, problem, "change its rules or options"))
        return None
    bot = preset.bot and as_id(preset.bot)
    for key, named, choices in (
        ("bot", bot, list(contributions.bots(catalogue))),
        ("picture", preset.picture, list(_pictures(plugins))),
    ):
        if named and named not in choices:
            problem = f"There is no {key} '{named}'"
            found.append(Mistake((*place, key), problem, choose_from(named, choices)))
    return replace(preset, rules=tuple(map(as_id, preset.rules)), options=options, bot=bot)


def _options(
    preset: Preset, plugins: tuple[Plugin, ...], place: Path, found: list[Mistake]
) -> dict[str, Any]:
    """As the API spells them, since a pack may use any letter case."""
    kinds = {plugin.name: plugin.manifest.options for plugin in plugins if plugin.manifest.options}
    options = {}
    for name, given in by_id(preset.options, place, found).items():
        if name in kinds:
            options[name] = respelt(given, kinds[name], (*place, name), found)
        else:
            problem = "No plugin of these rules takes options by this name"
            found.append(Mistake((*place, name), problem, choose_from(name, kinds)))
    return options
