"""How to put right a last step that Undo cannot reverse."""

from typing import NamedTuple

from warband_core.tournament import actions as a
from warband_core.tournament.story.entries import tell
from warband_core.tournament.tournament import Tournament

_ADVICE: dict[type, str] = {
    a.Register: "To put it right, open a name under Players, and edit, remove or drop them.",
    a.SubmitList: "To put it right, hand in another list on the player's page.",
    a.AddJudge: "To dismiss a judge, make a new link for them under Settings, and keep it.",
    a.WithdrawRound: "To go on, draft the round again at the desk.",
}


class Remedy(NamedTuple):
    seq: int
    text: str
    advice: str


def remedy_for(t: Tournament, by: str | None) -> Remedy | None:
    """For a member of staff's last step, until the event has moved on."""
    step = t.last_steps.get(by or "")
    if step is None or t.state.finished or len(step.after.rounds) != len(t.state.rounds):
        return None
    advice = _ADVICE.get(type(step.entry.action))
    return Remedy(step.entry.seq, tell(t, step.entry.seq), advice) if advice else None
