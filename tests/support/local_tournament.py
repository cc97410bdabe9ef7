"""A tournament and its hosted games in memory, for tests of its rules. There is no service.

event = LocalTournament(["Ann", "Bo"], cap=2)         # given
with refused(WrongMoment, "full"):                    # then
    event.enter("Cy")                                 # when
"""

from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from random import Random

import pytest
from msgspec import Raw, convert

from warband_core.decoding import encode
from warband_core.game.commands import Play, request_for
from warband_core.game.referee.entries import draft_entry
from warband_core.game.referee.offers import offers_for, waiting_for
from warband_core.local import seeded_notary
from warband_core.log.archive import Archive, read_archive, write_archive
from warband_core.log.entry import HOST
from warband_core.log.log import new_log_id
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.commands.decision import Decision, decide_command, games_touched
from warband_core.tournament.commands.lists import HandInList
from warband_core.tournament.commands.players import AppointJudge, Details, EnterPlayer
from warband_core.tournament.commands.results import GiveResult, RecordGameResult
from warband_core.tournament.commands.rounds import CutTo, PairNext
from warband_core.tournament.commands.teams import MakeTeam
from warband_core.tournament.games import result_for_table, seat_in, start_table
from warband_core.tournament.league.commands import acceptance_by_play
from warband_core.tournament.setup import ORGANISER, Scoring, Settings, Teaming
from warband_core.tournament.standings import standings, winner
from warband_core.tournament.start import NewTournament, start_tournament
from warband_core.tournament.story.entries import tell
from warband_core.verify import verify

installed = cache(Catalogue.installed)


@contextmanager
def refused(kind, code, rule=None):
    """The block must raise that class of error, with that code, citing that rule or none."""
    with pytest.raises(kind) as raised:
        yield raised
    error = raised.value
    assert (error.code, getattr(error, "rule", None)) == (code, rule), error.detail


def audit(archive, receipts=()):
    """The report on the contents of a `.warband` file."""
    return verify(read_archive(archive), installed(), None, receipts)


def pairs(round_):
    return [table.players for table in round_.tables.values()]


class LocalTournament:
    """Its key, clock and draws follow from `seed`. `by` is `organiser`, `p1`, `j1` or `guest`.

    `players` is their names, or how many there are. `terms` are the fields of `NewTournament`
    and of `Settings`, with `scoring` and `teams` as plain data.
    """

    def __init__(self, players=(), *, seed=0, catalogue=None, scoring=(), **terms):
        settings = Settings(**{f: terms.pop(f) for f in Settings.__struct_fields__ if f in terms})
        usual = {"name": "Open", "system": "swiss", "tiebreaks": ("sos", "vp-difference", "vp")}
        scoring = convert(dict(scoring), Scoring)
        if "teams" in terms:
            terms["teams"] = convert(terms["teams"], Teaming)
        new = NewTournament(settings=settings, scoring=scoring, **usual | terms)
        self.notary = seeded_notary(seed)
        log_id = new_log_id(self.notary.random)
        self.tournament = start_tournament(new, log_id, catalogue or installed(), self.notary)
        self.games = {}
        """Each `TableGame` by id, those of withdrawn rounds too."""
        numbered = isinstance(players, int)
        for name in [f"Entrant {n + 1}" for n in range(players)] if numbered else players:
            self.enter(name)

    def do(self, command, by=ORGANISER, reason=None, nonce=""):
        """Any command or action. Gives its entry, if any, which is stored if it is a change."""
        t = self.tournament
        games = {game: self.games[game].game for game in games_touched(t, command)}
        decision = decide_command(t, by, command, self.notary, reason, games, nonce)
        if not isinstance(decision, Decision):
            return decision and decision.entry
        for table in decision.new_tables:
            self.games[table.game] = TableGame(self, start_table(t, *table, self.notary))
        for game, draft in decision.game_drafts.items():
            games[game].append(draft)
        t.append(decision.draft)
        return t.entries[-1]

    def enter(self, name, by=ORGANISER, **details):
        return self.do(EnterPlayer(Details(name, **details)), by).action.players[0].player

    def team(self, name, players):
        return self.do(MakeTeam(name, players)).action.teams[0].team

    def make_teams(self):
        """Of all the players, in their order. The last may be short."""
        players, size = list(self.state.players), self.state.teaming.size
        starts = range(0, len(players), size)
        return [self.team(f"Side {n // size + 1}", players[n : n + size]) for n in starts]

    def appoint(self, name):
        return self.do(AppointJudge(name)).action.judge

    def hand_in(self, player, army_list, by=None, reason=None):
        return self.do(HandInList(player, army_list), by or player, reason)

    def pair(self, pairs=None, reason=None, **terms):
        """Gives the round, or the draft."""
        self.do(PairNext(pairs, **terms), reason=reason)
        return self.state.draft or self.state.rounds[-1]

    def result(self, round_number, table, winner, by=ORGANISER, reason=None, **outcome):
        return self.do(GiveResult(round_number, table, winner, **outcome), by, reason)

    def play_round(self, pairs=None, winner=lambda players: players[0], **terms):
        """Pair a round, and type in a win at each table. Gives the round as it was paired."""
        paired = self.pair(pairs, **terms)
        for table in paired.tables.values():
            if table.has_game:
                self.result(paired.number, table.number, winner(table.players))
        return paired

    def cut(self, size):
        """Gives the seeds."""
        self.do(CutTo(size, "single-elimination"))
        return list(self.state.cut.seeds)

    @property
    def state(self):
        return self.tournament.state

    @property
    def seq(self):
        return self.tournament.seq

    def table(self, round_number, number):
        return self.state.round(round_number).table(number)

    def game(self, round_number, table):
        return self.games[self.table(round_number, table).game]

    def standings(self, through=None, individual=False):
        """By player or team, best first."""
        t = self.tournament
        rows = standings(t.state, t.setup, t.catalogue, through, individual)
        return {row.entrant.id: row for row in rows}

    def points(self, individual=False):
        return {who: row.entrant.points for who, row in self.standings(None, individual).items()}

    def winner(self):
        return winner(self.state, self.tournament.setup, self.tournament.catalogue)

    def told(self, seq=None):
        """An entry in words; by default the latest."""
        return tell(self.tournament, self.seq if seq is None else seq)

    def receipt(self):
        return self.tournament.log.checkpoint().signed_by(self.notary.key)

    def archive(self, viewer=None):
        """The contents of a `.warband` file, with every game."""
        return write_archive(self._files(viewer))

    def audit(self, viewer=None, receipts=()):
        return verify(self._files(viewer), self.tournament.catalogue, None, receipts)

    def _files(self, viewer):
        log = self.tournament.log
        openings = log.openings_where(partial(self.state.shows, viewer))
        games = {name: game.files(viewer) for name, game in self.games.items()}
        return replace(Archive.of(log, len(log.lines), openings, self.receipt()), games=games)


class TableGame:
    """A table's game, whose result reaches its tournament. `by` is a seat, a player or staff."""

    def __init__(self, event, game):
        self.event, self.game, self.id = event, game, game.log.id

    def do(self, by, command, reason=None):
        """Any of a game's commands, such as `Undo(0)` or `End("a")`. Gives its entry."""
        event, game = self.event, self.game
        request = request_for(game, seat_in(game, by) or by, command, reason)
        draft = draft_entry(game, request, event.notary)
        if result := result_for_table(event.tournament, game, draft, request.by, event.notary.key):
            event.do(RecordGameResult(self.id, result), HOST, result.judge and reason)
        elif accepted := acceptance_by_play(event.tournament, game, request.by):
            event.do(accepted, game.setup.table.players[request.by])
        game.append(draft)
        return game.entries[-1]

    def act(self, by, action, narration=None):
        return self.do(by, Play(Raw(encode(action)), narration=narration))

    def concede(self, by):
        return self.act(by, {"type": "concede"})

    def play(self, seed=0, until=lambda game: False, most=2000):
        """Pick among offers at random, to the result or `until` this is true of core's `Game`."""
        picker, game = Random(seed), self.game
        for _ in range(most):
            if self.result or until(game):
                return
            seat = picker.choice(waiting_for(game, game.seq))
            offers = [o for o in offers_for(game, seat, game.seq) if not o.needs_narration]
            self.do(seat, picker.choice(offers).action)
        raise AssertionError(f"The game did not end in {most} actions.")

    @property
    def result(self):
        return self.game.progress.result

    def receipt(self):
        return self.game.log.checkpoint().signed_by(self.event.notary.key)

    def files(self, viewer=None):
        game = self.game
        return Archive.of(
            game.log, game.seq + 1, game.openings(seat_in(game, viewer)), self.receipt()
        )

    def archive(self, viewer=None):
        return write_archive(self.files(viewer))
