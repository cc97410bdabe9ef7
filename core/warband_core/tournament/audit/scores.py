"""Auditing the scores of a tournament's categories."""

from warband_core.errors import DamagedLog
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.awards import scores_of
from warband_core.tournament.events import Awarded
from warband_core.tournament.referee.scores import awarded, overall_winner
from warband_core.tournament.story.phrases import named, some_players
from warband_core.tournament.tournament import Tournament


def check_signed_scores(t: Tournament, entry: TournamentEntry) -> None:
    """The finish must hold the scores that were given. This needs no tiebreak to be installed."""
    for row in (row for e in entry.events if isinstance(e, Awarded) for row in e.overall):
        if row.scores != {name: str(s) for name, s in scores_of(t.state, row.player).items()}:
            detail = f"It signs other scores for {{{row.player[:40]}}} than those that were given."
            raise DamagedLog("wrong-events", named(t, detail), entry.seq)


def awards_in_words(t: Tournament) -> list[str]:
    lines = []
    for signed in awarded(t) if t.state.finished and t.state.has_score else ():
        won = [("Overall", [row.player for row in signed.overall[:1]])] * t.state.weighs_scores
        won += [(each.name, list(signed.awards[each.id])) for each in t.state.categories]
        of = f", {signed.of}" * bool(t.state.teaming)
        lines += [f"{title}{of}: {named(t, some_players(ids)) or 'nobody'}" for title, ids in won]
    return lines


def who_won(t: Tournament, first: str) -> str:
    """`first` leads the standings, but with scores somebody else may be the best overall."""
    best = overall_winner(t)
    if best is None:
        return f"won by {{{first}}}"
    return f"won by {{{best}}} overall, and {f'by {{{first}}} ' * (best != first)}on results"
