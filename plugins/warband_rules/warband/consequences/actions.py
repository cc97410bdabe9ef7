"""Proposing a consequence, and answering. Units go by id, in any letter case."""

from typing import Annotated

from msgspec import Meta

from warband_core import Action, Name, OwnName
from warband_rules.warband.board import Lane, Zone

MOST_POWER = 10_000

_EVERY_UNIT = Meta(max_length=128)
_Amounts = Annotated[dict[Name, Annotated[int, Meta(ge=0, le=MOST_POWER)]], _EVERY_UNIT]


class Propose(Action, tag="warband.propose", omit_defaults=True):
    """Put a change to the other side. Its story is the narration."""

    lose: _Amounts = {}
    gain: _Amounts = {}
    move: Annotated[dict[Name, Zone | None], _EVERY_UNIT] = {}


class ProposeArrival(Action, tag="warband.propose-arrival"):
    """Put a new Unit to the other side. Its story is the narration."""

    loadout: Name
    zone: Zone
    lane: Lane
    seat: Name | None = None
    """Who will command it. Left out, it is the proposer."""
    name: Annotated[OwnName | None, Meta(title="Name the newcomer")] = None


class Agree(Action, tag="warband.agree"):
    """Let the other side's proposal happen."""


class Decline(Action, tag="warband.decline"):
    """Turn down the other side's proposal."""


class Withdraw(Action, tag="warband.withdraw"):
    """Take back your own proposal."""


PROPOSALS = (Propose, ProposeArrival)
ACTIONS = (*PROPOSALS, Agree, Decline, Withdraw)
