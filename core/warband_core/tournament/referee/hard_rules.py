"""The rules that a round's pairs must keep, unless the organiser logs an override."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from warband_core.errors import Illegal
from warband_core.rules.interface.tournaments import Entrant, HardRule, Pair, can_pair
from warband_core.tournament.events import RulesBroken
from warband_core.tournament.records import as_if_played, entrants, to_be_paired
from warband_core.tournament.setup import Setup
from warband_core.tournament.state import State


def check_everyone_plays_once(state: State, pairs: Sequence[Pair]) -> None:
    """Refuse a round that leaves somebody out or seats them twice. No override gets past it."""
    paired = Counter(player for pair in pairs for player in pair if player is not None)
    due = to_be_paired(state)
    unknown = "No team has the id {}" if state.teaming else "Nobody here has the id {}"
    for players, fault in (
        ([p for p in paired if p not in state.entrants], unknown),
        ([p for p, count in paired.items() if count > 1], "{} cannot play twice in a round"),
        (sorted(paired.keys() - set(due)), "{} cannot be paired: out, dropped or not checked in"),
        ([p for p in due if p not in paired], "{} must be paired, given a bye, or dropped"),
    ):
        if players:
            named = ", ".join(
                f"{{{p}}}" if p in state.entrants else repr(p[:40]) for p in players[:9]
            )
            raise Illegal("plays-once", f"{fault.format(named)} (plays-once).", "cannot-pair")


def broken_rules(
    state: State, setup: Setup, pairs: Sequence[Pair], after: int | None = None
) -> RulesBroken | None:
    """The hard rules that the next round breaks, or the one `after` a round. A cut keeps none."""
    if state.cut:
        return None
    seated = {player for pair in pairs for player in pair}
    field = {
        name: each for name, each in entrants(as_if_played(state), after).items() if name in seated
    }
    broken = [(rule, why) for rule, why in _breaches(field, pairs) if rule in setup.keeps]
    if not broken:
        return None
    return RulesBroken(tuple(dict.fromkeys(rule for rule, _ in broken)), (*(d for _, d in broken),))


def _breaches(
    field: Mapping[str, Entrant], pairs: Sequence[Pair]
) -> Iterator[tuple[HardRule, str]]:
    for first, second in pairs:
        if second in field[first].met:
            yield "no-rematch", f"{{{first}}} and {{{second}}} have already met"
    byes = [field[first] for first, second in pairs if second is None]
    if len(byes) > 1:
        yield "one-bye", f"{len(byes)} players have a bye, where one at most needs it"
    elif byes:
        yield from _bye_breaches(list(field.values()), byes[0])


def _bye_breaches(field: Sequence[Entrant], taker: Entrant) -> Iterator[tuple[HardRule, str]]:
    """Lowest goes by points alone, so that an organiser may choose among equals."""
    for other in sorted(field, key=lambda player: (player.byes > 0, player.points)):
        if (other.byes > 0, other.points) >= (taker.byes > 0, taker.points):
            return
        if can_pair([player for player in field if player is not other]):
            if taker.byes and not other.byes:
                yield (
                    "no-second-bye",
                    f"{{{taker.id}}} has had a bye, and {{{other.id}}} can take it",
                )
            elif not taker.byes:
                yield (
                    "lowest-bye",
                    f"{{{other.id}}} is lower than {{{taker.id}}} and can take the bye",
                )
            return


def rematch_is_certain(state: State) -> bool:
    """Whether no pairing avoids a rematch. The other rules can always be met."""
    everybody = entrants(as_if_played(state))
    field = [everybody[player] for player in to_be_paired(state)]
    # The bye is one more opponent, whom nobody has met.
    return not can_pair([*field, Entrant("")] if len(field) % 2 else field)


def refusal(broken: RulesBroken, unavoidable: bool) -> Illegal:
    more = f", and {len(broken.details) - 5} more" if len(broken.details) > 5 else ""
    breaches = "; ".join(broken.details[:5]) + more
    rule = broken.rules[0]
    lead = "As paired"
    if unavoidable and rule == "no-rematch":
        lead = f"No pairing of these players meets {rule}. In this one"
    fix = "To go ahead anyway, set `override` and give a `reason`"
    return Illegal(rule, f"{lead}, {breaches} ({', '.join(broken.rules)}). {fix}.", "cannot-pair")
