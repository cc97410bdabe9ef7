"""Looking at a hosted game, and adding to it."""

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

from warband_core.errors import DamagedLog, NotYours, WarbandError, WrongMoment
from warband_core.game.actions import ReplaceToken, Request
from warband_core.game.referee.entries import draft_entry
from warband_core.game.setup import KIND
from warband_core.game.state.game import BLIND, Game, Sight
from warband_core.game.story import Story
from warband_core.log.archive import Archive
from warband_core.log.entry import HOST
from warband_core.log.report import AuditReport
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.setup import KIND as TOURNAMENT
from warband_service.hosting import tables
from warband_service.hosting.bots import Bots
from warband_service.hosting.cache import LogCache
from warband_service.hosting.evidence import archive_of, audit_of
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.ledger import Change, Ledger
from warband_service.hosting.tokens import BadToken, Caller, issue
from warband_service.hosting.workbench import is_heavy, off_the_loop


class Visit(NamedTuple):
    """A game, and who is looking at it: a seat, a judge, or None for a spectator."""

    hosted: Hosted[Game]
    viewer: str | None

    @property
    def game(self) -> Game:
        return self.hosted.subject

    @property
    def sight(self) -> Sight:
        return self.game.sight(self.viewer)

    def story(self) -> Story:
        parent = self.hosted.parent
        return Story(self.game, parent.subject.name_of if parent else None)

    def actor(self) -> str:
        if self.viewer is None:
            raise NotYours("spectator", "Spectators only watch. Send your token as a Bearer token.")
        return self.viewer


class Written(NamedTuple):
    visit: Visit
    seq: int
    receipt: str
    tokens: dict[str, str] = {}


Ask = Callable[[Game, str], Request]
"""Makes the request, given the game as it stands and who is requester."""


class _TournamentNeeded(Exception):
    pass


class Games:
    def __init__(self, shelf: LogCache, ledger: Ledger, catalogue: Catalogue) -> None:
        self._shelf = shelf
        self._ledger = ledger
        self._catalogue = catalogue
        self.bots = Bots(self._act_for_bot)

    async def visit(self, game_id: str, token: str | None) -> Visit:
        return self.revisit(await self._get(game_id), token)

    async def visit_to_write(self, game_id: str, token: str | None) -> Visit:
        """It may be behind the store, which the write itself finds out."""
        with contextlib.suppress(BadToken):  # Another process may have issued it.
            return self.revisit(await self._get(game_id, fresh=False), token)
        return await self.visit(game_id, token)

    async def _get(self, game_id: str, fresh: bool = True) -> Hosted[Game]:
        hosted: Hosted[Game] = await self._shelf.get(game_id, KIND, fresh)
        if (place := hosted.subject.setup.table) and not hosted.label.imported:
            hosted.parent = await self._shelf.get(place.tournament, TOURNAMENT)
        self.bots.nudge(hosted)
        return hosted

    def revisit(self, hosted: Hosted[Game], token: str | None) -> Visit:
        if hosted.parent:
            return Visit(hosted, tables.seat_in(hosted.subject, hosted.parent.holder(token)))
        return Visit(hosted, hosted.holder(token))

    async def act(self, caller: Caller, visit: Visit, ask: Ask, after: int | None) -> Written:
        hosted = visit.hosted

        def request() -> Request:
            # Asked again: the token may have been replaced while this request waited its turn.
            actor = self.revisit(hosted, caller.token).actor()
            check_not_stale(visit.game, after)
            return ask(visit.game, actor)

        seq = await self._append(caller, hosted, request)
        self.bots.nudge(hosted)
        if caller.retry_key:
            self.revisit(hosted, caller.token)  # A replaced token gets no old answer either.
        return Written(visit, seq, self._ledger.receipt(hosted, seq))

    async def _act_for_bot(self, hosted: Hosted[Game], chosen: Request, after: int) -> None:
        def request() -> Request:
            check_not_stale(hosted.subject, after)
            return chosen

        await self._append(Caller(), hosted, request)

    async def _append(
        self, caller: Caller, hosted: Hosted[Game], ask: Callable[[], Request]
    ) -> int:
        game = hosted.subject
        notary, parent = self._ledger.notary(hosted), hosted.parent
        locked: list[Hosted[Any]] = [hosted]

        async def plan() -> list[Change]:
            request = ask()
            if is_heavy(game, request.action):
                change = Change(
                    hosted, await off_the_loop(game, draft_entry, game, request, notary)
                )
            else:
                change = Change(hosted, draft_entry(game, request, notary))
            if parent is None or not tables.changes_result(parent.subject, change):
                return [change]
            if parent not in locked:
                raise _TournamentNeeded(parent)
            return tables.with_result(self._ledger, parent, change, request)

        try:
            return (await self._ledger.write(caller, locked, plan)).seq
        except _TournamentNeeded as needed:
            # Only an ending waits for the tournament's lock, which always comes before a game's.
            locked.insert(0, needed.args[0])
            return (await self._ledger.write(caller, locked, plan)).seq

    async def replace_token(
        self, caller: Caller, game_id: str, holder: str, as_host: bool = False
    ) -> Written:
        """The token is checked only in the plan, so a replaced one can retry its replacement."""
        hosted = await self._get(game_id)
        notary, tokens = self._ledger.notary(hosted), {}

        async def plan() -> list[Change]:
            by = HOST if as_host else self.revisit(hosted, caller.token).actor()
            draft = draft_entry(hosted.subject, Request(by, ReplaceToken(holder)), notary)
            tokens[holder] = issue(notary.key, caller, game_id, draft.seq, holder)
            return [Change(hosted, draft, tokens)]

        _, seq = await self._ledger.write(caller, [hosted], plan)
        if caller.retry_key:
            tokens[holder] = issue(notary.key, caller, game_id, seq, holder)
        return Written(Visit(hosted, None), seq, self._ledger.receipt(hosted, seq), tokens)

    async def export(self, game_id: str, token: str | None) -> Archive:
        """From the stored bytes, never from memory; a damaged log is exported as it is."""
        stored = await self._shelf.stored(game_id, KIND)
        try:
            visit = await self.visit(game_id, token)
        except DamagedLog:
            return archive_of(stored, BLIND.shows)
        return archive_of(stored, visit.sight.shows)

    async def audit(self, game_id: str, token: str | None) -> AuditReport:
        report = await audit_of(await self.export(game_id, token), self._catalogue)
        if not report.ok:
            self._shelf.drop(game_id)
        return report


def check_not_stale(game: Game, after: int | None) -> None:
    if after is not None and after != game.seq:
        detail = f"That was meant for entry {after}, but the log is at {game.seq}. Look again."
        raise WrongMoment("stale", detail)


def with_names(error: WarbandError, visit: Visit) -> None:
    """Rules know only seats, such as `{b1}`; a refusal should say Bo."""
    if "{" in error.detail:
        error.detail = visit.story().named(error.detail)
