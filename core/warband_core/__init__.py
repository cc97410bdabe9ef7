"""Everything that a rule plugin, or a program that plays games in process, needs."""

from warband_core.decoding import as_id
from warband_core.errors import Illegal, Malformed, PluginFailed, WarbandError
from warband_core.local import LocalGame
from warband_core.rules.interface.answers import (
    Explanation,
    InHand,
    ListReading,
    Mistake,
    Offer,
    Proposal,
    Refusal,
    Step,
)
from warband_core.rules.interface.bots import Bot, Outlook, Turn
from warband_core.rules.interface.events import (
    Conceded,
    Dealt,
    Drawn,
    DrawWanted,
    Ended,
    Opened,
    Result,
    RollCancelled,
    Rolled,
    RollWanted,
    RoundBegan,
    RoundFought,
    Shuffled,
    Thrown,
    ThrowWanted,
)
from warband_core.rules.interface.faces import Face, Icon
from warband_core.rules.interface.hooks import hookimpl, hookspec
from warband_core.rules.interface.inputs import (
    Choice,
    Count,
    Discs,
    Guide,
    Pick,
    Picks,
    Shapes,
    Tile,
)
from warband_core.rules.interface.interrupts import (
    ActionCancelled,
    ActionChanged,
    Answer,
    GoOn,
    Interruption,
    Question,
)
from warband_core.rules.interface.manifest import Manifest, Stage
from warband_core.rules.interface.messages import (
    SIDES,
    Action,
    Event,
    Name,
    Secret,
    Side,
    Text,
    Value,
    other_side,
    side_of,
)
from warband_core.rules.interface.rulebook import Gallery, Rulebook
from warband_core.rules.interface.scene import (
    Cell,
    Circle,
    Counter,
    Facts,
    Grid,
    Heading,
    Piece,
    Plan,
    Polygon,
    Role,
    Scene,
)
from warband_core.rules.interface.tournaments import (
    Entrant,
    Field,
    Measure,
    Meeting,
    Pair,
    PairingSystem,
    Ranking,
    Tiebreak,
)
from warband_core.rules.interface.view import View
from warband_core.rules.interface.words import OwnName, OwnText, as_erased, if_erased
from warband_core.rules.lists.listing import ListEntry
from warband_core.rules.lists.reader import ListReader
from warband_core.rules.packs.pack import choose_from

__all__ = [
    "SIDES", "Action", "ActionCancelled", "ActionChanged", "Answer", "Bot", "Cell", "Choice",
    "Circle", "Conceded", "Count", "Counter", "Dealt", "Discs", "DrawWanted", "Drawn", "Ended",
    "Entrant", "Event", "Explanation", "Face", "Facts", "Field", "Gallery", "GoOn", "Grid", "Guide",
    "Heading", "Icon", "Illegal", "InHand", "Interruption", "ListEntry", "ListReader",
    "ListReading", "LocalGame", "Malformed", "Manifest", "Measure", "Meeting", "Mistake", "Name",
    "Offer", "Opened", "Outlook", "OwnName", "OwnText", "Pair", "PairingSystem", "Pick", "Picks",
    "Piece", "Plan", "PluginFailed", "Polygon", "Proposal", "Question", "Ranking", "Refusal",
    "Result", "Role", "RollCancelled", "RollWanted", "Rolled", "RoundBegan", "RoundFought",
    "Rulebook", "Scene", "Secret", "Shapes", "Shuffled", "Side", "Stage", "Step", "Text",
    "ThrowWanted", "Thrown", "Tiebreak", "Tile", "Turn", "Value", "View", "WarbandError",
    "as_erased", "as_id", "choose_from", "hookimpl", "hookspec", "if_erased", "other_side",
    "side_of",
]  # fmt: skip
