"""Creating a tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from warband_core.decoding import as_id, encode
from warband_core.errors import Illegal, Malformed
from warband_core.game.setup import UndoPolicy
from warband_core.game.start import NewGame, start_game
from warband_core.game.state.game import Game
from warband_core.log.entry import HOST, Entry, Notary
from warband_core.log.formats import FORMAT
from warband_core.log.log import Log
from warband_core.log.sealing import Sealer
from warband_core.rules.interface.tournaments import HardRule
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.loading.compose import resolve
from warband_core.rules.packs.pack import Pack, choose_from
from warband_core.tournament.commands.scores import NewCategory, settled_categories
from warband_core.tournament.commands.settings import (
    as_logged,
    check_deadline,
    check_parts_clubs,
    known_tiebreaks,
    settled_scoring,
    tidy_title,
)
from warband_core.tournament.draws.lots import secret_of
from warband_core.tournament.games import full_seats, layered
from warband_core.tournament.referee.roster import check_settings
from warband_core.tournament.setup import KIND, LEAGUE, GameTerms, Scoring, Settings, Setup, Teaming
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import versions_at_start


@dataclass(frozen=True, slots=True, kw_only=True)
class NewTournament:
    """What an organiser asks for when they create a tournament, not yet checked."""

    name: str
    system: str
    tiebreaks: Sequence[str]
    scoring: Scoring = field(default_factory=Scoring)
    settings: Settings = field(default_factory=Settings)
    rules: Sequence[str] | None = None
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    packs: Sequence[Pack] = ()
    undo: UndoPolicy = "consent"
    hosted: bool = True
    format: int = FORMAT
    teams: Teaming | None = None
    categories: Sequence[NewCategory] = ()


def start_tournament(
    new: NewTournament, log_id: str, catalogue: Catalogue, notary: Notary
) -> Tournament:
    system, keeps = _system_and_rules(new, catalogue)
    tiebreaks, scoring = known_tiebreaks(catalogue, new.tiebreaks), settled_scoring(new.scoring)
    sealer, settings = Sealer(log_id, 0, notary.random), new.settings
    collects = settings.lists or bool(settings.text_lists) or settings.list_deadline is not None
    setup = Setup(
        format=new.format,
        kind=KIND,
        log=log_id,
        key=notary.key.verifier.text,
        name=sealer.seal("name", tidy_title(new.name)),
        system=system,
        keeps=keeps,
        tiebreaks=tiebreaks,
        scoring=scoring,
        settings=replace(settings, lists=collects),
        game=None if new.rules is None else _game_terms(new, new.rules, catalogue, notary),
        teams=new.teams or UNSET,
        categories=settled_categories(new.categories) or UNSET,
    )
    setup = replace(setup, settings=as_logged(setup.settings, setup, catalogue))
    check_parts_clubs(setup.settings, setup, catalogue)
    if new.format > 1:
        setup = replace(setup, versions=versions_at_start(setup, catalogue))
        setup = replace(setup, commitment=secret_of(notary.key, log_id, 0))
    check_settings(setup.settings, setup)
    check_deadline(settings.list_deadline)
    line = encode(Entry(0, notary.now(), HOST, setup, ()))
    return Tournament(Log([line], sealer.openings), catalogue)


def _system_and_rules(new: NewTournament, catalogue: Catalogue) -> tuple[str, tuple[HardRule, ...]]:
    if as_id(new.system) == LEAGUE and new.format >= 2:
        return LEAGUE, ()
    system = known_system(catalogue, new.system, cut=False)
    with contributions.pairing_systems(catalogue)[system].blamed() as chosen:
        return system, tuple(sorted(chosen.keeps))


def known_system(catalogue: Catalogue, name: str, cut: bool) -> str:
    suited = [
        n for n, each in contributions.pairing_systems(catalogue).items() if each.it.cut == cut
    ]
    if as_id(name) not in suited:
        kind = "system for a cut" if cut else "pairing system"
        offered = suited if cut else [*suited, LEAGUE]
        detail = f"There is no {kind} '{name[:80]}'; {choose_from(name, offered)}."
        raise Illegal("system", detail, "cannot-compose")
    return as_id(name)


def _game_terms(
    new: NewTournament, rules: Sequence[str], catalogue: Catalogue, notary: Notary
) -> GameTerms:
    """Settled by starting one game, which shows at once if none could be played."""
    if new.undo == "free":
        raise Malformed("malformed", "In a tournament `undo` is `consent` or `judge`.")
    defaults = {
        plugin.name: plugin.manifest.tournament_options
        for plugin in resolve(catalogue, rules)
        if plugin.manifest.tournament_options
    }

    def trial(seats: Sequence[Sequence[str]]) -> Game:
        game = NewGame(rules, seats, layered(defaults, new.options), new.packs)
        return start_game(game, "trial", catalogue, notary)

    seats = full_seats(new.teams, new.hosted)
    try:
        setup = trial(seats).setup
    except Illegal as refusal:
        if len(seats[0]) == 1:
            raise
        trial(full_seats(None, new.hosted))  # What stops singles too is not for want of seats.
        detail = f"These rules cannot seat {len(seats[0])} players a side in a hosted game"
        fix = "Choose other rules, or play at real tables and type the results in"
        raise Illegal(refusal.rule, f"{detail}. {fix}.", "unplayable") from None
    names = tuple(plugin.name for plugin in setup.rules)
    return GameTerms(names, setup.options, setup.content, new.undo, new.hosted)
