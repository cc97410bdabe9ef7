"""A tournament's entries in plain sentences: who did what, and why."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import UNSET, Raw

from warband_core.decoding import decode, encode
from warband_core.game.story import listed, put_names, quoted_texts, restore_in_words
from warband_core.rules.interface.tournaments import Pair
from warband_core.rules.loading import contributions
from warband_core.tournament import actions as a
from warband_core.tournament.fold import TournamentEntry
from warband_core.tournament.lineups import pairs_in
from warband_core.tournament.settings_story import settings_changed
from warband_core.tournament.setup import GUEST, Category, Scoring, Setup, Teaming
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import changes_accepted_in, in_words

_MOST_NAMED = 8
_HARD_RULES = {
    "no-rematch": "nobody meets the same opponent twice",
    "one-bye": "a round has one bye at most",
    "no-second-bye": "nobody gets a second bye before all have had one",
    "lowest-bye": "the bye goes to somebody with the fewest points",
}
_STATUSES = {"active": "brings back", "dropped": "drops", "disqualified": "disqualifies"}


def named(t: Tournament, text: str) -> str:
    return put_names(text, lambda holder: t.names_apart().get(holder) or t.name_of(holder))


def tell(t: Tournament, seq: int) -> str:
    entry = t.entries[seq]
    if isinstance(entry.action, Setup):
        return f"The organiser opens {t.log.text(entry.action.name) or t.name}."
    if isinstance(entry.action, a.Configure):
        # Its name is the organiser's own text, in which braces stand for nobody.
        told = _configured(t, seq, entry.action)
        return f"The organiser changes the settings: {told}.{quoted_texts(t.log, entry)}"
    if isinstance(entry.action, a.SetScore):
        return _scored(t, entry, entry.action) + quoted_texts(t.log, entry)
    sentences = [_action(t, entry), *(_event(entry, event) for event in entry.events)]
    return named(t, " ".join(filter(None, sentences))) + quoted_texts(t.log, entry)


def tell_players(t: Tournament, seq: int) -> str:
    """As `tell`, but who meets whom in a draft is kept back until a round is published."""
    action = t.entries[seq].action
    if not (isinstance(action, a.PairRound) and action.draft) or t.state.finished:
        return tell(t, seq)
    later = (t.entries[each].action for each in t.before_seatings if each > seq)
    if any(isinstance(each, a.PairRound) and not each.draft for each in later):
        return tell(t, seq)
    did = "drafts" if t.before_seatings[seq].draft is None else "drafts again"
    did = "changes the draft by hand" if action.by_hand else did
    return f"Round {action.round}: The organiser {did}. More is shown once it is published."


def outcome_in_words(outcome: a.Outcome | None) -> str:
    """In the past tense, which fits "Lions" as well as "Ann"."""
    if outcome is None:
        return "no result"
    first, second = sorted(outcome.vp, key=lambda player: player != outcome.winner)
    if outcome.forfeit:
        return f"{{{first}}} won by forfeit" if outcome.winner else "a double forfeit"
    verb = "beat" if outcome.winner else "drew with"
    score = f" {outcome.vp[first]}–{outcome.vp[second]}" if any(outcome.vp.values()) else ""
    return f"{{{first}}} {verb} {{{second}}}{score}"


def some_players(players: tuple[str, ...] | list[str]) -> str:
    more = [f"{len(players) - _MOST_NAMED} more"] if len(players) > _MOST_NAMED else []
    return listed([f"{{{player}}}" for player in players[:_MOST_NAMED]] + more)


def scoring_in_words(scoring: Scoring) -> str:
    margins = "".join(
        f"; from a margin of {m.least}, {m.points[0]:g} to {m.points[1]:g}" for m in scoring.margins
    )
    return (
        f"win {scoring.win:g}, draw {scoring.draw:g}, loss {scoring.loss:g}, "
        f"bye {scoring.for_bye:g} with {scoring.bye_vp} VP{margins}"
    )


def teaming_in_words(teaming: Teaming) -> str:
    if not teaming.on_boards:
        return f"of {teaming.size} at one table"
    points = f"win {teaming.win:g}, draw {teaming.draw:g}, loss {teaming.loss:g}"
    drawn = f"within {teaming.draw_margin:g}" if teaming.draw_margin else "on equal"
    return (
        f"on {teaming.size} boards, with match points of {points}, and a draw {drawn} game points"
    )


def order_in_words(t: Tournament, tiebreaks: Sequence[str]) -> str:
    offered = contributions.tiebreaks(t.catalogue)
    names = [offered[name].it.name if name in offered else name for name in tiebreaks]
    return f"{', '.join(['Points', *names])}, then a logged draw"


def categories_in_words(categories: Sequence[Category]) -> str:
    return listed([f"{each.name} (weight {each.weight:g})" for each in categories]) or "none"


def _scored(t: Tournament, entry: TournamentEntry, action: a.SetScore) -> str:
    """A category's name is the organiser's own text, in which braces stand for nobody."""
    called = next((c.name for c in t.state.categories if c.id == action.category), action.category)
    whom = f"{{{action.player}}}"
    did = (
        f"clears the score of {whom}"
        if action.points is None
        else f"gives {whom} {action.points:g}"
    )
    was = "".join(f" (before: {e.before:g})" for e in entry.events if isinstance(e, a.ScoreChanged))
    return f"{named(t, f'{{{entry.by}}} {did}')} for {called}{was}."


def hard_rules_in_words(rules: Iterable[str]) -> str:
    return listed([f"“{_HARD_RULES.get(rule, rule)}”" for rule in rules])


def pairs_in_words(pairs: Iterable[Pair]) -> str:
    told = [f"{{{a}}} v {{{b}}}" if b else f"a bye for {{{a}}}" for a, b in dict.fromkeys(pairs)]
    more = [f"{len(told) - _MOST_NAMED} more"] if len(told) > _MOST_NAMED else []
    return listed(told[:_MOST_NAMED] + more)


def _draft_changed(t: Tournament, seq: int, action: a.PairRound) -> str:
    """What a pairing by hand did to the draft that stood, if there was one."""
    draft = t.before_seatings[seq].draft
    if not (draft and action.by_hand):
        return ""
    was, now = pairs_in(draft.tables.values()).values(), pairs_in(action.tables).values()
    gone, new = [p for p in was if p not in now], [p for p in now if p not in was]
    return f"{pairs_in_words(gone)} became {pairs_in_words(new)}" if gone and new else ""


def _how_paired(t: Tournament, seq: int, action: a.PairRound) -> str:
    if changed := _draft_changed(t, seq, action):
        return f"changed by hand, so that {changed}"
    if not action.by_hand:
        return "paired by the system"
    drafted = not action.draft and t.before_seatings[seq].draft
    return "from the draft, as it was set by hand" if drafted else "paired by hand"


def _configured(t: Tournament, seq: int, action: a.Configure) -> str:
    earlier = [e.action for e in t.entries[:seq] if isinstance(e.action, Setup | a.Configure)]

    def before(part: str) -> Any:
        return next(v for each in reversed(earlier) if (v := getattr(each, part)) is not None)

    told = [listed(settings_changed(before("settings"), action.settings))]
    if action.name:
        now, was = (t.log.text(name) or "erased" for name in (action.name, before("name")))
        told.append(f"the name is “{now}” (before: “{was}”)")
    if action.scoring:
        now, was = map(scoring_in_words, (action.scoring, before("scoring")))
        told.append(f"the scoring is {now} (before: {was})")
    if action.categories is not None:
        now, was = map(categories_in_words, (action.categories, before("categories") or ()))
        told.append(f"the categories are {now} (before: {was})")
    if action.tiebreaks is not None:
        now, was = (order_in_words(t, each) for each in (action.tiebreaks, before("tiebreaks")))
        told.append(f"the order is by {now} (before: {was})")
    if action.teaming:
        told.append(f"teams are {teaming_in_words(action.teaming)}")
    return "; ".join(filter(None, told)) or "all stay as they were"


def discards_draft(t: Tournament, seq: int) -> bool:
    """Whether an entry that withdraws a round withdraws one that was only drafted."""
    withdrawn = t.entries[seq].action
    assert isinstance(withdrawn, a.WithdrawRound)
    for entry in reversed(t.entries[:seq]):
        if isinstance(entry.action, a.PairRound) and entry.action.round == withdrawn.round:
            return entry.action.draft
    return False


def pair_in_words(seat: a.Seating) -> str:
    first, second = seat.entrants
    playing = (
        f"{'match' if seat.match else 'table'} {seat.pairing} is {{{first}}} against {{{second}}}"
    )
    return playing if second else f"the bye goes to {{{first}}}"


def _teams_in_words(t: Tournament, seq: int, rosters: Sequence[a.Roster]) -> list[str]:
    if len(rosters) > (2 if isinstance(t.entries[seq].action, a.SetTeams) else 1):
        return [f"makes or changes {some_players([roster.team for roster in rosters])}"]
    deeds = []
    for roster in rosters:
        players = some_players(roster.players) or "nobody"
        if t.first_rosters[roster.team] == seq:
            deeds.append(f"makes the {t.state.entrant_word} {{{roster.team}}}, of {players}")
        else:
            renames = "renames the team and " * (roster.name is not UNSET)
            deeds.append(f"{renames}lists the players of {{{roster.team}}}: {players}")
    return deeds


def _by_name(options: Mapping[str, Raw]) -> dict[str, Any]:
    parsed = {plugin: decode(each, Any, "The options") for plugin, each in options.items()}
    return {
        f"{plugin}'s {name}": value
        for plugin, each in parsed.items()
        for name, value in (each if isinstance(each, dict) else {"options": each}).items()
    }


def _shown(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else encode(value).decode()


def _changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    changed = {name: _shown(v) for name, v in after.items() if before.get(name) != v}
    return listed([f"{n} is {v[:60]}{'…' * (len(v) > 60)}" for n, v in changed.items()])


def _action(t: Tournament, entry: TournamentEntry) -> str:
    who, action = f"{{{entry.by}}}", entry.action
    match action:
        case a.Register(entering, changed):
            names = some_players([each.player for each in entering])
            deeds = [f"enters {names}"] * bool(entering)
            if changed:
                deeds.append(f"changes the details of {some_players([p.player for p in changed])}")
            deeds += _teams_in_words(t, entry.seq, action.teams)
            joining = "".join(f", in {{{roster.team}}}" for roster in action.teams)
            return (
                f"{names} signs up{joining}."
                if entry.by == GUEST
                else f"{who} {', and '.join(deeds)}."
            )
        case a.SetTeams(rosters, dissolved):
            deeds = [f"dissolves {some_players(dissolved)}"] if dissolved else []
            return f"{who} {', and '.join(deeds + _teams_in_words(t, entry.seq, rosters))}."
        case a.SetBoards(number, team, lineup):
            order = ", ".join(f"{{{player}}}" if player else "nobody" for player in lineup)
            return f"{who} lines up {{{team}}} for round {number}: {order}."
        case a.AcceptVersions():
            changes = in_words(changes_accepted_in(t, entry.seq)) or "none"
            return f"{who} accepts changed rules: {changes}."
        case a.RemovePlayers(players):
            return f"{who} removes {some_players(players)} from the tournament."
        case a.ReinstatePlayers(players):
            return f"{who} puts {some_players(players)} back in the tournament."
        case a.EditPlayer(person):
            return f"{who} changes the details of {{{person.player}}}."
        case a.SetStatus(player, status):
            own = player == entry.by
            return f"{who} drops out." if own else f"{who} {_STATUSES[status]} {{{player}}}."
        case a.CheckIn(player, present):
            whom = "" if player == entry.by else f" {{{player}}}"
            return f"{who} checks{whom} {'in' if present else 'out'}."
        case a.PinTable(player, table):
            return f"{who} pins {f'table {table}' if table else 'no table'} for {{{player}}}."
        case a.SubmitList(player):
            return f"{who} hands in a list{'' if player == entry.by else f' for {{{player}}}'}."
        case a.Restore(backup):
            return restore_in_words(backup)
        case a.OpenLists():
            return f"{who} opens the lists."
        case a.AddJudge(judge):
            return f"{who} appoints {{{judge}}}."
        case a.ReplaceToken(holder):
            if holder == entry.by:
                return f"{who} signs in on a device, and their earlier link stops working."
            return f"{who} makes a new link for {{{holder}}}."
        case a.Erase(sealed, player):
            whose = f" for player {player}" if player else ""
            return f"{who} erases {len(sealed)} of the names and texts{whose}."
        case a.PairRound(swapped=True):
            moves = _draft_changed(t, entry.seq, action) or "only table numbers changed"
            return f"{who} changes the draft of round {action.round} by hand: {moves}."
        case a.PairRound():
            did = "drafts" if action.draft else "publishes"
            byes = [first for first, second in pairs_in(action.tables).values() if second is None]
            tables = sum(seat.players[1] is not None for seat in action.tables)
            how = _how_paired(t, entry.seq, action)
            bye = f", and a bye for {some_players(byes)}" if byes else ""
            count = f"{tables} table{'s' * (tables != 1)}"
            usual = _by_name(t.setup.game.options if t.setup.game else {})
            changes = _changes(usual, _by_name(action.options or {}))
            options = f" For this round, {changes}." if changes else ""
            return f"{who} {did} round {action.round}, {how}: {count}{bye}.{options}"
        case a.WithdrawRound(number):
            did = "discards the draft of" if discards_draft(t, entry.seq) else "withdraws"
            return f"{who} {did} round {number}."
        case a.SwapPlayers(number, (one, other), seatings):
            now = listed([*dict.fromkeys(map(pair_in_words, seatings))])
            return f"{who} swaps {{{one}}} and {{{other}}} in round {number}: now {now}."
        case a.ArrangeGame(_, table, (one, other)):
            return f"{who} arranges game {table}: {{{one}}} against {{{other}}}."
        case a.CallOffGames(tables):
            return f"{who} calls off {_some_games(tables)}."
        case a.ReinstateGames(seq):
            return f"{who} brings back what entry {seq} called off."
        case a.TableAction(1) if t.setup.is_league:
            return f"Game {action.table}: {_at_table(entry, action)}"
        case a.TableAction():
            return f"Round {action.round}, table {action.table}: {_at_table(entry, action)}"
        case a.Penalise(player, points, vp):
            if not (points or vp):
                return f"{who} warns {{{player}}}."
            return f"{who} penalises {{{player}}} by {_amounts(points, vp)}."
        case a.GiveBonus(player, points, vp):
            return f"{who} gives {{{player}}} a bonus of {_amounts(points, vp)}."
        case a.ReverseBonus(seq):
            given = t.entries[seq].action
            whose = f" of {{{given.player}}}" if isinstance(given, a.GiveBonus) else ""
            return f"{who} reverses the bonus{whose} (entry {seq})."
        case a.ReversePenalty(seq):
            given = t.entries[seq].action
            whose = f" of {{{given.player}}}" if isinstance(given, a.Penalise) else ""
            return f"{who} reverses the penalty{whose} (entry {seq})."
        case a.SetClock(number, do, minutes, table):
            amount = f" {'by' if do == 'extend' else 'at'} {minutes:g} minutes" if minutes else ""
            where = f", table {table}," if table else ""
            return f"{who} {do}s the clock of round {number}{where}{amount}."
        case a.MakeCut(size):
            return f"{who} cuts to the top {size}." if size else f"{who} takes back the cut."
        case a.Finish(finished):
            return f"{who} {'finishes' if finished else 'reopens'} the tournament."
    return ""


def _amounts(points: float, vp: int) -> str:
    in_points = [f"{points:g} point{'s' * (points != 1)}"] * bool(points)
    return listed(in_points + [f"{vp} VP"] * bool(vp))


def _some_games(tables: Sequence[int]) -> str:
    if len(tables) > _MOST_NAMED:
        return f"{len(tables)} games"
    return f"game{'s' * (len(tables) > 1)} {listed([str(table) for table in tables])}"


def _at_table(entry: TournamentEntry, action: a.TableAction) -> str:
    who = f"{{{entry.by}}}"
    changed = next((event for event in entry.events if isinstance(event, a.ResultChanged)), None)
    match action:
        case a.TakeByeSeat(player=player):
            return f"{who} gives {{{player}}} the bye's seat."
        case a.AcceptGame():
            return f"{who} accepts the game."
        case a.GiveByeBack():
            return f"{who} unseats the late player, and it is a bye again."
        case a.ClearResult():
            return f"{who} clears the {'result' if changed else 'reports'}."
        case a.ReportResult(outcome=outcome):
            return f"{who} {'confirms' if changed else 'reports'}: {outcome_in_words(outcome)}."
        case a.SetResult(outcome=outcome):
            verb = "upholds" if not changed else "amends" if changed.before else "enters"
            return f"{who} {verb} the result: {outcome_in_words(outcome)}."
        case a.GameResult(outcome=None, judge=judge):
            return f"{{{judge or entry.by}}} rewinds the finished game, and it has no result now."
        case a.GameResult(outcome=outcome, judge=judge):
            how = f"{{{judge}}} rules on the game" if judge else "the game ends"
            return f"{how}: {outcome_in_words(outcome)}."
        case a.Dispute():
            return f"{who} opens a dispute."
    return f"{who} closes the dispute, and changes nothing."


def _event(entry: TournamentEntry, event: a.AnyEvent) -> str:
    match event:
        case a.RulesBroken(rules, details):
            drafted = isinstance(entry.action, a.PairRound) and entry.action.draft
            lead = "It breaks" if drafted else "This overrides"
            which = f"the rule{'s' * (len(rules) > 1)} {hard_rules_in_words(rules)}"
            return f"{lead} {which} ({', '.join(rules)}): {'; '.join(details[:_MOST_NAMED])}."
        case a.ResultChanged(before) if before:
            return f"Before, it was: {outcome_in_words(before)}."
        case a.ReportsDiffer():
            return "The two reports differ, so a dispute is open."
        case a.Ranked(players):
            return f"In order: {some_players(players)}."
        case a.Awarded(of, overall):
            return f"Overall, of the {of}: {some_players([row.player for row in overall])}."
    return ""
