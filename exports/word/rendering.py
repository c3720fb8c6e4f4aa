"""The Word file as a whole: its cover, contents, sections, and the parts of its package."""

from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO
from itertools import cycle, groupby
from uuid import UUID

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage
from docx.opc.packuri import PackURI
from docx.opc.part import Part

from exports.editions import Edition
from exports.inks import WARN
from exports.look import Look
from exports.office.text import xml_safe
from exports.office.theme import theme_xml
from exports.paged import FONTS
from exports.paged import manuscript as page
from exports.paged.composing import manuscript_of
from exports.paged.manuscript import Span, plain
from exports.paged.palette import Palette
from exports.word.drawings import picture
from exports.word.styles import SANS, SERIF, numbering_xml, styles_xml
from exports.word.writer import Writer
from exports.word.xml import FIELD_END, TAB, field, field_start, part, twips, val, w

EMBEDDED = {
    SERIF: ("roman", "Cambria", {"Regular": "serif-regular", "Bold": "serif-bold", "Italic": "serif-italic"}),
    SANS: ("swiss", "Arial", {"Regular": "sans-regular", "Bold": "sans-bold"}),
}
OBFUSCATED_FONT = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
LONGEST_PROPERTY = 255
# Without it, Word opens the file in the compatibility mode of 2007, which draws no shapes.
CURRENT_WORD = w(
    "compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15
)


def render(edition: Edition, look: Look) -> bytes:
    palette = Palette.of(look)
    return _File(manuscript_of(edition, palette), look, palette).saved()


class _File:
    def __init__(self, manuscript: page.Manuscript, look: Look, palette: Palette) -> None:
        self.manuscript, self.look, self.palette = manuscript, look, palette
        self.package = OpcPackage()
        self.main = _Part("document.xml", CONTENT_TYPE.WML_DOCUMENT_MAIN)
        self.package.relate_to(self.main, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
        self.writer = Writer(
            manuscript.language,
            lambda url: self.main.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True),
        )

    def saved(self) -> bytes:
        manuscript, add = self.manuscript, self.main.add
        self.main.content = part("document", w("body", *self._cover(), *self._contents(), *self._chapters()))
        add("styles.xml", "STYLES", styles_xml(manuscript, self.look, self.palette))
        add("numbering.xml", "NUMBERING", numbering_xml(self.writer.ordered_lists, self.palette))
        add("theme/theme1.xml", "THEME", theme_xml(self.look), CONTENT_TYPE.OFC_THEME)
        refresh = val("updateFields", "true") * bool(manuscript.contents_title)
        add(
            "settings.xml",
            "SETTINGS",
            part("settings", w("embedTrueTypeFonts"), refresh, w("compat", CURRENT_WORD)),
        )
        self.main.relate_to(_font_table(), RELATIONSHIP_TYPE.FONT_TABLE)
        about = self.package.core_properties
        about.title = xml_safe(plain(manuscript.title))[:LONGEST_PROPERTY]
        about.author = about.last_modified_by = xml_safe(self.look.agency)
        about.language = manuscript.language
        self.package.save(file := BytesIO())
        return file.getvalue()

    def _cover(self) -> Iterator[str]:
        writer, look = self.writer, self.look
        if look.logo:
            logo = self.main.add("media/logo.png", "IMAGE", look.logo, CONTENT_TYPE.PNG)
            drawn = picture(next(writer.numbers), logo, *look.logo_size(*page.LOGO_WITHIN), look.agency)
            yield w("p", w("pPr", val("pStyle", "Agency")), drawn)
        else:
            yield writer.paragraph("Agency", [Span(look.agency)])
        yield writer.paragraph("Title", self.manuscript.title)
        yield writer.paragraph("Subtitle", self.manuscript.subtitle)
        yield from map(writer.matter, self.manuscript.notices)

    def _contents(self) -> Iterator[str]:
        """Only Word knows where its pages break, so it adds their numbers when it opens the file."""
        if not self.manuscript.contents_title:
            return
        lines = []
        for chapter in self.manuscript.chapters:
            title = [span._replace(target="") for span in chapter.heading(self.palette.accent)]
            number = field(f"PAGEREF {chapter.anchor} \\h")
            lines.append(w("hyperlink", self.writer.runs(title), TAB, number, anchor=chapter.anchor))
        lines[0] = field_start('TOC \\o "1-1" \\h \\z') + lines[0]
        lines[-1] += FIELD_END
        heading = self.writer.paragraph("TOCHeading", [Span(self.manuscript.contents_title)])
        entries = (w("p", w("pPr", val("pStyle", "TOC1")), line) for line in lines)
        kind = w("docPartObj", val("docPartGallery", "Table of Contents"), w("docPartUnique"))
        yield w("sdt", w("sdtPr", kind), w("sdtContent", heading, *entries))

    def _chapters(self) -> Iterator[str]:
        """A section's page is described after its text: in a paragraph, or at the very end for the last."""
        edges = {landscape: self._header_and_footer(landscape) for landscape in (False, True)}
        ending = self._section(edges[False] + w("type", val="nextPage"), landscape=False, has_cover=True)
        for landscape, chapters in groupby(self.manuscript.chapters, key=lambda chapter: chapter.landscape):
            yield w("p", w("pPr", val("pStyle", "AfterTable"), ending))
            spare = (page.LANDSCAPE_WIDTH - page.LANDSCAPE_MEASURE) * landscape
            for chapter in chapters:
                yield self.writer.paragraph(
                    "Heading1", chapter.heading(self.palette.accent), anchor=chapter.anchor
                )
                yield from (self.writer.matter(matter, spare) for matter in chapter.matter)
            ending = self._section(edges[landscape], landscape=landscape)
        yield ending

    def _section(self, edges: str, *, landscape: bool, has_cover: bool = False) -> str:
        width, height = map(twips, reversed(page.PORTRAIT) if landscape else page.PORTRAIT)
        side = (width - twips(page.LANDSCAPE_WIDTH if landscape else page.TEXT_WIDTH)) // 2
        end, edge = (twips(52), twips(26)) if landscape else (twips(72), twips(36))
        return w(
            "sectPr",
            edges,
            w("pgSz", w=width, h=height, orient="landscape" if landscape else "portrait"),
            w("pgMar", top=end, right=side, bottom=end, left=side, header=edge, footer=edge, gutter=0),
            w("titlePg") * has_cover,
            w("bidi") * self.manuscript.right_to_left,
        )

    def _header_and_footer(self, landscape: bool) -> str:
        runs, manuscript = self.writer.runs, self.manuscript
        tabs = w(
            "tabs", w("tab", val="right", pos=twips(page.LANDSCAPE_WIDTH if landscape else page.TEXT_WIDTH))
        )
        stamp = Span(manuscript.stamp, "strong", colour=WARN)
        lines = {
            ("header", "hdr"): [runs([Span(manuscript.running_title)]), TAB, runs([stamp])],
            ("footer", "ftr"): [
                runs([Span(self.look.agency, "strong")]),
                TAB,
                field("PAGE", runs([Span("1")])),
            ],
        }
        references = ""
        for (name, root), content in lines.items():
            line = w("p", w("pPr", val("pStyle", name.title()), tabs), *content)
            added = self.main.add(f"{name}{1 + landscape}.xml", name.upper(), part(root, line))
            references += f'<w:{name}Reference w:type="default" r:id="{added}"/>'
        return references


class _Part(Part):
    def __init__(self, name: str, content_type: str, content: bytes = b"") -> None:
        super().__init__(PackURI(f"/word/{name}"), content_type)
        self.content = content

    @property
    def blob(self) -> bytes:
        return self.content

    def add(self, name: str, kind: str, content: bytes, content_type: str = "") -> str:
        """Returns the id by which this part knows the new one."""
        added = _Part(name, content_type or getattr(CONTENT_TYPE, f"WML_{kind}"), content)
        return self.relate_to(added, getattr(RELATIONSHIP_TYPE, kind))


def _font_table() -> _Part:
    """The fonts travel in the file, so that it looks the same on a machine that lacks them."""
    table, fonts = _Part("fontTable.xml", CONTENT_TYPE.WML_FONT_TABLE), []
    for name, (family, otherwise, faces) in EMBEDDED.items():
        embedded = []
        for style, stem in faces.items():
            font = (FONTS / f"{stem}.ttf").read_bytes()
            key = UUID(bytes=sha256(font).digest()[:16])
            veiled = (
                bytes(a ^ b for a, b in zip(font[:32], cycle(key.bytes[::-1]))) + font[32:]
            )  # as ECMA-376 asks
            added = table.add(f"fonts/{stem}.odttf", "FONT", veiled, OBFUSCATED_FONT)
            embedded.append(f'<w:embed{style} r:id="{added}" w:fontKey="{{{str(key).upper()}}}"/>')
        fonts.append(w("font", val("altName", otherwise), val("family", family), *embedded, name=name))
    table.content = part("fonts", *fonts)
    return table
