"""Routes for bonuses and for the scores of categories."""

from litestar import Controller, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, UnsetType

from warband_core.tournament import actions as a
from warband_core.tournament.commands.scores import GiveScore
from warband_core.tournament.setup import Points, Vp
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Reasoned, Receipted, receipted


class BonusBody(Reasoned):
    """Both amounts are added."""

    player: str
    """Or a team."""
    points: Points = 0
    vp: Vp = 0


class ScoreBody(Reasoned):
    points: Points | None
    """Null clears the score."""
    seen: Points | UnsetType | None = UNSET
    """The score that you mean to replace. If somebody has changed it meanwhile, this is refused."""


class BonusGiven(Receipted):
    bonus: int


class ScoresApi(Controller):
    @post("/bonuses")
    async def give_bonus(
        self, data: JSONBody[BonusBody], submit: NamedDependency[Submit]
    ) -> BonusGiven:
        """Add points or VP to a player's, with a reason."""
        given = await submit(a.GiveBonus(data.player, data.points, data.vp), data.reason)
        return BonusGiven(given.seq, given.receipt, given.seq)

    @post("/bonuses/{bonus:int}/reverse", status_code=200)
    async def reverse_bonus(
        self, bonus: FromPath[int], data: JSONBody[Reasoned], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Reverse a bonus, with a reason."""
        return receipted(await submit(a.ReverseBonus(bonus), data.reason))

    @put("/players/{player:str}/scores/{category:str}")
    async def give_score(
        self,
        player: FromPath[str],
        category: FromPath[str],
        data: JSONBody[ScoreBody],
        submit: NamedDependency[Submit],
    ) -> Receipted:
        """Set or clear a player's score in a category, such as painting."""
        command = GiveScore(player, category, data.points, data.seen)
        return receipted(await submit(command, data.reason))
