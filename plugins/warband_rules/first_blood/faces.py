"""Profiles, lists and Tactics as cards to read."""

from collections.abc import Sequence

from msgspec.structs import replace

from warband_core import Face, View
from warband_rules.first_blood import hooks
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.state import Listed


def profile_face(game: View, profile: Listed) -> Face:
    numbers = (
        ("Points", profile.points),
        ("Warriors", profile.warriors),
        ("Base", f"{profile.base_mm:g} mm"),
    )
    face = Face(profile.name, "people" if profile.warriors > 1 else "figure", numbers=numbers)
    return _as_fought(game, "profile", profile.id, face) if profile.id else face


def list_face(game: View, name: str, profiles: Sequence[Listed]) -> Face:
    """Its profiles only name what is in them, or a list would fill many screens."""
    faces = (profile_face(game, profile) for profile in profiles)
    parts = tuple(
        replace(face, parts=(), text=face.text or ", ".join(part.title for part in face.parts))
        for face in faces
    )
    numbers = (
        ("Points", sum(profile.points for profile in profiles)),
        ("Warriors", sum(profile.warriors for profile in profiles)),
    )
    kind = f"{len(parts)} Command Card{'s' * (len(parts) != 1)}"
    return Face(name, "flag", numbers=numbers, kind=kind, parts=parts)


def tactic_face(game: View, tactic_id: str) -> Face:
    tactic = game.content(Content).tactics[tactic_id]
    return _as_fought(game, "tactic", tactic_id, Face(tactic.name, "scroll", tactic.text, kind="Tactic"))


def _as_fought(game: View, kind: hooks.FaceKind, name: str, face: Face) -> Face:
    return [*game.ask(hooks.first_blood_face, game=game, kind=kind, name=name, face=face), face][0]
