"""Deciding penalties and bonuses, which staff give beside the results."""

from warband_core.errors import Malformed, NotFound
from warband_core.tournament import actions as a
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.tournament import Tournament


def penalise(t: Tournament, requester: Requester, action: a.Penalise) -> None:
    requester.need_staff("give a penalty")
    t.state.player_or_team(action.player)
    if action.points < 0 or action.vp < 0:
        raise Malformed("malformed", "`points` and `vp` are taken off: give them as positive.")
    t.state.check_not_finished()
    requester.need_reason("give a penalty")


def give_bonus(t: Tournament, requester: Requester, action: a.GiveBonus) -> None:
    requester.need_staff("give a bonus")
    t.state.player_or_team(action.player)
    if action.points < 0 or action.vp < 0 or not (action.points or action.vp):
        raise Malformed("malformed", "A bonus needs `points` or `vp` above 0, and neither below.")
    t.state.check_not_finished()
    requester.need_reason("give a bonus")


def reverse(t: Tournament, requester: Requester, action: a.ReversePenalty | a.ReverseBonus) -> None:
    match action:
        case a.ReversePenalty(seq):
            what = "penalty"
        case a.ReverseBonus(seq):
            what = "bonus"
    requester.need_staff(f"reverse a {what}")
    if seq not in t.state.penalties or t.state.penalties[seq].is_bonus != (what == "bonus"):
        raise NotFound(f"no-such-{what}", f"Entry {seq} is no {what} in force.")
    t.state.check_not_finished()
    requester.need_reason(f"reverse a {what}")
