"""A tournament's terms and progress, as the routes and pages show them."""

from typing import Any

from msgspec import Struct

from warband_core.errors import PluginFailed
from warband_core.rules.loading import contributions
from warband_core.tournament.records import to_be_paired
from warband_core.tournament.referee.rounds import unsettled
from warband_core.tournament.setup import Scoring, Settings
from warband_core.tournament.standings import winner
from warband_core.tournament.state import Cut
from warband_core.tournament.story import named
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.warnings import cut_warnings
from warband_service.hosting.kinds.tournament import HostedTournament


class PenaltyView(Struct):
    penalty: int
    player: str
    points: float
    vp: int
    reason: str | None


class TournamentView(Struct):
    id: str
    seq: int
    receipt: str
    name: str
    you: str | None
    system: str
    tiebreaks: tuple[str, ...]
    scoring: Scoring
    settings: Settings
    rules: tuple[str, ...] | None
    options: dict[str, Any] | None
    hosted: bool
    round: int
    """How many are published."""
    draft: bool
    suggested_rounds: int | None
    cut: Cut | None
    finished: bool
    winner: str | None
    open: list[str]
    """What must be settled before the next round."""
    warnings: list[str]
    judges: dict[str, str]
    penalties: list[PenaltyView]
    key: str


def tournament_view(hosted: HostedTournament, viewer: str | None) -> TournamentView:
    t = hosted.subject
    setup, state = t.setup, t.state
    return TournamentView(
        id=hosted.id,
        seq=t.seq,
        receipt=hosted.checkpoint,
        name=t.name,
        you=viewer,
        system=setup.system,
        tiebreaks=setup.tiebreaks,
        scoring=setup.scoring,
        settings=state.settings,
        rules=setup.game.rules if setup.game else None,
        options=setup.game.options if setup.game else None,
        hosted=setup.hosted,
        round=len(state.rounds),
        draft=state.draft is not None,
        suggested_rounds=_suggested_rounds(t),
        cut=state.cut,
        finished=state.finished,
        winner=winner(state, setup, t.catalogue),
        open=unsettled(state),
        warnings=[named(t, warning) for warning in cut_warnings(t)],
        judges={judge: t.name_of(judge) or judge for judge in state.judges},
        penalties=[
            PenaltyView(seq, p.player, p.points, p.vp, t.log.text(t.entries[seq].reason))
            for seq, p in state.penalties.items()
        ],
        key=setup.key,
    )


def _suggested_rounds(t: Tournament) -> int | None:
    players = len(to_be_paired(t.state))
    try:
        with contributions.pick(
            contributions.pairing_systems(t.catalogue), t.setup.system
        ).blamed() as system:
            return int(system.rounds(players)) if players > 1 and not t.state.cut else None
    except PluginFailed:
        return None
