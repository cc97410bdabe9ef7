"""Auditing the draws: each published round is drawn again, from the log as it stood then."""

from collections.abc import Iterator

from warband_core.errors import FaultCode, PluginFailed
from warband_core.log.report import AuditReport, HandChange, Note, RoundDraw, UncheckedCause
from warband_core.tournament import actions as a
from warband_core.tournament.draws.origins import Origin, origins, standing, tables_of
from warband_core.tournament.pairing import clubs_of, draw_round, methods_of
from warband_core.tournament.parts import Methods
from warband_core.tournament.records import to_be_paired
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.entries import tell
from warband_core.tournament.story.phrases import named, pair_in_words, pairs_in_words, some_players
from warband_core.tournament.story.warnings import changes_between
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import replaced_plugins
from warband_core.wording import listed

Doubt = tuple[UncheckedCause, str]

_NO_COMMITMENT: Doubt = (
    "no-commitment",
    "It was paired by an older Warband, which kept nothing to check a draw with.",
)


def audit_draws(t: Tournament, report: AuditReport) -> list[str]:
    """Add each round's verdict to `report`. Gives what could not be checked, but should be."""
    published = origins(t)
    doubts = {origin.published: _check(t, origin, report) for origin in published}
    report.draws = _arranged(t) + [
        _verdict(t, round_, origin, doubts[origin.published])
        for round_, origin in standing(published, t.state)
    ]
    unchecked = [draw for draw in report.draws if draw.cause and t.setup.format >= 2]
    return [f"That {draw.name.lower()} was drawn fairly. {draw.text}" for draw in unchecked]


def _arranged(t: Tournament) -> list[RoundDraw]:
    """A league's round. Its secret, which the referee checks, gives only the last tiebreak."""
    first = next((entry for entry in t.entries if isinstance(entry.action, a.ArrangeGame)), None)
    if first is None:
        return []
    text = "Nothing was drawn: in a league, the players or the staff arrange each game."
    nonces = t.state.lots.frozen[0].count if t.state.lots else 0
    return [RoundDraw(1, "The league", "by-hand", text, first.seq, nonces=nonces, arranged=True)]


def trusted_in_draws(t: Tournament, report: AuditReport) -> list[str]:
    """What no audit of the draws can show."""
    if t.state.lots is None:
        return [
            "That the pairs and the drawn tiebreak were chosen fairly: only hard rules are checked."
        ]
    trusted = ["That no staff steered a draw, by reading the data folder or using players' slips."]
    before_cut = (draw for draw in report.draws if not t.state.round(draw.round).cut)
    if alone := [str(draw.round) for draw in before_cut if not draw.nonces]:
        rounds = f"round{'s' * (len(alone) > 1)} {listed(alone)}"
        rounds = "the last tiebreak" if t.setup.is_league else rounds
        trusted.append(
            f"That the host did not pick its secret to suit {rounds}: no player added to it."
        )
    return trusted


def _check(t: Tournament, origin: Origin, report: AuditReport) -> Doubt | None:
    """None if the pairs are those that the log gives, or are said to be by hand."""
    lots, pairing, number = t.state.lots, origin.pairing, origin.pairing.round
    publishing, called = t.entries[origin.published].action, t.round_name(number, origin.published)
    assert isinstance(publishing, a.PairRound)

    def fail(code: FaultCode, seq: int, detail: str) -> Doubt:
        report.rules = "broken"
        report.fail(code, text := named(t, detail), seq)
        return "fault", text

    if lots is None:
        return _NO_COMMITMENT
    if not (lots.promised(number, publishing.secret) and publishing.secret):
        detail = f"The secret of {called} is not the one that the host committed to."
        return fail("wrong-draw-secret", origin.published, detail)
    if pairing.by_hand:
        return None
    code: FaultCode = "wrong-bracket" if origin.state.cut else "wrong-pairing"
    source = "its bracket" if origin.state.cut else "its draw"
    if pairing.drawn_by is None:
        detail = f"{called.capitalize()} is not as it was drafted, and is not said to be by hand."
        return fail(code, origin.seq, detail)
    try:
        installed = methods_of(t, origin.state)
        if doubt := _doubt_of_system(pairing.drawn_by, installed):
            return doubt
        due = draw_round(t, origin.state, publishing.secret)
    except PluginFailed as failure:
        return "plugin-failed", str(failure)
    logged = tables_of(pairing.tables)
    wrong = next((seat for seat in due if logged.get(seat.table) != seat.entrants), None)
    if wrong is None:
        return None
    return _doubt_of_mismatch(t, origin.state, pairing.drawn_by, installed) or fail(
        code,
        origin.seq,
        f"{called.capitalize()} does not follow {source}, in which {pair_in_words(wrong)}.",
    )


def _doubt_of_system(logged: Methods, installed: Methods) -> Doubt | None:
    if logged.system is None:
        return "not-reproducible", "Its pairing system did not say that it can be run again."
    if logged.system != installed.system:
        here = installed.system or "one that cannot be run again"
        return "other-version", f"It was paired by {logged.system[:80]}, and here is {here}."
    return None


def _doubt_of_mismatch(
    t: Tournament, state: State, logged: Methods, installed: Methods
) -> Doubt | None:
    """Why an honest host may have drawn otherwise, though its system has this version."""
    replaced = tuple(f"{plugin}/" for plugin in replaced_plugins(t, state))
    if (logged.system or "").startswith(replaced):
        return "other-version", "It comes out otherwise here, but its pairing system was replaced."
    unsure = any(each is None or each.startswith(replaced) for each in logged.tiebreaks)
    if unsure or logged.tiebreaks != installed.tiebreaks:
        return "tiebreak", "It comes out otherwise here, but one of its tiebreaks may differ here."
    players = (player for entrant in to_be_paired(state) for player in state.members(entrant))
    clubs = (state.players[player].person.club for player in players)
    if any(club and t.log.text(club) is None for club in clubs):
        return "club-erased", "It comes out otherwise here, but a player's club has been erased."
    return None


def _verdict(t: Tournament, round_: Round, origin: Origin, doubt: Doubt | None) -> RoundDraw:
    by_hand, lots = origin.by_hand(round_), t.state.lots
    changes = [
        HandChange(seq, entry.by, tables, t.log.text(entry.reason), tell(t, seq) + unexplained)
        for seq, tables in by_hand.items()
        for entry in [t.entries[seq]]
        for unexplained in ["" if entry.reason else " No reason was given."]
    ]
    nonces = lots.frozen[round_.number - 1].count if lots else 0
    tables = sorted({table for tables in by_hand.values() for table in tables})
    how = "Drawn by chance"
    if round_.number > 1 and "lowest-bye" in t.setup.keeps:
        how = "Paired on points, with chance to choose among equals"
    elif round_.number > 1:
        how = "Paired as the pairing system gives it"
    added = "players' phones added to it" if nonces else "no player's phone added to it"
    text = f"{how}. The chance comes from a random number fixed before the event, and {added}."
    text = "It follows the bracket." if round_.cut else text
    if doubt:
        text = doubt[1]
    elif origin.pairing.by_hand:
        text = "The organiser chose all of its pairs."
    elif tables:
        text = named(t, _drawn_and_changed(round_, origin, tables))
    return RoundDraw(
        round=round_.number,
        name=t.round_name(round_.number, origin.published).capitalize(),
        verdict="unchecked" if doubt else "by-hand" if changes else "drawn",
        text=text,
        seq=origin.published,
        nonces=nonces,
        cause=doubt[0] if doubt else None,
        changes=changes,
    )


def _drawn_and_changed(round_: Round, origin: Origin, tables: list[int]) -> str:
    drawn = (seat.entrants for seat in origin.pairing.tables if seat.table in tables)
    now = (round_.tables[number].entrants for number in tables if number in round_.tables)
    source = "bracket" if round_.cut else "draw"
    rest = f" The other tables are as the {source} gave them." * bool(round_.tables.keys() - tables)
    changed = f"The organiser changed that to {pairs_in_words(now)}."
    return f"The {source} gave {pairs_in_words(drawn)}. {changed}{rest}"


def field_changes(t: Tournament) -> Iterator[Note]:
    """What changed between two pairings of one round: all that is left to draw it anew with."""
    earlier: dict[int, tuple[int, State]] = {}
    for seq, state in t.before_seatings.items() if t.state.lots else ():
        action = t.entries[seq].action
        if not isinstance(action, a.PairRound) or action.swapped:
            continue
        first, then = earlier.get(action.round, (seq, state))
        earlier[action.round] = seq, state
        if first != seq and (changes := _changes(t, then, state)):
            again = f"{t.round_name(action.round, first).capitalize()} was drawn again"
            text = named(t, f"{again}, after changes to {listed(changes)}.")
            yield Note(seq, "pairing", "field-changed", text, True, t.entries[seq].at)


def _changes(t: Tournament, then: State, now: State) -> list[str]:
    was, are = clubs_of(t, then), clubs_of(t, now)
    changes = changes_between(then, now)
    if moved := [player for player in was | are if (player in was) != (player in are)]:
        changes[changes.index("the players to be paired")] += f" ({some_players(moved)})"
    if moved := [player for player in was if was[player] != are.get(player, was[player])]:
        changes.append(f"the club of {some_players(moved)}")
    return changes
