"""A plugin that sets its host's time ahead by the seconds in the file that SKIPPED names."""

import os
import time
from pathlib import Path

from warband_core import Manifest, hookimpl
from warband_service.hosting import clock

clock.time = lambda: time.time() + float(Path(os.environ["SKIPPED"]).read_text())


@hookimpl
def manifest():
    return Manifest(name="skipping")
