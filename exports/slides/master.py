"""The deck that an agency with no template gets: a 16:9 master and layouts in its colours, with its logo."""

from html import escape
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml

from accounts.branding.colours import WHITE, text_on
from accounts.branding.slide_templates import HEIGHT, Box, Template, drop_slides, template_of
from exports.look import Look
from exports.office.text import runs_leftwards, xml_safe
from exports.office.theme import theme_xml
from exports.slides.drawing import MUTED, NAMESPACES, NUMBER_FIELD, Canvas, fill
from exports.slides.room import BODY, CARD_MARGIN, NOTICE, cells_in

WIDTH, EMU_PER_POINT = 960, 12_700
TITLE, CAPTION = Box(56, 50, 848, 68), Box(56, 28, 848, 20)
FOOTER, NUMBER, LOGO = Box(92, 504, 680, 18), Box(56, 504, 32, 18), Box(794, 500, 110, 24)
COVER_PANEL, COVER_LOGO = Box(0, 0, WIDTH, 416), Box(56, 450, 200, 56)
COLUMNS = {2: "Two columns", 3: "Three columns", 4: "Four parts", 6: "Six parts"}
PROMPT = "<a:r><a:t>Click to add text</a:t></a:r>"
GROUP = '<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>'


def own_template(look: Look, language: str) -> Template:
    """python-pptx's own file lends its skeleton, and nothing that can be seen."""
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = WIDTH * EMU_PER_POINT, HEIGHT * EMU_PER_POINT
    deck.element.sldSz.attrib.pop("type")
    master, art = deck.slide_master, _Art(look, language)
    master.part.part_related_by(RELATIONSHIP_TYPE.THEME)._blob = theme_xml(look)
    art.draw_master(master)
    designs = art.layouts()
    for spare in list(deck.slide_layouts)[len(designs) :]:
        deck.slide_layouts.remove(spare)
    for layout, (name, kind, shapes) in zip(deck.slide_layouts, designs, strict=True):
        is_dark = kind in ("title", "secHead")
        layout.element.attrib.clear()
        layout.element.attrib.update({"type": kind, "preserve": "1", "showMasterSp": str(int(not is_dark))})
        signature = art.signature(layout, COVER_LOGO, 18, at_start=True) if kind == "title" else ""
        _redraw(layout, name, "accent1" if kind == "secHead" else "", shapes + signature)
    drop_slides(deck)
    return template_of(deck)


def _redraw(page: Any, name: str, ground: str, shapes: str) -> None:
    background = f"<p:bg><p:bgPr>{fill(ground)}<a:effectLst/></p:bgPr></p:bg>" if ground else ""
    drawn = f'<p:cSld {NAMESPACES} name="{name}">{background}<p:spTree>{GROUP}{shapes}</p:spTree></p:cSld>'
    page.element.replace(page.element.cSld, parse_xml(drawn))


class _Art:
    def __init__(self, look: Look, language: str) -> None:
        self.look, self.is_mirrored = look, runs_leftwards(language)
        self.canvas = Canvas(EMU_PER_POINT, WIDTH)
        self.on_brand = "bg1" if text_on(look.colour) == WHITE else "tx1"
        self.direction = 'algn="r" rtl="1"' if self.is_mirrored else 'algn="l"'

    def draw_master(self, master: Any) -> None:
        shapes = self._slot("title", 0, TITLE) + self._slot("body", 1, BODY) + self._foot(MUTED)
        edge = self.canvas.panel(self._placed(Box(0, 31, 8, 52)), "accent2")
        _redraw(master, "", "bg1", shapes + edge + self.signature(master, LOGO, 10, at_start=False))
        levels = "".join(
            f'<a:lvl{n}pPr marL="{n * 285750}" indent="-285750" {self.direction}>'
            f'<a:spcBef><a:spcPts val="1000"/></a:spcBef><a:buClr><a:schemeClr val="accent2"/></a:buClr>'
            f'<a:buFont typeface="Arial"/><a:buChar char="•"/>'
            f"{self._type(20 - 2 * n, 'tx1', 'mn')}</a:lvl{n}pPr>"
            for n in range(1, 6)
        )
        title = f"<a:lvl1pPr {self.direction}><a:buNone/>{self._type(24, 'tx2', 'mj', True)}</a:lvl1pPr>"
        styles = f"<p:titleStyle>{title}</p:titleStyle><p:bodyStyle>{levels}</p:bodyStyle><p:otherStyle/>"
        (old,) = master.element.xpath("p:txStyles")
        master.element.replace(old, parse_xml(f"<p:txStyles {NAMESPACES}>{styles}</p:txStyles>"))

    def layouts(self) -> list[tuple[str, str, str]]:
        """The name, type and shapes of each."""
        slot, light = self._slot, self.on_brand
        cover = (
            self.canvas.panel(COVER_PANEL, "accent1")
            + self.canvas.panel(Box(0, COVER_PANEL.height, WIDTH, 6), "accent2")
            + slot("ctrTitle", 0, Box(56, 70, 800, 230), self._plain(48, light, True), "b")
            + slot("subTitle", 1, Box(56, 318, 800, 64), self._plain(20, light))
            + slot("body", 13, NOTICE, self._plain(12, "tx1"), "ctr")
        )
        statement = (
            slot("title", 0, Box(56, 110, 820, 300), self._plain(40, light, True), "ctr")
            + slot("body", 13, CAPTION, self._plain(13, light, True))
            + self._foot(light)
        )
        frame = slot("title", 0, TITLE) + slot("body", 13, CAPTION, self._plain(13, MUTED, True))
        designs = [
            ("Cover", "title", cover),
            ("Title and content", "obj", frame + slot("obj", 1, BODY) + self._foot(MUTED)),
            ("Statement", "secHead", statement),
            ("Title only", "titleOnly", frame + self._foot(MUTED)),
        ]
        for count, name in COLUMNS.items():
            cells = (slot("obj", n, box, inset=CARD_MARGIN) for n, box in enumerate(cells_in(BODY, count), 1))
            designs.append((name, "cust", frame + "".join(cells) + self._foot(MUTED)))
        return designs

    def signature(self, page: Any, room: Box, size: float, at_start: bool) -> str:
        """The agency's logo, or else its name."""
        name = escape(xml_safe(self.look.agency))
        if not self.look.logo:
            box = (
                room._replace(width=300)
                if at_start
                else room._replace(left=room.left - 60, width=room.width + 60)
            )
            fits = min(size, max(box.width * 1.7 / max(len(name), 1), size * 0.6))
            run = f'<a:r><a:rPr sz="{fits * 100:.0f}" b="1">{fill("tx2")}</a:rPr><a:t>{name}</a:t></a:r>'
            side = "l" if at_start != self.is_mirrored else "r"
            return self.canvas.text_box(self._placed(box), f'<a:p><a:pPr algn="{side}"/>{run}</a:p>', "ctr")
        _, link = page.part.get_or_add_image_part(BytesIO(self.look.logo))
        width, height = self.look.logo_size(room.width, room.height)
        left = room.left if at_start else room.left + room.width - width
        box = self._placed(Box(left, room.top + (room.height - height) / 2, width, height))
        return (
            f"<p:pic><p:nvPicPr>{self.canvas.name('Logo', self.look.agency)}<p:cNvPicPr/>"
            f'<p:nvPr userDrawn="1"/></p:nvPicPr>'
            f'<p:blipFill><a:blip r:embed="{link}"/><a:stretch><a:fillRect/>'
            f"</a:stretch></p:blipFill><p:spPr>{self.canvas.outline(box)}</p:spPr></p:pic>"
        )

    def _foot(self, colour: str) -> str:
        small = self._plain(10, colour)
        return self._slot("ftr", 11, FOOTER, small, "ctr") + self._slot("sldNum", 12, NUMBER, small, "ctr")

    def _slot(
        self, kind: str, index: int, box: Box, style: str = "", anchor: str = "t", inset: int = 0
    ) -> str:
        insets = self.canvas.insets(inset, inset)
        prompt = {"sldNum": NUMBER_FIELD.format("", "‹#›"), "ftr": ""}.get(kind, PROMPT)
        identity = f' type="{kind}"' * (kind != "obj") + f' idx="{index}"' * bool(index)
        return (
            f'<p:sp><p:nvSpPr>{self.canvas.name("Placeholder")}<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>'
            f"<p:nvPr><p:ph{identity}/></p:nvPr></p:nvSpPr>"
            f"<p:spPr>{self.canvas.outline(self._placed(box))}</p:spPr><p:txBody>"
            f'<a:bodyPr {insets} anchor="{anchor}"><a:normAutofit/></a:bodyPr>'
            f"<a:lstStyle>{style}</a:lstStyle><a:p>{prompt}</a:p></p:txBody></p:sp>"
        )

    def _plain(self, size: int, colour: str, bold: bool = False) -> str:
        spacing = '<a:spcBef><a:spcPts val="0"/></a:spcBef><a:buNone/>'
        letters = self._type(size, colour, "", bold)
        return f'<a:lvl1pPr marL="0" indent="0" {self.direction}>{spacing}{letters}</a:lvl1pPr>'

    def _placed(self, box: Box) -> Box:
        return self.canvas.mirrored(box) if self.is_mirrored else box

    @staticmethod
    def _type(size: int, colour: str, font: str, bold: bool = False) -> str:
        scripts = {"latin": "lt", "ea": "ea", "cs": "cs"} if font else {}
        faces = "".join(f'<a:{tag} typeface="+{font}-{script}"/>' for tag, script in scripts.items())
        return f'<a:defRPr sz="{size * 100}" b="{bold:d}">{fill(colour)}{faces}</a:defRPr>'
