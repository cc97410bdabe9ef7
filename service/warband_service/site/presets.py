"""The presets as the home page offers them."""

from typing import NamedTuple

from warband_core.presets import Preset, installed_presets, picture_owner
from warband_core.rules.loading.compose import resolve
from warband_service.hosting.host import Config
from warband_service.site.rules.views import picture_address
from warband_service.web.citations import rules_page_of


class PresetTile(NamedTuple):
    id: str
    preset: Preset
    picture: str | None
    """Its address."""
    rules_page: str


def preset_tiles(config: Config) -> list[PresetTile]:
    catalogue, tiles = config.catalogue, []
    for key, preset in installed_presets(catalogue, tuple(config.packs)).usable.items():
        owner = picture_owner(preset, catalogue)
        picture = picture_address(owner, preset.picture) if owner and preset.picture else None
        page = rules_page_of(resolve(catalogue, preset.rules))
        tiles.append(PresetTile(key, preset, picture, page))
    return tiles
