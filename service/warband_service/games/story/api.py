"""Routes that tell the story, and erase what was said."""

from litestar import Controller, delete, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from warband_core.game.commands import EraseTexts, TellStory
from warband_service.web.dependencies import Submit
from warband_service.web.schemas import Body, Receipted, receipted


class StoryBody(Body):
    text: str
    about: int | None = None
    """The `seq` of the entry that it answers."""


class StoryApi(Controller):
    @post("/story")
    async def tell_story(
        self, data: JSONBody[StoryBody], submit: NamedDependency[Submit]
    ) -> Receipted:
        """Add a passage to the story, at any time. It is not play, and disturbs none."""
        return receipted(await submit(TellStory(data.text, data.about)))

    @delete("/texts/{seq:int}", status_code=200)
    async def erase_texts(self, seq: FromPath[int], submit: NamedDependency[Submit]) -> Receipted:
        """Erase an entry's free text, as its author or a judge. Every signature stays valid."""
        return receipted(await submit(EraseTexts(seq)))
