"""Times `obelus read` on a PDF and a deck of 200 pages, with as many words as a brief may hold."""

import io
import random
import subprocess
import tempfile
import textwrap
import time
from contextlib import suppress
from pathlib import Path

import psutil
from PIL import Image
from pptx import Presentation
from pptx.util import Inches
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from benchmarks.inputs import text_of
from benchmarks.running import Obelus
from benchmarks.tables import of_goal, table

PAGES, CHARACTERS_EACH = 200, 800
GOAL_SECONDS, GOAL_BYTES = 10, 500e6
LOOK_SECONDS = 0.02


def picture(page: int) -> io.BytesIO:
    """Noise, which does not compress: two hundred bring a file near the largest upload."""
    file = io.BytesIO()
    Image.frombytes("RGB", (450, 350), random.Random(page).randbytes(450 * 350 * 3)).save(file, "JPEG")
    file.seek(0)
    return file


def cells(page: int) -> list[list[str]]:
    return [
        [f"Zone {page}{row}", f"{page * 37 + at:,}", f"{page % 60 + at}%"] for at, row in enumerate("ABCD")
    ]


def write_pdf(path: Path) -> None:
    canvas = Canvas(str(path))
    for page in range(PAGES):
        for at, line in enumerate(textwrap.wrap(text_of(CHARACTERS_EACH, page), 80)):
            canvas.drawString(60, 780 - 15 * at, line)
        canvas.grid([60, 200, 340, 480], [520, 500, 480, 460, 440])
        for down, row in enumerate(cells(page)):
            for across, cell in enumerate(row):
                canvas.drawString(65 + 140 * across, 505 - 20 * down, cell)
        canvas.drawImage(ImageReader(picture(page)), 60, 150, 300, 230)
        canvas.showPage()
    canvas.save()


def write_deck(path: Path) -> None:
    deck = Presentation()
    for page in range(PAGES):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.placeholders[0].text = f"Finding {page + 1}"
        slide.placeholders[1].text = text_of(CHARACTERS_EACH, page)
        grid = slide.shapes.add_table(4, 3, Inches(1), Inches(5), Inches(5), Inches(2)).table
        for down, row in enumerate(cells(page)):
            for across, cell in enumerate(row):
                grid.cell(down, across).text = cell
        slide.shapes.add_picture(picture(page), Inches(7), Inches(5), Inches(2))
    deck.save(str(path))


def read(obelus: Obelus, path: Path) -> list[str]:
    """Memory is the most that the command and its parser held together."""
    start, before, most = time.perf_counter(), obelus.processor_seconds(), 0
    with tempfile.TemporaryFile() as output:
        command = psutil.Popen(
            [*obelus.program, "read", str(path)], env=obelus.env, stdout=output, stderr=subprocess.STDOUT
        )
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, sum(each.memory_info().rss for each in (command, *command.children(True))))
            time.sleep(LOOK_SECONDS)
        times = time.perf_counter() - start, obelus.processor_seconds() - before
        output.seek(0)
        text = output.read().decode()
    if cells(PAGES - 1)[-1][0] not in text:
        raise SystemExit(f"{path.name} was not read to its end: {text[-300:]}")
    size = f"{path.stat().st_size / 1e6:.0f} MB, {len(text):,} characters"
    return [path.name, size, *(of_goal(each, GOAL_SECONDS) for each in times), of_goal(most, GOAL_BYTES)]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        pdf, deck = Path(home, "report.pdf"), Path(home, "deck.pptx")
        write_pdf(pdf)
        write_deck(deck)
        rows = [read(Obelus(home), path) for path in (pdf, deck)]
    print(table(("200 pages", "size", "time / 10 s", "processor / 10 s", "memory / 500 MB"), rows))


if __name__ == "__main__":
    main()
