"""Reading and writing a hosted tournament. `desk.py` has what is written."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from warband_core.errors import DamagedLog, NotYours, WarbandError
from warband_core.game.setup import KIND as GAME
from warband_core.game.state.game import BLIND, Game
from warband_core.log.archive import Archive
from warband_core.log.entry import HOST
from warband_core.log.report import AuditReport
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament import actions as a
from warband_core.tournament.referee.entries import Drafting
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.setup import GUEST, KIND, ORGANISER, Setup
from warband_core.tournament.start import NewTournament, start_tournament
from warband_core.tournament.story import named
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.cache import LogCache
from warband_service.hosting.evidence import archive_of, audit_of
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.ledger import Change, Ledger
from warband_service.hosting.streams import Streams
from warband_service.hosting.tables import seat_in
from warband_service.hosting.tokens import Caller, issue, new_log_id
from warband_service.store.contract import Label


class Attendance(NamedTuple):
    """A tournament, and who is looking at it: None for a spectator."""

    hosted: Hosted[Tournament]
    viewer: str | None

    @property
    def tournament(self) -> Tournament:
        return self.hosted.subject

    @property
    def requester(self) -> Requester:
        """To check their role before any entry is drafted."""
        return Requester(self.viewer or GUEST)


class Made(NamedTuple):
    """An action, and what must be written to games in the same transaction."""

    action: a.AnyAction
    changes: Sequence[Change] = ()


class Entered(NamedTuple):
    hosted: Hosted[Tournament]
    seq: int
    receipt: str
    tokens: dict[str, str]

    @property
    def action(self) -> a.AnyAction:
        return self.hosted.subject.entries[self.seq].action


Make = Callable[[Drafting], Made | a.AnyAction]


class Tournaments:
    def __init__(
        self, shelf: LogCache, ledger: Ledger, listening: Streams, catalogue: Catalogue
    ) -> None:
        self._shelf = shelf
        self._ledger = ledger
        self._listening = listening
        self._catalogue = catalogue

    async def get(self, tournament_id: str) -> Hosted[Tournament]:
        return await self._shelf.get(tournament_id, KIND)

    async def attend(self, tournament_id: str, token: str | None) -> Attendance:
        hosted = await self.get(tournament_id)
        return Attendance(hosted, hosted.holder(token))

    async def game(self, game_id: str) -> Hosted[Game]:
        return await self._shelf.get(game_id, GAME)

    async def create(self, caller: Caller, new: NewTournament) -> Entered:
        notary, tokens = self._ledger.notary(), {}

        async def plan() -> list[Change]:
            log_id = new_log_id()
            opened = await asyncio.to_thread(start_tournament, new, log_id, self._catalogue, notary)
            tokens[ORGANISER] = issue(notary.key, caller, log_id, 0, ORGANISER)
            label = Label(KIND, opened.setup.key, imported=False)
            return [Change(Hosted(log_id, label, opened), tokens=tokens)]

        log_id, seq = await self._ledger.write(caller, (), plan)
        return self._entered(caller, await self.get(log_id), seq, tokens)

    async def write(
        self,
        caller: Caller,
        hosted: Hosted[Tournament],
        make: Make,
        reason: str | None = None,
        *,
        with_games: Sequence[Hosted[Game]] = (),
        slow: bool = False,
        as_host: bool = False,
    ) -> Entered:
        """`with_games` are those that `make` may write to. The tournament is locked first."""
        notary, tokens = self._ledger.notary(hosted), dict[str, str]()

        def changes() -> list[Change]:
            by = HOST if as_host else hosted.holder(caller.token) or GUEST
            drafting = Drafting(hosted.subject, notary, by, reason)
            made = make(drafting)
            action, others = made if isinstance(made, Made) else (made, ())
            draft = drafting.finish(action)
            tokens.clear()
            for holder in _token_holders(action):
                tokens[holder] = issue(notary.key, caller, hosted.id, draft.seq, holder)
            return [Change(hosted, draft, tokens), *others]

        async def plan() -> list[Change]:
            return await asyncio.to_thread(changes) if slow else changes()

        locked: list[Hosted[Any]] = [hosted, *sorted(with_games, key=lambda game: game.id)]
        try:
            _, seq = await self._ledger.write(caller, locked, plan)
        except WarbandError as error:
            error.detail = named(hosted.subject, error.detail)
            if isinstance(error, NotYours) and caller.token is None:
                error.detail += " Send your token as a Bearer token."
            raise
        entered = self._entered(caller, hosted, seq, tokens)
        if isinstance(entered.action, a.ReplaceToken):
            self._listening.look_again()  # The old token's streams of games end too.
        return entered

    def _entered(
        self, caller: Caller, hosted: Hosted[Tournament], seq: int, tokens: dict[str, str]
    ) -> Entered:
        if caller.retry_key:
            key, holders = (
                self._ledger.key(hosted),
                _token_holders(hosted.subject.entries[seq].action),
            )
            tokens = {holder: issue(key, caller, hosted.id, seq, holder) for holder in holders}
        return Entered(hosted, seq, self._ledger.receipt(hosted, seq), tokens)

    def unused_tokens(self, hosted: Hosted[Tournament], token: str) -> dict[str, str]:
        """Those that the holder of `token` issued, and that nobody has replaced by joining."""
        issued = {
            holder: e.seq for e in hosted.subject.entries for holder in _token_holders(e.action)
        }
        key, caller = self._ledger.key(hosted), Caller(token)
        derived = {
            holder: issue(key, caller, hosted.id, seq, holder) for holder, seq in issued.items()
        }
        return {holder: each for holder, each in derived.items() if hosted.knows(each)}

    async def export(self, tournament_id: str, token: str | None) -> Archive:
        """The stored bytes of the tournament and its games, as they were at one moment."""
        parts: dict[str, tuple[str | None, Archive]] = {}
        while True:
            try:
                hosted, viewer = await self.attend(tournament_id, token)
            except DamagedLog:
                return archive_of(await self._shelf.stored(tournament_id, KIND), BLIND.shows)
            tournament = hosted.subject
            state, seq = tournament.state, tournament.seq
            for game_id, (_, table) in state.games().items():
                if game_id not in parts or parts[game_id][0] != table.checkpoint:
                    parts[game_id] = table.checkpoint, await self._export_game(game_id, viewer)
            stored = await self._shelf.stored(tournament_id, KIND)
            # A game's result changes only with an entry here, so none has changed meanwhile.
            if len(stored.lines) == seq + 1:
                own = archive_of(stored, partial(state.shows, viewer))
                return replace(own, games={name: part for name, (_, part) in parts.items()})

    async def _export_game(self, game_id: str, viewer: str | None) -> Archive:
        stored = await self._shelf.stored(game_id, GAME)
        public = archive_of(stored, BLIND.shows)
        if len(public.openings) == len(stored.openings):
            return public  # With no secrets, it need not be loaded.
        try:
            game = (await self.game(game_id)).subject
        except DamagedLog:
            return public
        return archive_of(stored, game.sight(seat_in(game, viewer)).shows)

    async def audit(self, tournament_id: str, token: str | None) -> AuditReport:
        report = await audit_of(await self.export(tournament_id, token), self._catalogue)
        if not report.ok:
            self._shelf.drop(tournament_id)
        return report


def _token_holders(action: a.AnyAction) -> list[str]:
    match action:
        case Setup():
            return [ORGANISER]
        case a.Register(entering):
            return [each.player for each in entering]
        case a.AddJudge(holder) | a.ReplaceToken(holder):
            return [holder]
    return []
