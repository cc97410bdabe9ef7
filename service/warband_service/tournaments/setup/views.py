"""A tournament's terms and progress, as the routes and pages show them."""

from typing import Any

from msgspec import Struct

from warband_core.errors import PluginFailed
from warband_core.rules.loading import contributions
from warband_core.tournament.commands.undo import reversal_for
from warband_core.tournament.records import to_be_paired
from warband_core.tournament.referee.rounds import unsettled
from warband_core.tournament.setup import Category, Scoring, Settings, Teaming
from warband_core.tournament.standings import winner
from warband_core.tournament.state import Cut
from warband_core.tournament.story.entries import tell
from warband_core.tournament.story.phrases import named
from warband_core.tournament.story.warnings import (
    changes_since_draft,
    clubmate_warnings,
    cut_warnings,
    stale_draft_warning,
    team_warnings,
    vp_warnings,
)
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import (
    VersionChange,
    changed_rules_warning,
    unaccepted_changes,
)
from warband_service.hosting.kinds.imported import ImportedTournament
from warband_service.hosting.kinds.tournament import HostedTournament


class PenaltyView(Struct):
    penalty: int
    player: str
    points: float
    vp: int
    reason: str | None


class BonusView(Struct):
    bonus: int
    player: str
    points: float
    vp: int
    reason: str | None


class UndoView(Struct):
    seq: int
    text: str
    """The step."""
    does: str
    """What undoing it does."""
    ends_game: bool
    """Whether that ends or voids a hosted game."""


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
    bonuses: list[BonusView]
    categories: tuple[Category, ...]
    key: str
    format: int
    stale_draft: list[str]
    """What has changed since the draft was made."""
    undo: UndoView | None
    """For staff: their last step, while it can be undone."""
    rule_changes: list[VersionChange]
    """Plugins that have changed on the host. Nothing is paired until the organiser accepts."""
    imported: bool
    """It is from an archive, and read-only. `key` is that of whoever signed it."""
    teams: Teaming | None


def tournament_view(hosted: HostedTournament, viewer: str | None) -> TournamentView:
    t = hosted.subject
    setup, state = t.setup, t.state
    stale = changes_since_draft(state)
    warnings = [stale_draft_warning(stale)] * bool(stale) + cut_warnings(t) + clubmate_warnings(t)
    warnings += team_warnings(state) + ([] if state.finished else vp_warnings(state))
    changed = [] if hosted.label.imported or state.finished else unaccepted_changes(t)
    warnings += [changed_rules_warning(changed)] * bool(changed)
    if isinstance(hosted, ImportedTournament):
        warnings = hosted.caveats
    return TournamentView(
        id=hosted.id,
        seq=t.seq,
        receipt=hosted.checkpoint,
        name=t.name,
        you=viewer,
        system=setup.system,
        tiebreaks=state.tiebreaks,
        scoring=state.scoring,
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
        warnings=[named(t, warning) for warning in warnings],
        judges={judge: t.name_of(judge) or judge for judge in state.judges},
        penalties=[
            PenaltyView(seq, p.player, p.points, p.vp, t.log.text(t.entries[seq].reason))
            for seq, p in state.penalties.items()
            if not p.is_bonus
        ],
        bonuses=[
            BonusView(seq, p.player, abs(p.points), -p.vp, t.log.text(t.entries[seq].reason))
            for seq, p in state.penalties.items()
            if p.is_bonus
        ],
        categories=state.categories,
        key=setup.key,
        format=setup.format,
        stale_draft=stale,
        undo=_undo_view(t, viewer),
        rule_changes=changed,
        imported=hosted.label.imported,
        teams=state.teaming,
    )


def _undo_view(t: Tournament, viewer: str | None) -> UndoView | None:
    if not (offered := reversal_for(t, viewer)):
        return None
    seq, reversal = offered
    return UndoView(seq, tell(t, seq), named(t, reversal.does), reversal.ends_game)


def _suggested_rounds(t: Tournament) -> int | None:
    players = len(to_be_paired(t.state))
    try:
        with contributions.pick(
            contributions.pairing_systems(t.catalogue), t.setup.system
        ).blamed() as system:
            return int(system.rounds(players)) if players > 1 and not t.state.cut else None
    except PluginFailed:
        return None
