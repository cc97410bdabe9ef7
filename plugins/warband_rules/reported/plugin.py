"""The entry point: the manifest, and the hooks that are not the combat stage's."""

from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files

from warband_core import SIDES, Event, Facts, Manifest, Rulebook, Scene, Stage, View, hookimpl
from warband_rules import first_blood
from warband_rules.reported import combat
from warband_rules.reported.report import Confirmed, Reported, State, changes, in_words


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="reported",
        summary="Fight each First Blood round with real miniatures, then report and confirm it.",
        version=2,
        also_referees=[1],
        version_in_format={1: 1},
        combat=Stage(combat, combat.ACTIONS, requires=["first-blood"]),
        default_for="first-blood",
        events=[Reported, Confirmed],
        state=State,
        rulebook=Rulebook.read(files("warband_rules.reported") / "rulebook"),
    )


@hookimpl
def evolve(state: State, events: Sequence[Event]) -> State:
    for event in events:
        if isinstance(event, Reported | Confirmed):
            state = State(event if isinstance(event, Reported) else None)
    return state


@hookimpl
def describe(game: View, event: Event, before: Callable[[], View]) -> str | None:
    if isinstance(event, Reported):
        if replaced := before().state(State).pending:
            changed = "; ".join(changes(game, replaced.report, event.report)) or "nothing changes"
            return f"{{{event.by}}} corrects the report: {changed}."
        return f"{{{event.by}}} reports: {in_words(game, event.report)}."
    return f"{{{event.by}}} confirms the report." if isinstance(event, Confirmed) else None


@hookimpl
def scene(game: View) -> Sequence[Scene]:
    scenes = [Facts("At the table", tuple(_reminders(game)))]
    if (pending := game.state(State).pending) and not game.result:
        told = (f"{{{pending.by}}} reports", in_words(game, pending.report))
        scenes.insert(0, Facts("Waiting to be confirmed", (told,)))
    return [facts for facts in scenes if facts.items]


def _reminders(game: View) -> Iterator[tuple[str, str]]:
    """R1: the table text of twists and Tactics."""
    twists = game.content(first_blood.Content).twists
    for twist in filter(None, map(twists.get, first_blood.twists_of(game))):
        yield twist.name, twist.text
    for side in SIDES:
        if tactic := first_blood.tactic_of(game, side):
            yield f"{tactic.name} ({{{side}}})", tactic.text
