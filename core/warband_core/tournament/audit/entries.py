"""Auditing a tournament: every entry is decided again, and every game audited in turn."""

from collections.abc import Mapping, Sequence

from warband_core.errors import DamagedLog, Malformed, PluginFailed, WarbandError
from warband_core.log.archive import Archive
from warband_core.log.entry import HOST
from warband_core.log.integrity import check_openings
from warband_core.log.log import Log
from warband_core.log.report import AuditReport, Note, Rank
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.audit.draws import audit_draws, field_changes, trusted_in_draws
from warband_core.tournament.audit.games import Finding, audit_games
from warband_core.tournament.audit.notes import notes_on
from warband_core.tournament.audit.scores import awards_in_words, check_signed_scores, who_won
from warband_core.tournament.audit.versions import unannounced_changes
from warband_core.tournament.events import (
    AnyEvent,
    Ranked,
)
from warband_core.tournament.referee.entries import decide
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.referee.roster import check_settings, deadline_of, moment_of
from warband_core.tournament.referee.scores import check_categories
from warband_core.tournament.standings import standings, winner
from warband_core.tournament.story.phrases import (
    categories_in_words,
    hard_rules_in_words,
    named,
    order_in_words,
    scoring_in_words,
    teaming_in_words,
)
from warband_core.tournament.story.ties import tie_at_the_top
from warband_core.tournament.tournament import Tournament, erasable_in, texts_of
from warband_core.tournament.versions import check_same_tiebreaks


def audit_tournament(
    log: Log,
    archive: Archive,
    catalogue: Catalogue,
    report: AuditReport,
    receipts: Sequence[str],
    found: Mapping[str, Finding],
) -> None:
    """Add to `report` whether it kept its rules. `receipts` are those kept from its games."""
    t = None
    try:
        t = Tournament(log, catalogue, upto=-1)
        unchecked = _decide_again(t)
    except DamagedLog as error:
        report.break_rules(error)
        if t:  # A forged round may be why its results are refused.
            audit_draws(t, report)
        return
    unchecked += audit_draws(t, report)
    check_seals(t, report)
    _add_terms(t, report)
    report.finished = t.state.finished
    # The games come last, so that other cores get on with them meanwhile.
    placed = [(note.seq, note) for note in (*notes_on(t, report), *field_changes(t))]
    unranked = _add_standings(t, report)
    game_notes: list[tuple[int, Note]] = []
    unchecked += audit_games(t, archive, report, receipts, game_notes, found) + unranked
    placed += [(note.seq, note) for note in unannounced_changes(t, archive, report)] + game_notes
    # By entry, since the times of an old log may decrease. The sort keeps each log's order.
    report.notes += [note for _, note in sorted(placed, key=lambda each: each[0])]
    report.not_proved[:0] = dict.fromkeys(unchecked)
    report.not_proved += trusted_in_draws(t, report)
    if report.rules != "broken":
        report.rules = "partly checked" if unchecked else "checked"
    report.complete = report.ok and not unchecked


def _decide_again(t: Tournament) -> list[str]:
    """Read the log to its end. Gives what could not be checked."""
    unchecked = []
    while t.seq < t.log.seq:
        entry = t.read_next()
        check_texts(t, entry)
        check_signed_scores(t, entry)
        try:
            _check_entry(t, entry)
        except PluginFailed as failure:
            unchecked.append(f"That the ranking in entry {entry.seq} is right. {failure}")
            ranked = [p for e in entry.events if isinstance(e, Ranked) for p in e.players]
            if not t.state.entrants.keys() >= set(ranked):
                detail = "It ranks somebody who is not there."
                raise DamagedLog("dangling-reference", detail, entry.seq) from None
        except DamagedLog:
            raise
        except WarbandError as refusal:
            what = f"round {entry.action.round}" if isinstance(entry.action, a.PairRound) else None
            detail = f"The rules refuse {what or 'its action'}. {named(t, refusal.detail)}"
            raise DamagedLog("refused-action", detail, entry.seq) from None
        settings = t.state.settings
        if isinstance(entry.action, a.SubmitList) and settings.list_deadline:
            why = f"This Python cannot read the deadline {settings.list_deadline!r}."
            unchecked += [f"That lists came in time. {why}"] * (deadline_of(settings) is None)
        t.add(entry)
    return unchecked


def _check_entry(t: Tournament, entry: TournamentEntry) -> None:
    moment_of(entry.at, "Its time")
    if entry.for_seat is not None or entry.narration or entry.inherited:
        detail = "It has a part that only a game's entry can have."
        raise DamagedLog("misplaced-part", detail, entry.seq)
    action = entry.action
    judge = action.judge if isinstance(action, a.GameResult) else None
    if entry.seq == 0:
        if entry.by != HOST:
            raise DamagedLog("not-opened-by-host", "Only the host opens a tournament.", 0)
        check_settings(t.setup.settings, t.setup)
        check_categories(t.state.categories)
        expected: Sequence[AnyEvent] = ()
    elif _may_write(t, entry.by) and t.name_of(judge or entry.by):
        expected = decide(t, Requester(entry.by, entry.at, entry.reason is not None), action)
    else:
        detail = "It is by somebody who has no part in the tournament."
        raise DamagedLog("unknown-author", detail, entry.seq)
    if expected != entry.events:
        if isinstance(action, a.MakeCut | a.Finish):
            check_same_tiebreaks(t)
        detail = "Its events are not those that its action gives."
        raise DamagedLog("wrong-events", detail, entry.seq)


def _may_write(t: Tournament, by: str) -> bool:
    """A team has a name, but no token."""
    return bool(t.name_of(by)) and by not in t.state.teams and by not in t.state.dissolved


def check_texts(t: Tournament, entry: TournamentEntry) -> None:
    try:
        for seal in erasable_in(entry):
            t.log.text(seal)
    except Malformed as error:
        raise DamagedLog("unreadable-text", error.detail, entry.seq) from None


def check_seals(t: Tournament, report: AuditReport) -> None:
    erased = {d for e in t.entries if isinstance(e.action, a.Erase) for d in e.action.sealed}
    sealed: list[tuple[str, int, str]] = []
    owed = []
    for entry in t.entries:
        seals = texts_of(entry)
        owed += [seal.sealed for seal in seals.values() if seal.sealed not in erased]
        if isinstance(entry.action, a.SubmitList):
            seals |= {"list": entry.action.list, **entry.texts()}
        for slot, seal in seals.items():
            sealed.append((seal.sealed, entry.seq, slot))
    check_openings(t.log, report, sealed, [*owed, *sorted(t.state.opened_lists - erased)])


def _add_terms(t: Tournament, report: AuditReport) -> None:
    setup, state = t.setup, t.state

    def since(first: str, now: str) -> str:
        return now if now == first else f"{now} (changed from: {first})"

    points = since(scoring_in_words(setup.scoring), scoring_in_words(state.scoring))
    order = since(order_in_words(t, setup.tiebreaks), order_in_words(t, state.tiebreaks))
    report.terms += [
        f"{t.name}: {len(t.state.players)} players, {len(t.state.rounds)} rounds.",
        f"Pairing: {setup.system}, keeping {hard_rules_in_words(setup.keeps) or 'no fixed rule'}.",
        f"Points: {points}.",
        f"Order: {order}.",
    ]
    if setup.teams and state.teaming:
        teams = since(teaming_in_words(setup.teams), teaming_in_words(state.teaming))
        report.terms.append(f"Teams: {len(state.teams)}, {teams}.")
    if setup.categories or state.categories:
        weights = since(*map(categories_in_words, (setup.categories or (), state.categories)))
        report.terms.append(f"Categories: {weights}.")
    if setup.game:
        where = f"hosted games (undo: {setup.game.undo})" if setup.hosted else "typed results"
        report.terms.append(f"Rules: {', '.join(setup.game.rules)}, with {where}.")


def _add_standings(t: Tournament, report: AuditReport) -> list[str]:
    try:
        report.standings = ranks(t)
        report.awards = awards_in_words(t)
    except PluginFailed as failure:
        return [f"The standings. {failure}"]
    if first := winner(t.state, t.setup, t.catalogue):
        report.result = named(t, who_won(t, first))
        report.tie = tie_at_the_top(t, t.state)
    return []


def ranks(t: Tournament) -> list[Rank]:
    return [
        Rank(
            rank,
            row.entrant.id,
            t.name_of(row.entrant.id) or row.entrant.id,
            float(row.entrant.points),
            {name: float(measure.value) for name, measure in row.tiebreaks.items()},
            row.never_played,
        )
        for rank, row in enumerate(standings(t.state, t.setup, t.catalogue), 1)
    ]
