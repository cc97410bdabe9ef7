from tests.support.client import HostedGame, sent_events, succeeded
from tests.support.daemons import pgbouncer
from tests.support.duel import STRIKE, duel
from tests.support.server import Server, warband

NOTE_SETTINGS = (
    "CREATE TABLE seen (synchronous text, isolation text)",
    """CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO seen
        SELECT current_setting('synchronous_commit'), current_setting('transaction_isolation');
        RETURN NULL;
    END $$""",
    "CREATE TRIGGER noting AFTER INSERT ON entries EXECUTE FUNCTION note()",
)


def test_two_nodes_play_through_pgbouncer_and_commit_synchronously(tmp_path, postgres):
    direct = postgres.new_database()
    for careless in ("synchronous_commit = off", "default_transaction_isolation = serializable"):
        postgres.sql(direct, f"ALTER DATABASE {direct.split('/')[-1]} SET {careless}")
    with pgbouncer(postgres) as port:
        store = {"database": direct.replace(f":{postgres.port}/", f":{port}/"), "data": tmp_path}
        with Server(tmp_path / "1", **store) as first, Server(tmp_path / "2", **store) as second:
            for statement in NOTE_SETTINGS:
                postgres.sql(direct, statement)
            game = duel(first)
            with HostedGame(second, {"id": game.id}).stream(last_event_id=3) as response:
                events = sent_events(response)
                next(events)
                receipt = game.act("a1", STRIKE)["receipt"]
                assert next(events)[1]["receipt"] == receipt
            assert succeeded(game.get("/audit"))["complete"]
            assert warband("copy", *first.store, "--to", tmp_path / "early").returncode == 2
        assert warband("copy", *first.store, "--to", tmp_path / "copy").returncode == 0
    seen = postgres.sql(direct, "SELECT DISTINCT * FROM seen")
    assert list(map(tuple, seen)) == [("on", "read committed")]
