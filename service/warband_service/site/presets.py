"""The presets as the home page offers them."""

from typing import NamedTuple

from warband_core.presets import Preset, installed_presets, picture_owner
from warband_core.rules.loading.compose import resolve
from warband_service.hosting.host import Config
from warband_service.site.rules.views import picture_address


class PresetTile(NamedTuple):
    id: str
    preset: Preset
    picture: str | None
    """Its address."""
    rules_page: str


def preset_tiles(config: Config) -> list[PresetTile]:
    catalogue, tiles = config.catalogue, []
    for key, preset in installed_presets(catalogue, tuple(config.packs)).usable.items():
        manifests = [plugin.manifest for plugin in resolve(catalogue, preset.rules)]
        owner = picture_owner(preset, catalogue)
        picture = picture_address(owner, preset.picture) if owner and preset.picture else None
        # What joins two games, or is added to one, is the page that tells this one apart.
        told_by = [each for each in manifests if each.rulebook and not each.default_for]
        page = f"/rules/{(told_by[-1] if told_by else manifests[0]).name}"
        tiles.append(PresetTile(key, preset, picture, page))
    return tiles
