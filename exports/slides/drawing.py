"""Shapes as XML. Every colour is the theme's, so a slide suits whichever template it is on."""

from html import escape
from itertools import count

from accounts.branding.slide_templates import Box
from exports.office.text import xml_safe
from exports.office.theme import DRAWING

NAMESPACES = (
    f'{DRAWING} xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)
NO_INSETS = 'lIns="0" tIns="0" rIns="0" bIns="0"'
# After a colour's name may come an opacity, or a step towards grey. Either works on a dark ground too.
MUTED, HAIRLINE, WASH = "tx1 quiet", "bg1 faint", "tx1 5"
GREYER = {"quiet": (60, 28), "faint": (58, 26)}
NUMBER_FIELD = (
    '<a:fld id="{{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}}" type="slidenum"><a:rPr{}/><a:t>{}</a:t></a:fld>'
)


def fill(colour: str) -> str:
    name, _, change = colour.partition(" ")
    if name.startswith("#"):
        return f'<a:solidFill><a:srgbClr val="{name[1:]}"/></a:solidFill>'
    if change in GREYER:
        inside = '<a:lumMod val="{}000"/><a:lumOff val="{}000"/>'.format(*GREYER[change])
    else:
        inside = f'<a:alpha val="{change}000"/>' if change else ""
    return f'<a:solidFill><a:schemeClr val="{name}">{inside}</a:schemeClr></a:solidFill>'


class Canvas:
    def __init__(self, emu_per_point: float, width: float) -> None:
        self.emu_per_point, self.width = emu_per_point, width
        self._ids = count(2)

    def emu(self, points: float) -> int:
        return round(points * self.emu_per_point)

    def hundredths(self, size: float) -> int:
        """Of a real point: type grows and shrinks with the template's slide."""
        return max(round(size * self.emu_per_point / 12_700 * 2) * 50, 100)

    def mirrored(self, box: Box) -> Box:
        return box._replace(left=self.width - box.left - box.width)

    def name(self, name: str, about: str = "") -> str:
        number = next(self._ids)
        return f'<p:cNvPr id="{number}" name="{name} {number}" descr="{escape(xml_safe(about))}"/>'

    def place(self, box: Box, prefix: str = "a") -> str:
        left, top, width, height = map(self.emu, box)
        return (
            f'<{prefix}:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></{prefix}:xfrm>'
        )

    def outline(self, box: Box) -> str:
        return f'{self.place(box)}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'

    def panel(self, box: Box, colour: str) -> str:
        return (
            f"<p:sp><p:nvSpPr>{self.name('Panel')}<p:cNvSpPr/><p:nvPr/></p:nvSpPr>"
            f"<p:spPr>{self.outline(box)}{fill(colour)}<a:ln><a:noFill/></a:ln></p:spPr></p:sp>"
        )

    def insets(self, side: float = 0, top: float = 0) -> str:
        return f'lIns="{self.emu(side)}" tIns="{self.emu(top)}" rIns="{self.emu(side)}" bIns="0"'

    def text_box(
        self, box: Box, paragraphs: str, anchor: str = "t", ground: str = "", insets: str = NO_INSETS
    ) -> str:
        return (
            f'<p:sp><p:nvSpPr>{self.name("Text")}<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>'
            f"<p:spPr>{self.outline(box)}{fill(ground) if ground else '<a:noFill/>'}</p:spPr>"
            f'<p:txBody><a:bodyPr wrap="square" {insets} anchor="{anchor}"><a:noAutofit/></a:bodyPr>'
            f"{paragraphs}</p:txBody></p:sp>"
        )

    def filled(
        self,
        name: str,
        slot: str,
        paragraphs: str,
        box: Box | None = None,
        settings: str = "",
        ground: str = "",
    ) -> str:
        """A placeholder. It stays where its layout puts it, unless it is given a box."""
        return (
            f'<p:sp><p:nvSpPr>{self.name(name)}<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>'
            f"<p:nvPr>{slot}</p:nvPr></p:nvSpPr>"
            f"<p:spPr>{self.place(box) if box else ''}{ground and fill(ground)}</p:spPr>"
            f"<p:txBody><a:bodyPr {settings}><a:noAutofit/></a:bodyPr>"
            f"{paragraphs or '<a:p/>'}</p:txBody></p:sp>"
        )

    def frame(self, kind: str, about: str, slot: str, box: Box, content: str) -> str:
        """For a table or a chart."""
        return (
            f"<p:graphicFrame><p:nvGraphicFramePr>{self.name(kind.title(), about)}<p:cNvGraphicFramePr/>"
            f"<p:nvPr>{slot}</p:nvPr></p:nvGraphicFramePr>{self.place(box, 'p')}<a:graphic>"
            f'<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/{kind}">{content}'
            "</a:graphicData></a:graphic></p:graphicFrame>"
        )
