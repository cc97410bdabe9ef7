"""How the game is won, how it stands and why it ended, in a player's words (F16)."""

from collections.abc import Iterator

from warband_core import SIDES, Explanation, Result, Side, View, other_side
from warband_rules.first_blood import untracked
from warband_rules.first_blood.battlefield import markers_of, scenario_of
from warband_rules.first_blood.names import card_title
from warband_rules.first_blood.preparation import tactics_for
from warband_rules.first_blood.scoring import on_points, surviving_points, vp_for
from warband_rules.first_blood.state import State


def how_to_win(game: View) -> Iterator[tuple[str, str]]:
    scenario = scenario_of(game)
    yield (
        "Win",
        f"Have more victory points (VP) after round {scenario.rounds}, or wipe out the enemy.",
    )
    if markers_of(game) and scenario.marker_vp:
        yield (
            "Each marker you hold",
            f"{scenario.marker_vp} VP after deployment, and again after every round.",
        )
    if scenario.kill_vp:
        yield (
            "Each enemy card destroyed",
            f"{scenario.kill_vp} VP, as soon as its last Warrior is lost.",
        )
    yield (
        "Level VP",
        "More points in surviving Command Cards wins. If those are level too, it is a draw.",
    )


def goal_in_brief(game: View) -> str:
    most = f"Most victory points (VP) after {scenario_of(game).rounds} rounds wins"
    return ": ".join(filter(None, [most, _rates(game)])) + "."


def _rates(game: View) -> str:
    scenario = scenario_of(game)
    marker_vp = scenario.marker_vp if scenario.markers else 0
    worth = {"a round for holding a marker": marker_vp, "for destroying a card": scenario.kill_vp}
    return ", and ".join(f"{vp} {way}" for way, vp in worth.items() if vp)


def announcements(game: View) -> Iterator[str]:
    state, last = game.state(State), scenario_of(game).rounds
    if state.phase == "muster":
        tactics = dict.fromkeys(tactic for side in SIDES for tactic in tactics_for(game, side))
        yield from untracked.notices(game, list(tactics))
    if state.phase not in ("scored", "supremacy", "battle"):
        return
    if game.round + (not game.fighting) == last:
        yield f"Round {last} is the last. {_as_it_stands(game)}"
    for side in SIDES:
        cards = state.cards_of(side)
        if len(cards) > 1 and len(alive := [card for card in cards if card.alive]) == 1:
            only = card_title(game, alive[0].id)
            yield f"{{{side}}} has only {only} left, and loses if that card is destroyed."


def _as_it_stands(game: View) -> str:
    result = on_points(game)
    if not (winner := result.winner):
        return "VP and surviving points are level: as it stands, it is a draw."
    if result.reason == "victory-points":
        return (
            f"{{{winner}}} leads by {result.score[winner] - result.score[other_side(winner)]} VP."
        )
    return f"VP are level, and {{{winner}}} leads on surviving points, {_surviving(game, winner)}."


def explanation(game: View, result: Result) -> Explanation:
    sentences = [why := _why(game, result), *(_sum(game, side) for side in _winner_first(result))]
    if any(result.score.values()) and (rates := _rates(game)):
        sentences.append(f"A side scores {rates}.")
    return Explanation(" ".join(filter(None, sentences)) if why else "", "victory points (VP)")


def _sum(game: View, side: Side) -> str:
    """What a side's VP are made of. The state knows what was destroyed; markers are the rest."""
    state = game.state(State)
    total = state.vp.get(side, 0)
    slain = [card.id for card in state.cards_of(other_side(side)) if card.destroyed]
    for_kills = sum(vp_for(game, side, "kill", card) for card in slain)
    cards = f"{len(slain)} Command Card{'s' * (len(slain) > 1)}"
    parts = [f"{for_kills} for destroying {cards}"] * bool(slain)
    if rest := total - for_kills:
        markers = "holding markers and any " if markers_of(game) and rest > 0 else ""
        parts.append(f"{rest} for {markers}other objectives")
    return f"{{{side}}}'s {total} VP: {', plus '.join(parts)}." if parts else ""


def _why(game: View, result: Result) -> str:
    (first, second), state = _winner_first(result), game.state(State)
    when = f"after round {game.round}" if game.round else "after deployment"
    if state.called_off:
        when += ", when the battle was stopped"
    match result.reason:
        case "victory-points":
            return f"{{{first}}} had more VP {when}."
        case "surviving-points":
            more = f"{{{first}}} had more points in surviving Command Cards"
            return f"VP were level {when}, and {more}, {_surviving(game, first)}."
        case "level":
            points = surviving_points(game)[first]
            return f"VP were level {when}, and each side had {points} points of cards left."
        case "wipe-out" if any(card.alive for card in state.cards.values()):
            return f"{{{second}}} had no Warriors left, which loses at once whatever the score."
        case "wipe-out":
            decided = f"{{{first}}} had more VP" if result.winner else "VP were level"
            return f"Neither side had Warriors left, and {decided}."
    return ""


def _winner_first(result: Result) -> tuple[Side, Side]:
    first = result.winner or "a"
    return first, other_side(first)


def _surviving(game: View, first: Side) -> str:
    points = surviving_points(game)
    return f"{points[first]} to {points[other_side(first)]}"
