"""A tournament's entries in plain sentences: who did what, and why."""

from collections.abc import Sequence

from msgspec import UNSET

from warband_core.game.sentences import restore_in_words
from warband_core.game.story import quoted_texts
from warband_core.tournament import actions as a
from warband_core.tournament.actions import TournamentEntry
from warband_core.tournament.events import (
    AnyEvent,
    Awarded,
    Ranked,
    ReportsDiffer,
    ResultChanged,
    RulesBroken,
    ScoreChanged,
)
from warband_core.tournament.parts import Roster
from warband_core.tournament.setup import GUEST, Setup
from warband_core.tournament.story.pairings import discards_draft, pairing_in_words
from warband_core.tournament.story.phrases import (
    MOST_NAMED,
    are_duplicates,
    hard_rules_in_words,
    named,
    outcome_in_words,
    pair_in_words,
    some_players,
)
from warband_core.tournament.story.settings import changes_in_words
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import changes_accepted_in, in_words
from warband_core.wording import how_many, listed

_STATUSES = {"active": "brings back", "dropped": "drops", "disqualified": "disqualifies"}


def tell(t: Tournament, seq: int) -> str:
    entry = t.entries[seq]
    if isinstance(entry.action, Setup):
        return f"The organiser opens {t.log.text(entry.action.name) or t.name}."
    if isinstance(entry.action, a.Configure):
        # Its name is the organiser's own text, in which braces stand for nobody.
        told = changes_in_words(t, seq, entry.action)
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
    called = t.round_name(action.round, seq).capitalize()
    did = "drafts" if t.before_seatings[seq].draft is None else "drafts again"
    did = "changes the draft by hand" if action.by_hand else did
    return f"{called}: The organiser {did}. More is shown once it is published."


def _scored(t: Tournament, entry: TournamentEntry, action: a.SetScore) -> str:
    """A category's name is the organiser's own text, in which braces stand for nobody."""
    called = next((c.name for c in t.state.categories if c.id == action.category), action.category)
    whom = f"{{{action.player}}}"
    did = (
        f"clears the score of {whom}"
        if action.points is None
        else f"gives {whom} {action.points:g}"
    )
    was = "".join(f" (before: {e.before:g})" for e in entry.events if isinstance(e, ScoreChanged))
    return f"{named(t, f'{{{entry.by}}} {did}')} for {called}{was}."


def _teams_in_words(t: Tournament, seq: int, rosters: Sequence[Roster]) -> list[str]:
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


def _action(t: Tournament, entry: TournamentEntry) -> str:
    who, action = f"{{{entry.by}}}", entry.action
    round_ = t.round_name(action.round, entry.seq) if hasattr(action, "round") else ""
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
        case a.SetBoards(_, team, lineup):
            order = ", ".join(f"{{{player}}}" if player else "nobody" for player in lineup)
            return f"{who} lines up {{{team}}} for {round_}: {order}."
        case a.AcceptVersions():
            changes = in_words(changes_accepted_in(t, entry.seq)) or "none"
            return f"{who} accepts changed rules: {changes}."
        case a.RemovePlayers(players) if are_duplicates(t, players):
            spare = f"{who} removes a second entry under the name {some_players(players)}"
            return f"{spare}, which never played. The other entry stays."
        case a.RemovePlayers(players):
            return f"{who} removes {some_players(players)}, who never played, from the tournament."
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
        case a.PairRound():
            return f"{who} {pairing_in_words(t, entry.seq, action)}"
        case a.WithdrawRound():
            did = "discards the draft of" if discards_draft(t, entry.seq) else "withdraws"
            return f"{who} {did} {round_}."
        case a.SwapPlayers(_, (one, other), seatings):
            now = listed([*dict.fromkeys(map(pair_in_words, seatings))])
            return f"{who} swaps {{{one}}} and {{{other}}} in {round_}: now {now}."
        case a.ArrangeGame(_, table, (one, other)):
            return f"{who} arranges game {table}: {{{one}}} against {{{other}}}."
        case a.CallOffGames(tables):
            return f"{who} calls off {_some_games(tables)}."
        case a.ReinstateGames(seq):
            return f"{who} brings back what entry {seq} called off."
        case a.TableAction(number, table):
            return f"{t.table_name(number, table, entry.seq)}: {_at_table(entry, action)}"
        case a.Penalise(player, points, vp):
            if not (points or vp):
                return f"{who} warns {{{player}}}."
            return f"{who} penalises {{{player}}} by {_amounts(points, vp)}."
        case a.GiveBonus(player, points, vp):
            return f"{who} gives {{{player}}} a bonus of {_amounts(points, vp)}."
        case a.ReversePenalty(seq) | a.ReverseBonus(seq):
            given = t.entries[seq].action
            what = "bonus" if isinstance(action, a.ReverseBonus) else "penalty"
            whose = f" of {{{given.player}}}" if isinstance(given, a.Penalise | a.GiveBonus) else ""
            return f"{who} reverses the {what}{whose} (entry {seq})."
        case a.SetClock(_, do, minutes, table):
            amount = f" {'by' if do == 'extend' else 'at'} {minutes:g} minutes" if minutes else ""
            where = f", table {table}," if table else ""
            return f"{who} {do}s the clock of {round_}{where}{amount}."
        case a.MakeCut(size):
            return f"{who} cuts to the top {size}." if size else f"{who} takes back the cut."
        case a.Finish(finished):
            return f"{who} {'finishes' if finished else 'reopens'} the tournament."
    return ""


def _amounts(points: float, vp: int) -> str:
    return listed([how_many(points, "point")] * bool(points) + [f"{vp} VP"] * bool(vp))


def _some_games(tables: Sequence[int]) -> str:
    if len(tables) > MOST_NAMED:
        return f"{len(tables)} games"
    return f"game{'s' * (len(tables) > 1)} {listed([str(table) for table in tables])}"


def _at_table(entry: TournamentEntry, action: a.TableAction) -> str:
    who = f"{{{entry.by}}}"
    changed = next((event for event in entry.events if isinstance(event, ResultChanged)), None)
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


def _event(entry: TournamentEntry, event: AnyEvent) -> str:
    match event:
        case RulesBroken(rules, details):
            drafted = isinstance(entry.action, a.PairRound) and entry.action.draft
            lead = "It breaks" if drafted else "This overrides"
            which = f"the rule{'s' * (len(rules) > 1)} {hard_rules_in_words(rules)}"
            return f"{lead} {which} ({', '.join(rules)}): {'; '.join(details[:MOST_NAMED])}."
        case ResultChanged(before) if before:
            return f"Before, it was: {outcome_in_words(before)}."
        case ReportsDiffer():
            return "The two reports differ, so a dispute is open."
        case Ranked(players):
            return f"In order: {some_players(players)}."
        case Awarded(of, overall):
            return f"Overall, of the {of}: {some_players([row.player for row in overall])}."
    return ""
