"""From what was asked for to the trials that answer it."""

import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from warband_core.decoding import as_id
from warband_core.errors import Malformed
from warband_core.presets import installed_presets
from warband_core.rules.interface.messages import Side
from warband_core.rules.loading.compose import resolve
from warband_core.rules.packs.pack import choose_from, read_pack
from warband_service.simulation.trial import Trial, catalogue_with


class RulesetFlags(NamedTuple):
    """A ruleset as it was typed."""

    names: Sequence[str]
    options: Sequence[str]
    packs: Sequence[Path]


def from_preset(name: str, typed: RulesetFlags, plugin_files: tuple[Path, ...]) -> RulesetFlags:
    """A preset as flags. Any rules that were typed replace its own, and options go on top."""
    packs = tuple(read_pack(file.read_bytes(), file.name) for file in typed.packs)
    presets, wanted = installed_presets(catalogue_with(plugin_files), packs), as_id(name)
    for found in presets.mistakes:
        if found.mistake.place[1:2] == (wanted,):
            raise Malformed("malformed", str(found))
    if (preset := presets.usable.get(wanted)) is None:
        fix = choose_from(name, presets.usable)
        raise Malformed("malformed", f"No preset is called {name!r}; {fix}.")
    options = [
        f"{plugin}.{option}={json.dumps(value)}"
        for plugin, values in preset.options.items()
        for option, value in values.items()
    ]
    return RulesetFlags(typed.names or preset.rules, [*options, *typed.options], typed.packs)


def plan(
    rules: RulesetFlags,
    versus: RulesetFlags,
    varied: Sequence[str],
    plugin_files: tuple[Path, ...],
    bots: Mapping[Side, str],
    players: int,
) -> list[Trial]:
    """Each variation under `rules`, then under those rules as `versus` changes them, if it does."""
    rulesets = {", ".join(_listed(rules.names)): rules._replace(names=_listed(rules.names))}
    if any(versus):
        names = _listed(versus.names or rules.names)
        changes = [*_listed(versus.names), *versus.options, *(file.name for file in versus.packs)]
        options, packs = (*rules.options, *versus.options), (*rules.packs, *versus.packs)
        rulesets[f"versus {', '.join(changes)}"] = RulesetFlags(names, options, packs)
    catalogue = catalogue_with(plugin_files)
    in_play = {n: {p.name for p in resolve(catalogue, r.names)} for n, r in rulesets.items()}
    trials = []
    for variation in itertools.product(*map(_variations, varied)):
        for name, each in rulesets.items():
            # An option of a plugin that only the other ruleset has is no mistake.
            absent = set().union(*in_play.values()) - in_play[name]
            settled = _options([*each.options, *variation], absent)
            files = tuple((file.name, file.read_bytes()) for file in each.packs)
            label = ", ".join(variation)
            trials.append(
                Trial(name, label, tuple(each.names), settled, files, plugin_files, bots, players)
            )
    return trials


def _listed(texts: Sequence[str]) -> list[str]:
    return [part.strip() for text in texts for part in text.split(",") if part.strip()]


def _variations(text: str) -> Iterator[str]:
    plugin, option, values = _parts(text)
    try:
        listed = [each.decode() for each in map(bytes, _RAW_VALUES.decode(f"[{values}]"))]
    except (msgspec.DecodeError, RecursionError):
        listed = _listed([values])
    if not listed:
        raise Malformed("malformed", f"'{text}' has no values; list some, with commas between.")
    return (f"{plugin}.{option}={value}" for value in dict.fromkeys(listed))


_RAW_VALUES = msgspec.json.Decoder(list[msgspec.Raw])


def _options(texts: Sequence[str], absent: set[str]) -> dict[str, dict[str, Any]]:
    options: dict[str, dict[str, Any]] = {}
    for plugin, option, value in map(_parts, texts):
        if plugin not in absent:
            options.setdefault(plugin, {})[option] = _value(value)
    return options


def _parts(text: str) -> tuple[str, str, str]:
    key, equals, value = text.partition("=")
    plugin, _, option = key.partition(".")
    if not (equals and plugin.strip() and option.strip() and text.isprintable()):
        example = "PLUGIN.OPTION=VALUE, such as warband.units_per_player=4"
        raise Malformed("malformed", f"{text!r} is no option; write {example}.")
    return as_id(plugin), option.strip().replace("-", "_"), value.strip()


def _value(text: str) -> Any:
    """JSON, or else the text itself, so that a name needs no quotes."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return text
