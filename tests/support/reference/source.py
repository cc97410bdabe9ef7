"""What the source says of a class or a function."""

import ast
import inspect
import itertools
import textwrap


def parsed(thing):
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def one_line(text):
    return " ".join((text or "").split())


def paragraphs(text):
    return [one_line(each) for each in (text or "").split("\n\n") if each.strip()]


def field_notes(kind):
    """The docstrings under a class's fields, inherited ones too, by field."""
    return {
        field.target.id: one_line(note.value.value)
        for base in reversed(kind.__mro__)
        if base.__module__.startswith("warband_")
        for field, note in itertools.pairwise(parsed(base).body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr)
    }


def page(*blocks):
    return "\n\n".join(filter(None, blocks)) + "\n"
