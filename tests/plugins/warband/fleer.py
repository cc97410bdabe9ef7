"""A bot that only runs away, for `warband simulate --plugin`."""

from warband_core import Bot, hookimpl
from warband_rules.warband import ZONES, Move, Pass, Play, State


def flee(turn):
    """It never strikes, and ends each action as far from the nearest enemy as it can."""

    def safety(offer):
        if not isinstance(offer.action, Move | Pass):
            return 0
        after = turn.outlook.after(turn.seat, offer.action, turn.random)
        units = after.view.state(State).units
        runner = units[offer.action.unit]
        enemies = [u for u in units.values() if u.power and u.side != runner.side]
        gap = min(abs(ZONES.index(runner.zone) - ZONES.index(u.zone)) for u in enemies)
        return gap + 0.5 * (runner.lane == "slow")

    offers = [o for o in turn.offers if not (o.open_ended or isinstance(o.action, Play))]
    return max(turn.random.sample(offers, len(offers)), key=safety).action


@hookimpl
def bots():
    return [Bot(id="fleer", name="Fleer", choose=flee)]
