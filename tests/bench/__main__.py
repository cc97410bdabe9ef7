"""`python -m tests.bench [NAME] [--smoke]`. With no name, every benchmark runs.

A benchmark is a file here with a function `benchmark(smoke)` that yields `Figure`s. The first
line of its docstring is its help.
"""

import argparse
import importlib
import os
import pkgutil
import platform
import signal
from pathlib import Path


def benchmarks():
    names = (found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules = {n: importlib.import_module(f"tests.bench.{n}") for n in names if n != "__main__"}
    return {name: module for name, module in modules.items() if hasattr(module, "benchmark")}


def main():
    known = benchmarks()
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench",
        description="Measure Warband. Exits with 1 if a figure misses its target.",
        epilog="\n".join(f"{name}: {m.__doc__.splitlines()[0]}" for name, m in known.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", nargs="?", choices=known, help="by default, all of them")
    parser.add_argument("--smoke", action="store_true", help="a tiny run, held to no target")
    asked = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers are stopped.
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores{load}")
    missed = False
    for name in [asked.name] if asked.name else known:
        print(f"\n{name}")
        for figure in known[name].benchmark(asked.smoke):
            print(f"  {figure}", flush=True)
            missed |= figure.missed
    return int(missed and not asked.smoke)


if __name__ == "__main__":
    raise SystemExit(main())
