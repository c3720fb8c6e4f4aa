"""What surrounds a slide's body: its title, caption and lede, its footer and its number."""

from collections.abc import Iterator, Mapping

from accounts.branding.slide_templates import HEIGHT, Box, Layout, Slot
from exports.editions import Edition
from exports.office.labels import notice_labels
from exports.slides.drawing import MUTED, NUMBER_FIELD
from exports.slides.gists import gist, length_of
from exports.slides.placeholders import reference_to, text_area, type_of
from exports.slides.room import LEDE_SIZE, Room
from exports.slides.slide import Cover, Slide, Statement
from exports.slides.typesetting import Run, Typesetter
from prose.segments import Prose

SMALLEST_TYPE, LONGEST_FOOTER = 9, 60
LONGEST_PLACED_TITLE = 45


class Framer:
    def __init__(self, edition: Edition, words: Mapping[str, str], setter: Typesetter, room: Room) -> None:
        self.sheet, self.setter, self.canvas, self.room = edition.sheet, setter, setter.canvas, room
        self.labels = " · ".join(notice_labels(edition, words).values())
        self.title = gist(self.sheet, edition.delivered.title, LONGEST_FOOTER)
        self._styles: dict[int, tuple[Box, float, bool]] = {}

    def head(self, slide: Slide, layout: Layout) -> Iterator[str]:
        assert layout.title
        title, caption = slide.title, Prose.joined(" · ", [slide.caption, slide.sequel])
        beneath = layout.slot("subTitle", "body") if isinstance(slide.body, Statement) else None
        if not (slot := layout.caption or beneath):  # the title must then say where the slide belongs
            placed = Prose.joined(" · ", [slide.caption, title])
            title = placed if length_of(placed) <= LONGEST_PLACED_TITLE else title
            title = Prose.of(title, slide.sequel and f" ({slide.sequel})")
        yield self._fitted("Title", layout, layout.title, title)
        if slot and caption:
            yield self._fitted("Caption", layout, slot, caption)
        if slide.lede:
            box = self.room.body._replace(height=self.room.lede_height(slide.lede))
            yield self.canvas.text_box(
                box, self.setter.paragraph(Run(slide.lede, colour=MUTED), size=LEDE_SIZE)
            )

    def cover(self, body: Cover, layout: Layout) -> Iterator[str]:
        if slot := layout.slot("subTitle") or layout.slot("body", "obj"):
            yield self._fitted("Subtitle", layout, slot, body.subtitle)
        if body.notices and (slot := layout.slot("body")):
            yield self._fitted("Notices", layout, slot, Prose.joined("\n", body.notices))

    def foot(self, slide: Slide, layout: Layout, number: int) -> Iterator[str]:
        """A slide may be passed on alone, so each repeats the gravest notices."""
        footer, counter, width = layout.slot("ftr"), layout.slot("sldNum"), self.canvas.width
        is_cover = isinstance(slide.body, Cover)
        if footer and (self.labels or not is_cover):
            is_wide = footer.box.width > width / 2 or not self.labels
            text = Prose.joined("  ·  ", [self.labels, self.title if is_wide else ""])
            yield self._fitted("Footer", layout, footer, text)
        elif self.labels and not (isinstance(slide.body, Cover) and slide.body.notices):
            text_ = self.setter.paragraph(Run(Prose.of(self.labels), True, "tx1"), size=10, align="centre")
            span = self.room.width(self.labels, 10, True) + 16
            yield self.canvas.text_box(Box((width - span) / 2, HEIGHT - 18, span, 15), text_, "ctr", "bg1")
        if is_cover:
            return
        size = "" if counter else f' sz="{self.canvas.hundredths(10)}"'
        field = f"<a:p>{NUMBER_FIELD.format(size, number)}</a:p>"
        if counter:
            yield self.canvas.filled("Number", reference_to(counter), field)
        else:
            yield self.canvas.text_box(Box(width - 36, HEIGHT - 18, 30, 15), field, "ctr")

    def _fitted(self, name: str, layout: Layout, slot: Slot, text: Prose) -> str:
        """In the placeholder's own type, made smaller only if it must be."""
        if id(slot) not in self._styles:
            self._styles[id(slot)] = (
                text_area(layout, slot, self.canvas.emu_per_point),
                *type_of(layout, slot, self.canvas.emu_per_point),
            )
        area, own, is_capitals = self._styles[id(slot)]
        spelled, is_bold = self.sheet.spell(text), name in ("Title", "Caption")
        measured, size = [(Prose.of(spelled.upper() if is_capitals else spelled), is_bold)], own
        while size > SMALLEST_TYPE and self.room.height(measured, size, area.width) > area.height:
            size -= 1
        paragraph = self.setter.paragraph(Run(text), size=size * (size != own), bullet=None)
        return self.canvas.filled(name, reference_to(slot), paragraph)
