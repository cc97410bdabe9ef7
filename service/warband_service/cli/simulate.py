"""`warband simulate`"""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import click
from click.core import ParameterSource

from warband_service.cli import common
from warband_service.cli.common import Command

_OPTION = "PLUGIN.OPTION=VALUE"
_SECONDS_BETWEEN_LINES = 10


def _many(name: str, metavar: str, what: str, **details: Any) -> Callable[[Command], Command]:
    return click.option(name, metavar=metavar, multiple=True, help=what, **details)


@click.command()
@click.option(
    "--preset", metavar="ID", help="Start from a preset's rules and options, such as duel."
)
@_many("--rules", "NAME,...", "The game's plugins, house rules included.", default=["warband"])
@_many("--option", _OPTION, "Such as warband.units_per_player=4. May be repeated.")
@_many("--pack", "FILE", "A TOML pack of content. May be repeated.", type=common.FILE)
@common.plugin_option
@_many("--vary", f"{_OPTION},...", "Play each of these values in turn. May be repeated.")
@_many("--versus", "NAME,...", "Compare with a second ruleset, of these plugins.")
@_many("--versus-option", _OPTION, "An option for the second ruleset only.")
@_many("--versus-pack", "FILE", "A pack for the second ruleset only.", type=common.FILE)
@click.option("--bot-a", default="look-ahead", metavar="BOT", help="Who plays side a.")
@click.option("--bot-b", default="look-ahead", metavar="BOT", help="Who plays side b.")
@click.option("--players", type=click.IntRange(1, 64), default=1, help="Seats on each side.")
@click.option("--games", type=click.IntRange(1), default=200, help="For each ruleset and value.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same figures.")
@click.option("--jobs", type=click.IntRange(1, 1024), help="Processes; by default, one a core.")
@common.json_option
@click.option(
    "--csv",
    "csv_file",
    type=click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path),
    help="Also write the figures to this file; - prints them in place of the table.",
)
def simulate(
    preset: str | None,
    rules: Sequence[str],
    option: Sequence[str],
    pack: Sequence[Path],
    plugin_files: tuple[Path, ...],
    vary: Sequence[str],
    versus: Sequence[str],
    versus_option: Sequence[str],
    versus_pack: Sequence[Path],
    bot_a: str,
    bot_b: str,
    players: int,
    games: int,
    seed: int,
    jobs: int | None,
    as_json: bool,
    csv_file: Path | None,
) -> None:
    """Have bots play many games, and count who wins with what."""
    from warband_core.tournament.audit.other_cores import usable_cores
    from warband_service.simulation import report, run
    from warband_service.simulation.figures import Totals
    from warband_service.simulation.plan import RulesetFlags, from_preset, plan
    from warband_service.simulation.trial import catalogue_with

    printing_csv = csv_file == Path("-")
    if printing_csv and as_json:
        raise click.UsageError("--json and --csv - would both print; give --csv a file.")
    if csv_file and not csv_file.parent.is_dir():
        raise click.BadParameter(f"there is no folder {csv_file.parent}", param_hint="--csv")
    with common.plain_errors():
        common.warn_of_broken(catalogue_with(plugin_files))
        first, second = (
            RulesetFlags(rules, option, pack),
            RulesetFlags(versus, versus_option, versus_pack),
        )
        if preset is not None:
            typed = click.get_current_context().get_parameter_source("rules")
            own = first._replace(names=()) if typed is ParameterSource.DEFAULT else first
            first = from_preset(preset, own, plugin_files)
        trials = plan(first, second, vary, plugin_files, {"a": bot_a, "b": bot_b}, players)
        used = {rules.name for trial in trials for rules in trial.new_game().setup.rules}
        _warn_of_unused(plugin_files, used)
        all_totals = [Totals() for _ in trials]
        played = run.run(trials, games, seed, jobs or usable_cores())
        with closing(played), _progress(games * len(trials)) as advance:
            for index, summary in played:
                advance()
                all_totals[index].add(summary)
        findings = [
            (trial, totals.figures()) for trial, totals in zip(trials, all_totals, strict=True)
        ]
        if as_json:
            common.print_json(report.as_json(findings, games, seed))
        elif printing_csv:
            click.echo(report.as_csv(findings), nl=False)
        else:
            click.echo(common.printable(report.as_table(findings, games, seed)))
        if csv_file and not printing_csv:
            csv_file.write_bytes(report.as_csv(findings))


@contextmanager
def _progress(games: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and elsewhere a line now and then. A run that is stopped says so."""
    done, told_at, redirected = 0, monotonic(), not sys.stderr.isatty()
    bar = click.progressbar(range(games), games, "Playing", redirected, file=sys.stderr)

    def advance() -> None:
        nonlocal done, told_at
        done += 1
        bar.update(1)
        if redirected and monotonic() - told_at >= _SECONDS_BETWEEN_LINES:
            told_at = monotonic()
            click.echo(f"Played {done} of {games} games.", err=True)

    # Ended as by Ctrl-C, it takes its workers with it.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with bar:
            yield advance
    except KeyboardInterrupt:
        fix = "For figures sooner, ask for fewer --games."
        click.echo(f"Stopped after {done} of {games} games. {fix}", err=True)
        raise click.exceptions.Exit(1) from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _warn_of_unused(plugin_files: tuple[Path, ...], used: set[str]) -> None:
    """Warn of a --plugin that no game ran, or its author would misread the figures."""
    from warband_service.simulation.trial import catalogue_with

    for plugin in catalogue_with(plugin_files).plugins.values():
        idle = plugin.name not in used and not hasattr(plugin.hooks, "bots")
        if idle and Path(plugin.origin) in plugin_files:
            fix = "name it in --rules or --versus"
            click.echo(f"Warning: '{plugin.name}' is in none of these games; {fix}.", err=True)
