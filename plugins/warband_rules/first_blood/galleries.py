"""The installed content as cards, for the rules page."""

from warband_core import Gallery, View
from warband_rules.first_blood import faces
from warband_rules.first_blood.battlefield import listed_in
from warband_rules.first_blood.content import Content
from warband_rules.first_blood.picture import scenario_plan


def galleries_of(game: View) -> list[Gallery]:
    content = game.content(Content)
    lists = [(each.name, listed_in(game, each.profiles)) for each in content.lists.values()]
    profiles = listed_in(game, content.profiles)
    return [
        Gallery("Lists", tuple(faces.list_face(game, *each) for each in lists)),
        Gallery("Profiles", tuple(faces.profile_face(game, each) for each in profiles)),
        Gallery("Tactics", tuple(faces.tactic_face(game, each) for each in content.tactics)),
        Gallery("Twists", tuple(faces.twist_face(game, each) for each in content.twists)),
        Gallery(
            "Scenarios",
            tuple(faces.scenario_face(game, each) for each in content.scenarios),
            tuple(scenario_plan(game, each) for each in content.scenarios.values()),
        ),
    ]
