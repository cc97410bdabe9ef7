"""A hosted tournament."""

import asyncio
from collections.abc import Container, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from warband_core.errors import NotYours
from warband_core.log.entry import Notary
from warband_core.log.keys import SigningKey
from warband_core.tournament import actions as a
from warband_core.tournament.commands import importing, lists, results, rounds, undo
from warband_core.tournament.commands.decision import (
    Command,
    Unchanged,
    decide_command,
    games_touched,
    rehearse,
)
from warband_core.tournament.games import start_table
from warband_core.tournament.league.schedule import OpenNextRound
from warband_core.tournament.setup import GUEST, KIND, ORGANISER, Setup
from warband_core.tournament.story.entries import tell
from warband_core.tournament.story.phrases import named
from warband_core.tournament.tournament import Tournament
from warband_service.hosting import threads
from warband_service.hosting.hosted import Change, Decision, Hosted, Submission, ToldEntry
from warband_service.hosting.kinds.game import HostedGame

_SLOW = (
    rounds.Command
    | importing.ImportPlayers
    | lists.HandInList
    | a.Finish
    | OpenNextRound
    | a.SetClock
    | results.Clear
    | undo.UndoStep
)
"""Commands that call plugins or go through every player, and so are decided in a thread."""


class Rehearse(NamedTuple):
    """Writes nothing, but is refused if any of these commands, taken in turn, would be."""

    commands: Sequence[Command]


class HostedTournament(Hosted[Tournament]):
    kind = KIND

    async def referee(
        self, by: str | None, submission: Submission, games: Sequence[Hosted[Any]], notary: Notary
    ) -> Decision:
        tournament, command = self.subject, submission.command
        subjects = {game.id: game.subject for game in games}
        if isinstance(command, Rehearse):
            cast = by or GUEST, command.commands, notary, submission.reason, subjects
            await asyncio.to_thread(rehearse, tournament, *cast)
            return Decision([])
        asked = command, notary, submission.reason, subjects, submission.nonce
        decide = partial(decide_command, tournament, by or GUEST, *asked)
        try:
            decided = await asyncio.to_thread(decide) if isinstance(command, _SLOW) else decide()
        except NotYours as refusal:
            refusal.detail += " Send your token as a Bearer token." * (by is None)
            raise
        if decided is None:
            return Decision([])
        if isinstance(decided, Unchanged):
            return Decision([], answer=replace(decided.entry, seq=tournament.seq))
        changes = [Change(self, decided.draft, self.token_holders(decided.action))]
        changes += [Change(g, draft) for g in games if (draft := decided.game_drafts.get(g.id))]
        for table in decided.new_tables:
            game = await threads.run_heavy(start_table, tournament, *table, notary)
            label = self.label._replace(kind=HostedGame.kind)
            changes.append(Change(HostedGame(table.game, label, game)))
        return Decision(changes)

    def replace_token(self, holder: str) -> object:
        return a.ReplaceToken(holder)

    def holder(self, token: str) -> str | None:
        holder = super().holder(token)
        return None if holder in self.subject.state.removed else holder

    def token_holders(self, action: object) -> Sequence[str]:
        match action:
            case Setup():
                return [ORGANISER]
            case a.Register(entering):
                return [each.player for each in entering]
            case a.AddJudge(holder) | a.ReplaceToken(holder):
                return [holder]
        return ()

    def tell(self, viewer: str | None, run: range) -> list[ToldEntry]:
        t = self.subject
        return [
            ToldEntry(
                seq=entry.seq,
                at=entry.at,
                by=entry.by,
                action=entry.action,
                events=list(entry.events),
                text=tell(t, entry.seq),
                undone=False,
                reason=t.log.text(entry.reason),
            )
            for entry in t.entries[run.start : run.stop]
        ]

    def named(self, text: str) -> str:
        return named(self.subject, text)

    @property
    def title(self) -> str:
        return self.subject.name

    def games_touched(self, command: Command | Rehearse) -> Sequence[str]:
        commands = command.commands if isinstance(command, Rehearse) else [command]
        return [game for each in commands for game in games_touched(self.subject, each)]

    def unused_tokens(self, key: SigningKey, token: str, among: Container[str]) -> dict[str, str]:
        """Those that the holder of `token` issued, and that nobody has replaced by joining."""
        issuer, unused = self.holder(token), dict[str, str]()
        for entry in self.subject.entries:
            given = self.token_holders(entry.action) if entry.by == issuer else ()
            if holders := [holder for holder in given if holder in among]:
                tokens = self.tokens_given(key, token, entry.seq, holders)
                unused |= {holder: each for holder, each in tokens.items() if self.holder(each)}
        return unused
