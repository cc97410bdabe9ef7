"""Run or test Warband from a fresh clone without make, as on Windows.

    py tasks.py run [FLAGS]     start the service; its data is kept in ./data
    py tasks.py test [FLAGS]    run the tests

The first use makes .venv, with the versions in requirements.lock. VENV names another folder.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / os.environ.get("VENV", ".venv")
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")


def install(task: str) -> None:
    """As the Makefile does, and leaving the same marks."""
    if not (VENV / ".has-pip").exists():
        venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")
        (VENV / ".has-pip").touch()
    mark = VENV / f".has-{task}"
    changed = max((ROOT / name).stat().st_mtime for name in ("pyproject.toml", "requirements.lock"))
    if mark.exists() and mark.stat().st_mtime >= changed:
        return
    print(f"Installing into {VENV}. This needs the internet, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet", "install"]
    wanted = [".[test]" if task == "test" else ".", "--constraint", "requirements.lock"]
    if status := subprocess.call([*pip, "--editable", *wanted], cwd=ROOT):
        sys.exit(status)
    mark.touch()


def main(task: str = "", *flags: str) -> "int | str":
    if sys.version_info < (3, 11):  # noqa: UP036
        return "Warband needs Python 3.11 or later. Install one from python.org."
    if task not in ("run", "test"):
        print(__doc__, file=sys.stderr)
        return 2
    install(task)
    if task == "run":
        command = [str(PROGRAMS / "warband"), "serve"]
    else:
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal"]
        os.environ["PYTHONUTF8"] = "1"  # The tests' files are UTF-8, whatever the code page.
    if sys.platform != "win32":
        os.chdir(ROOT)
        os.execv(command[0], [*command, *flags])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too: wait for it.
    return subprocess.call([*command, *flags], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
