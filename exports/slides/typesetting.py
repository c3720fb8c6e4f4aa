"""Prose as a slide's paragraphs: marks raised beside their figures, and each line in its own direction."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from exports.office.text import LEFT_TO_RIGHT_MARK, is_right_to_left, runs_leftwards, xml_safe
from exports.printing import pieces, unbroken
from exports.slides.drawing import Canvas, fill
from exports.slides.room import BULLET_INDENT
from prose.segments import Prose
from provenance.sheet import Sheet


class Run(NamedTuple):
    text: Prose
    bold: bool = False
    colour: str = ""
    link: str = ""  # the id of a relationship
    after_mark: str = ""


@dataclass(frozen=True)
class Typesetter:
    canvas: Canvas
    sheet: Sheet
    language: str
    joins_figures: bool = True  # so that "EUR" never ends a line. Off where people search and copy

    def paragraph(
        self,
        *runs: Run,
        size: float = 0,
        align: str = "start",
        before: float = 0,
        bullet: str | None = "",
    ) -> str:
        """With a `bullet` of None, it takes its alignment, spacing and indent from its placeholder."""
        is_leftwards = is_right_to_left("".join(self.sheet.spell(run.text) for run in runs), self.language)
        settings, inside = f'rtl="{is_leftwards:d}"', ""
        if bullet is not None:
            indent = self.canvas.emu(size * BULLET_INDENT) if bullet else 0
            starts_right = is_leftwards or runs_leftwards(self.language)
            side = "ctr" if align == "centre" else "r" if starts_right == (align == "start") else "l"
            settings += f' marL="{indent}" indent="{-indent}" algn="{side}"'
            inside = (
                f'<a:lnSpc><a:spcPct val="100000"/></a:lnSpc>'
                f'<a:spcBef><a:spcPts val="{self.canvas.hundredths(before) if before else 0}"/></a:spcBef>'
                f'<a:spcAft><a:spcPts val="0"/></a:spcAft>{bullet or "<a:buNone/>"}'
            )
        elif is_leftwards and not runs_leftwards(self.language):
            settings += ' algn="r"'
        common = f'lang="{escape(self.language)}"' + (f' sz="{self.canvas.hundredths(size)}"' if size else "")
        text = "".join(self._run(run, common, is_leftwards, bullet is None) for run in runs)
        return f"<a:p><a:pPr {settings}>{inside}</a:pPr>{text}<a:endParaRPr {common}/></a:p>"

    def _run(self, run: Run, common: str, is_leftwards: bool, inherits: bool) -> str:
        inside = (fill(run.colour) if run.colour else "") + (
            f'<a:hlinkClick r:id="{run.link}"/>' * bool(run.link)
        )
        weight = "" if inherits and not run.bold else f' b="{run.bold:d}"'

        def written(text: str, settings: str) -> str:
            lines = escape(xml_safe(text), quote=False).split("\n")
            spans = (
                line and f"<a:r><a:rPr {common}{settings}>{inside}</a:rPr><a:t>{line}</a:t></a:r>"
                for line in lines
            )
            return f"<a:br><a:rPr {common}/></a:br>".join(spans)

        edge = LEFT_TO_RIGHT_MARK * is_leftwards  # or a figure and its mark would be shuffled
        return "".join(
            written(
                edge + (unbroken(piece.text) if self.joins_figures else piece.text) + edge * (not piece.mark),
                weight,
            )
            + written(piece.mark + edge * bool(piece.mark) + run.after_mark, ' b="0" baseline="30000"')
            if piece.figure
            else written(piece.text, weight)
            for piece in pieces(self.sheet, run.text)
        )
