"""The entry point: each tiebreak's id, name and meaning."""

from collections.abc import Sequence

from warband_core import Manifest, Tiebreak, hookimpl
from warband_rules.tiebreaks import games, opponents


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="tiebreaks", summary="Rank a tournament's players who are level on points."
    )


@hookimpl
def tiebreaks() -> Sequence[Tiebreak]:
    return [
        Tiebreak(
            id="sos",
            name="Strength of schedule",
            summary="The mean of your opponents' points per round, without bonuses or penalties.",
            measure=opponents.sos,
            reproducible=1,
        ),
        Tiebreak(
            id="extended-sos",
            name="Extended strength of schedule",
            summary="The mean of your opponents' strength of schedule.",
            measure=opponents.extended_sos,
            reproducible=1,
        ),
        Tiebreak(
            id="sos-sum",
            name="Opponents' points",
            summary="The sum of your opponents' points (Buchholz), without bonuses or penalties.",
            measure=opponents.sos_sum,
            reproducible=1,
        ),
        Tiebreak(
            id="opponent-win-rate",
            name="Opponents' win rate",
            summary="The mean share of possible points that your opponents won, each at least 1/3.",
            measure=opponents.opponent_win_rate,
            reproducible=1,
        ),
        Tiebreak(
            id="vp",
            name="Victory points",
            summary="The victory points that you scored, less penalties.",
            measure=games.vp,
            reproducible=1,
        ),
        Tiebreak(
            id="vp-difference",
            name="Victory point difference",
            summary="The victory points that you scored, less those against you and penalties.",
            measure=games.vp_difference,
            reproducible=1,
        ),
        Tiebreak(
            id="head-to-head",
            name="Head to head",
            summary="Lifts a player who beat every other player in the tie.",
            measure=games.head_to_head,
            reproducible=1,
        ),
        Tiebreak(
            id="game-points",
            name="Game points",
            summary="For teams on boards: the points that your players won in their games.",
            measure=games.game_points,
            reproducible=1,
        ),
    ]
