"""A sentence for each event."""

from warband_core import Event, RoundBegan, View
from warband_rules.first_blood import events as e
from warband_rules.first_blood.battlefield import markers_of
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.names import marker_title, owned_title, zone_title
from warband_rules.first_blood.shapes import inches, spot
from warband_rules.first_blood.state import State, number_of


def sentence(game: View, event: Event) -> str | None:
    state = game.state(State)
    match event:
        case e.Mustered(side):
            return f"{{{side}}} has mustered."
        case e.ListKnown(side, profiles):
            names, cost = ", ".join(p.name for p in profiles), sum(p.points for p in profiles)
            return f"{{{side}}}'s list is {names} ({cost} points)."
        case e.TerrainProposed(side, pieces):
            return f"{{{side}}} proposes {_terrain(len(pieces))}."
        case e.TerrainSet(pieces):
            return f"The table is set with {_terrain(len(pieces))}."
        case e.FirstPlayerFound(side):
            return f"{{{side}}} is First Player."
        case e.ZoneTaken(side, zone):
            return f"{{{side}}} deploys in the {zone_title(game, zone)}."
        case e.TacticChosen(side, tactic):
            return f"{{{side}}} takes the Tactic {game.content(Content).tactics[tactic].name}."
        case e.GapReduced(side, gap):
            return f"For lack of room, {{{side}}}'s next card need keep only {inches(gap)} away."
        case e.CardPlaced(card, side, x, y, angle):
            turned = f", turned {angle}°" if angle else ""
            number = number_of(state.cards[card])
            return f"{{{side}}} places card {number} face down at {spot(x, y)}{turned}."
        case e.CardKnown(card):
            return f"It is {state.name_of(card)}."
        case e.SetAside(card):
            return f"There is no room for {owned_title(game, card)}, which is set aside."
        case e.Revealed(card, profile, warriors, surrounded):
            side = state.cards[card].side
            told = f"{{{side}}} reveals {state.name_of(card)}, with {_warriors(len(warriors))}."
            lost = state.lists[side][profile].warriors - len(warriors)
            return told + " Surrounded!" * surrounded + f" No room for {lost} more." * bool(lost)
        case e.WarriorsLost(card, count):
            verb = "loses" if count > 0 else "regains"
            return f"{owned_title(game, card)} {verb} {_warriors(abs(count))}."
        case e.CardMoved(card, x, y, _, cause):
            return f"{owned_title(game, card)} moves to {spot(x, y)}{f' ({cause})' * bool(cause)}."
        case e.WarriorsMoved(card, _, cause):
            return f"{owned_title(game, card)} moves its Warriors{f' ({cause})' * bool(cause)}."
        case e.Destroyed(card):
            return f"{owned_title(game, card)} is destroyed."
        case e.Scored(side, vp, cause):
            verb = "scores" if vp > 0 else "loses"
            return f"{{{side}}} {verb} {abs(vp)} VP for {_cause(game, cause)}."
        case e.SupremacyTied(chooser):
            return f"With fewer VP, {{{chooser}}} chooses who has Supremacy."
        case e.SupremacyWished(by, side):
            return f"{{{by}}} says that {{{side}}} has Supremacy."
        case RoundBegan(number, leader):
            return f"Round {number} begins, and {{{leader}}} has Supremacy."
        case e.PhaseBegan("opening"):
            return "The players deploy on their own table."
        case e.PhaseBegan() | e.Deployed() | e.MarkersHeld():
            return ""
    return None


def _cause(game: View, cause: str) -> str:
    """The log keeps a cause with the id of its card or marker."""
    match cause.split(" "):
        case ["destroying", card] if card in game.state(State).cards:
            return f"destroying {owned_title(game, card)}"
        case ["holding", marker] if marker in markers_of(game):
            return f"holding {marker_title(game, marker)}"
    return cause


def _terrain(pieces: int) -> str:
    return f"{pieces} piece{'s' * (pieces > 1)} of terrain" if pieces else "open ground"


def _warriors(count: int) -> str:
    return f"{count} Warrior{'s' * (count != 1)}"
