"""A view sets up once, for the whole run, and then draws any moment from that moment alone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..drawing.marks import Box, Mark, Picture
from ..drawing.pen import Pen
from ..timeline.frames import Moment

MOST_DOTS = 2000


class View(ABC):
    defaults: ClassVar[tuple[str, ...]]  # Its layers, unless `show` replaces them.
    joint: ClassVar[bool] = False  # It shows both of the table's parameters.
    overlays: ClassVar[bool] = False  # It shows every prior, and not only the first.
    ordered: ClassVar[bool] = False  # Even its last step depends on the order of the data.
    room: ClassVar[tuple[float, float]] = (20, 12)  # The least width and height that it needs, in em.
    share: ClassVar[float] = 1  # Its width beside other views.

    def __init__(self, run: Sequence[Moment], box: Box, pen: Pen, beside: Sequence[str], bare: bool) -> None:
        """`bare` is for small multiples, which share the legend and the axis titles of one view drawn around them."""
        self.run, self.box, self.beside, self.bare = run, box, beside, bare
        self.pen = pen.within(box, *(need * (0.62 if bare else 1) for need in self.room))
        self.notes: list[str] = []  # For whoever runs the build.
        self.set_up()

    @classmethod
    def layers(cls, moment: Moment) -> tuple[str, ...]:
        return cls.defaults if moment.settings.show is None else moment.settings.show

    @classmethod
    def remarks(cls, moment: Moment, pen: Pen) -> list[str]:
        """What the audience must be told about this picture."""
        return []

    def ever_shows(self, layer: str) -> bool:
        return any(layer in self.layers(moment) for moment in self.run)

    def surround(self) -> tuple[list[Mark], Box]:
        """The legend and axis titles for small multiples, and the room that these leave them."""
        return [], self.box

    @abstractmethod
    def set_up(self) -> None: ...

    @abstractmethod
    def draw(self, moment: Moment, picture: Picture) -> None: ...


def shown_remark(moment: Moment, pen: Pen) -> list[str]:
    return [pen.say("shown_note", shown=MOST_DOTS, n=moment.n)] if moment.n > MOST_DOTS else []
