"""Writes the manual's generated pages from the code: `python -m tests.support.reference`."""

from tests.support.outside import ROOT
from tests.support.reference.pages import GENERATED, generated

for name in GENERATED:
    (ROOT / "docs" / name).write_text(generated(name), encoding="utf-8", newline="\n")
