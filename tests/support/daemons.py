"""A real nginx and a real PgBouncer of the tests' own, on this machine."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.outside import ROOT, missing


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def _daemon(name, config, port, *arguments):
    """It runs in a folder of its own, with its settings in the file `config`."""
    program = shutil.which(name) or shutil.which(name, path="/usr/sbin") or missing(f"needs {name}")
    # Not under pytest's folders: PgBouncer refuses to run as root, and only their owner may enter.
    with tempfile.TemporaryDirectory(prefix=f"warband-{name}-") as folder:
        user, log = "nobody" if os.geteuid() == 0 else None, Path(folder, "log")
        if user:
            shutil.chown(folder, user)
        Path(folder, "config").write_text(config)
        Path(folder, "users").write_text('"warband" ""\n')
        with log.open("w") as errors:
            daemon = subprocess.Popen([program, *arguments], cwd=folder, user=user, stderr=errors)
        try:
            while not _listens(port):
                assert daemon.poll() is None, log.read_text()
                time.sleep(0.02)
            yield
        finally:
            daemon.terminate()
            daemon.wait(20)


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(first_port, second_port):
    """The operators' own nginx.conf, in front of two nodes. Gives its URL."""
    config, port = (ROOT / "docs/operators/compose/nginx.conf").read_text(), _free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    for theirs, ours in {
        "node1:8000": f"127.0.0.1:{first_port}",
        "node2:8000": f"127.0.0.1:{second_port}",
        "listen 8000": f"listen 127.0.0.1:{port}",
        "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
    }.items():
        assert theirs in config
        config = config.replace(theirs, ours)
    flags = ("-p", "./", "-c", "config", "-e", "stderr", "-g", "daemon off; pid pid;")
    with _daemon("nginx", config, port, *flags):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def pgbouncer(postgres):
    """In session mode, and otherwise as it comes. Gives its port."""
    port = _free_port()
    config = (
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = trust\nauth_file = users\npool_mode = session\n"
    )
    with _daemon("pgbouncer", config, port, "config"):
        yield port
