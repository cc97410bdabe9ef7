"""Profiles, lists, Tactics, twists and scenarios as cards to read."""

from collections.abc import Sequence

from msgspec.structs import replace

from warband_core import Face, Side, View, as_id
from warband_rules.first_blood import hooks
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.state import Listed, State, listed_as
from warband_rules.first_blood.untracked import is_left_to_players


def profile_face(game: View, profile: Listed) -> Face:
    numbers = (
        ("Points", profile.points),
        ("Warriors", profile.warriors),
        ("Base", f"{profile.base_mm:g} mm"),
    )
    face = Face(profile.name, "people" if profile.warriors > 1 else "figure", numbers=numbers)
    return _as_fought(game, "profile", profile.id, face) if profile.id else face


def card_face(game: View, side: Side, index: int) -> Face:
    """A Command Card of a side's list, small enough to stand in a hand with the others."""
    state = game.state(State)
    face = _in_brief(profile_face(game, state.lists[side][index]))
    return replace(face, title=listed_as(state, side, index), text="")


def list_face(game: View, name: str, profiles: Sequence[Listed]) -> Face:
    parts = tuple(_in_brief(profile_face(game, profile)) for profile in profiles)
    numbers = (
        ("Points", sum(profile.points for profile in profiles)),
        ("Warriors", sum(profile.warriors for profile in profiles)),
    )
    kind = f"{len(parts)} Command Card{'s' * (len(parts) != 1)}"
    return Face(name, "flag", numbers=numbers, kind=kind, parts=parts)


def tactic_face(game: View, tactic_id: str) -> Face:
    tactic = game.content(Content).tactics[tactic_id]
    face = Face(tactic.name, "scroll", tactic.text, kind="Tactic")
    face = _as_fought(game, "tactic", tactic_id, face)
    if is_left_to_players(game, tactic):
        note = "Positions are untracked, so you must apply this yourselves."
        return replace(face, text=f"{face.text} {note}".strip())
    return face


def twist_face(game: View, twist_id: str) -> Face:
    twist = game.content(Content).twists[twist_id]
    printed = Face(twist.name, "hourglass", twist.text, kind="Twist")
    return _as_fought(game, "twist", twist_id, printed)


def scenario_face(game: View, scenario_id: str) -> Face:
    scenario = game.content(Content).scenarios[scenario_id]
    numbers = [("Rounds", scenario.rounds), ("VP a card destroyed", scenario.kill_vp)]
    if scenario.markers:
        numbers += [("Markers", len(scenario.markers)), ("VP a marker held", scenario.marker_vp)]
    parts = [twist_face(game, as_id(twist)) for twist in scenario.twists]
    parts += [tactic_face(game, as_id(tactic)) for tactic in scenario.tactics]
    text = "Needs tracked positions." if scenario.needs_positions else ""
    return Face(scenario.name, "star", text, (*numbers,), kind="Scenario", parts=(*parts,))


def _in_brief(face: Face) -> Face:
    """A profile that only names what is in it, to stand among others on a phone."""
    numbers = tuple(number for number in face.numbers if number[0] != "Base")
    text = face.text or ", ".join(part.title for part in face.parts)
    return replace(face, text=text, numbers=numbers, parts=())


def _as_fought(game: View, kind: hooks.FaceKind, name: str, face: Face) -> Face:
    return [*game.ask(hooks.first_blood_face, game=game, kind=kind, name=name, face=face), face][0]
