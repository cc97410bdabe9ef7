"""The circle method: one place stays still, and the others turn round it."""

from collections.abc import Sequence

from warband_core import Field, Pair


def rounds(players: int) -> int:
    return max(1, players - 1 + players % 2)


def scheduled(field: Field) -> list[Pair] | None:
    """The schedule's round, unless the event has left the schedule or cannot keep to it."""
    met = {player.id: player.met for player in field.players}
    # Those who left keep their places. By length first, so that p10 comes after p9 and a late
    # entrant takes the empty place.
    roster = sorted(set(met).union(*met.values()), key=lambda id: (len(id), id))
    places = [*roster, *[None] * (len(roster) % 2)]
    if not places or not _kept_so_far(field, places):
        return None

    games: list[tuple[str, str]] = []
    idle: list[str] = []
    for table in _tables(places, field.round):
        here = [player for player in table if player is not None and player in met]
        if len(here) == 2:
            games.append((here[0], here[1]))
        else:
            idle += here
    all_have_met = all(len(each & met.keys()) == len(met) - 1 for each in met.values())
    if len(idle) > 1 or (any(b in met[a] for a, b in games) and not all_have_met):
        return None
    rank = {player: place for place, player in enumerate(met)}
    games.sort(key=lambda game: min(rank[player] for player in game))
    return [*games, *((player, None) for player in idle)]


def _kept_so_far(field: Field, places: Sequence[str | None]) -> bool:
    planned = {
        (number, *players)
        for number in range(1, field.round)
        for a, b in _tables(places, number)
        for players in ((a, b), (b, a))
    }
    return all(
        (meeting.round, player.id, meeting.opponent) in planned
        for player in field.players
        for meeting in player.meetings
        if meeting.opponent
    )


def _tables(places: Sequence[str | None], number: int) -> list[tuple[str | None, str | None]]:
    """Side a first. Sides alternate along the tables, and swap for a second time round."""
    *circle, still = places
    lap, turn = divmod(number - 1, len(circle))
    tables = [(circle[turn], still) if turn % 2 else (still, circle[turn])]
    for step in range(1, len(places) // 2):
        ahead, behind = circle[(turn + step) % len(circle)], circle[turn - step]
        tables.append((behind, ahead) if step % 2 else (ahead, behind))
    return [(b, a) for a, b in tables] if lap % 2 else tables
