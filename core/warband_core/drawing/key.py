"""What a Plan's key says, however the plan is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from warband_core.drawing.geometry import Shape
from warband_core.drawing.lettering import plain
from warband_core.rules.interface.messages import Side
from warband_core.rules.interface.scene import Plan, Role


class KeyLine(NamedTuple):
    """One kind of shape that is on the plan, with the sides whose colours it comes in."""

    role: Role
    words: str
    sides: tuple[Side | None, ...]


def role_in_words(plan: Plan, role: Role) -> str:
    return plain(dict(plan.key).get(role, role))


def key_lines(plan: Plan, shapes: Sequence[Shape]) -> list[KeyLine]:
    looks = dict.fromkeys((shape.role, shape.side) for shape in shapes)
    everybody: tuple[Side | None, ...] = (None, "a", "b")
    return [
        KeyLine(role, role_in_words(plan, role), tuple(s for s in everybody if (role, s) in looks))
        for role in dict.fromkeys(role for role, _ in looks)
    ]
