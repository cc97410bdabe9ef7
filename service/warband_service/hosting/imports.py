"""Taking in another host's archive, to keep it read-only."""

from warband_service.hosting.archives import read_import
from warband_service.hosting.host import Host
from warband_service.hosting.hosted import Submission
from warband_service.hosting.kinds.creation import ImportGame, ImportTournament
from warband_service.hosting.tokens import Caller
from warband_service.hosting.writer import Appended


async def import_archive(host: Host, file: bytes, caller: Caller) -> Appended:
    """A tournament is kept under a key derived from its contents, so it is stored only once."""
    archive, is_game, digest = await host.archive_workers.run(read_import, file)
    if is_game:
        return await host.writer.write(None, Submission(caller, ImportGame(archive)))
    once = Caller(idempotency_key=host.keyring.oldest.derive("import", digest).hex())
    return await host.writer.made_by(once) or await host.writer.write(
        None, Submission(once, ImportTournament(archive))
    )
