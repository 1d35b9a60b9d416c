"""The outcomes so far, in a row."""

from ..drawing.marks import Box, Mark
from ..drawing.pen import Pen
from ..timeline.frames import Moment

SIZE, SMALLEST, WIDEST_CELL = 0.85, 0.62, 2.4  # In em.


def tape(moment: Moment, box: Box, pen: Pen) -> list[Mark]:
    """Each outcome keeps its place. A run too long for the row scrolls, with the newest on the right."""
    record = moment.experiment.record
    count, done = len(record.stops) - 1, record.index(moment.n)
    if not count:
        return []
    sample = {_token(moment, pen, index) for index in range(0, count, count // 50 + 1)}
    need = max(pen.width(token, bold=True) for token in sample) + 0.4 * pen.em
    slots = count if count * need * SMALLEST <= box.width else max(int(box.width / (need * SIZE)), 2)
    pitch = min(box.width / slots, max(WIDEST_CELL * pen.em, 1.3 * need))
    size, first, y = min(SIZE, pitch / need), max(done - slots, 0), box.centre[1]
    places = [box.centre[0] + (slot + 0.5 - slots / 2) * pitch for slot in range(slots)]
    marks: list[Mark] = [pen.dots([(x, y) for x in places[done - first :]], 0.13, "muted")]
    for x, index in zip(places, range(first, done), strict=False):
        newest = record.stops[index] >= moment.previous_n
        token = "…" if first and index == first else _token(moment, pen, index)
        marks.append(pen.text(token, x, y, "latest" if newest else "muted", size, bold=newest, fit=0.92 * pitch))
    return marks


def _token(moment: Moment, pen: Pen, index: int) -> str:
    record, say = moment.experiment.record, pen.say
    if record.observations is None:
        added = record.sums[index + 1, 0] - record.sums[index, 0]
        return say("batch", n=record.stops[index + 1] - record.stops[index], sum=float(added))
    token = moment.experiment.model.token(record.observations[index], record.names)
    return say.templates.get(token, token) if isinstance(token, str) else say.short(token)
