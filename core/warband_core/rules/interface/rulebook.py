"""A plugin's rules as players read them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable

from warband_core.decoding import text_of
from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.messages import Value
from warband_core.rules.interface.scene import Plan

_PICTURES = (".svg", ".png", ".jpg", ".jpeg")


@dataclass(frozen=True, slots=True)
class Rulebook:
    """Markdown for a plugin's rules page. A paragraph that starts `**W20.**` is the rule W20."""

    text: str
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By the file name that the text, or a preset, gives."""

    @classmethod
    def read(cls, folder: Traversable) -> "Rulebook":
        """From a folder that holds `rules.md` and its pictures."""
        pictures = [file for file in folder.iterdir() if file.name.lower().endswith(_PICTURES)]
        text = text_of(folder.joinpath("rules.md").read_bytes())
        return cls(text, {file.name: file.read_bytes() for file in pictures})


class Gallery(Value):
    """One kind of a plugin's content, such as its loadouts, as cards on its rules page."""

    title: str
    faces: tuple[Face, ...]
    plans: tuple[Plan, ...] = ()
    """A picture beside each card, in their order."""
