"""Three ways for a host to come by a game: creating, forking and importing it."""

import asyncio
from collections.abc import Callable, Sequence

from warband_core.errors import Illegal, Malformed
from warband_core.game.fork import fork_game
from warband_core.game.setup import KIND, UndoPolicy
from warband_core.game.start import NewGame, start_game
from warband_core.game.state.game import Game
from warband_core.log.evidence import read_evidence
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify
from warband_service.hosting.cache import LogCache
from warband_service.hosting.games import Games, Visit, Written
from warband_service.hosting.hosted import Hosted
from warband_service.hosting.ledger import Change, Ledger
from warband_service.hosting.tokens import Caller, issue, new_log_id
from warband_service.store.contract import Label

MOST_IMPORTED_BYTES = 64 * 2**20


class NewGames:
    def __init__(self, games: Games, shelf: LogCache, ledger: Ledger, catalogue: Catalogue) -> None:
        self._games = games
        self._shelf = shelf
        self._ledger = ledger
        self._catalogue = catalogue

    async def create(self, caller: Caller, new: NewGame) -> Written:
        notary = self._ledger.notary()
        return await self._open(
            caller, lambda: start_game(new, new_log_id(), self._catalogue, notary)
        )

    async def fork(
        self,
        caller: Caller,
        visit: Visit,
        at: int | None,
        sides: Sequence[Sequence[str]] | None,
        undo: UndoPolicy | None,
        judge: bool | None,
    ) -> Written:
        notary, checkpoint = self._ledger.notary(), visit.hosted.checkpoint
        moment = visit.game.seq if at is None else at
        return await self._open(
            caller,
            lambda: fork_game(
                visit.game,
                moment,
                visit.viewer,
                checkpoint,
                new_log_id(),
                notary,
                sides,
                undo,
                judge,
            ),
        )

    async def _open(self, caller: Caller, make: Callable[[], Game]) -> Written:
        tokens: dict[str, str] = {}

        def issue_tokens(hosted: Hosted[Game]) -> None:
            setup, key = hosted.subject.setup, self._ledger.key(hosted)
            holders = setup.token_holders()
            tokens.clear()
            tokens.update({holder: issue(key, caller, hosted.id, 0, holder) for holder in holders})

        async def plan() -> list[Change]:
            game = await asyncio.to_thread(make)
            hosted = Hosted(game.log.id, Label(KIND, game.setup.key, imported=False), game)
            issue_tokens(hosted)
            return [Change(hosted, tokens=tokens)]

        log_id, seq = await self._ledger.write(caller, (), plan)
        hosted = (await self._games.visit(log_id, None)).hosted
        if caller.retry_key:
            issue_tokens(hosted)
        return Written(Visit(hosted, None), seq, self._ledger.receipt(hosted, seq), tokens)

    async def take_import(self, caller: Caller, data: bytes) -> Written:
        def read() -> Change:
            archive, key, receipts = read_evidence(data, MOST_IMPORTED_BYTES)
            report = verify(archive, self._catalogue, key, receipts)
            if not report.ok:
                detail = f"The archive does not verify. {report.faults[0]}"
                raise Illegal("audit", detail, "archive-fails-audit")
            if report.kind != KIND:
                raise Malformed("not-a-game", "Only a game's archive can be imported.")
            game = Game(archive.log(), self._catalogue)
            hosted = Hosted(new_log_id(), Label(KIND, archive.key, imported=True), game)
            return Change(hosted, checkpoint=archive.checkpoint)

        async def plan() -> list[Change]:
            return [await asyncio.to_thread(read)]

        log_id, seq = await self._ledger.write(caller, (), plan)
        hosted = await self._shelf.get(log_id, KIND)
        return Written(Visit(hosted, None), seq, hosted.checkpoint)
