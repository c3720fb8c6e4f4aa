"""The HTML file, and its charts."""

import re

import pytest

from exports.document import Flighting, Funnel, Shares
from exports.html.standalone import page_of
from exports.look import Look
from exports.register_blocks import cited_in
from tests.exports.documents import as_typed
from tests.web.visiting import SCRIPT, text_of

LOOK = Look(f"Harbour {SCRIPT}", "#0b5d66", "#b34d00", logo=b"PNG")


@pytest.fixture
def edition(finished, database):
    return finished[1]


def widths(html, chart):
    figure = html.partition(f'class="chart {chart}"')[2].partition("</figure>")[0]
    return [float(width) for width in re.findall(r'<rect[^>]* width="([\d.]+)%"', figure)]


def test_the_file_stands_alone_with_every_figure_and_label(edition):
    changed = edition.what_if({"budget": "35k"})
    html = page_of(changed, LOOK)
    text = text_of(html.partition("<body>")[2])
    assert all(changed.sheet.spell(notice.text) in as_typed(text) for notice in changed.notices())
    tables = [block for block in edition.document.blocks() if block.kind in ("table", "paragraph", "funnel")]
    assert all(changed.sheet.marked(ref) in text for ref in cited_in(changed.sheet, tables))
    assert not re.search(r"<(script|form|button)", html)
    addresses = re.findall(r'(?:href="|src="|url\()([^")]+)', html.replace("&lt;img src=", ""))
    assert "data:image/png;base64,UE5H" in addresses
    assert all(a.startswith("data:") or f'id="{a.removeprefix("#")}"' in html for a in set(addresses))


def test_the_charts_are_drawn_from_the_plan(edition):
    charts = {type(block): block for block in edition.document.blocks()}
    value, html = edition.sheet.value, page_of(edition, LOOK)
    shares = [float(value(part.share.figure)) for part in charts[Shares].parts]
    assert widths(html, "shares") == pytest.approx(shares, abs=0.02)
    flown = [value(a.figure) for flight in charts[Flighting].flights for a in flight.amounts if a]
    assert sum(flown) == value(charts[Shares].whole.figure)
    lines = edition.result["media_plan"]["channels"]
    seen = sum(value(line["impressions"]["figure"]) for line in lines if line["impressions"])
    assert value(charts[Funnel].stages[0].value.figure) == seen
    stages = widths(html, "funnel")[:-1]  # the last is the target's
    assert stages == sorted(stages, reverse=True)
    assert len(stages) == len(charts[Funnel].stages)


def test_a_plan_with_no_money_still_draws(edition):
    assert set(widths(page_of(edition.what_if({"budget": 0}), LOOK), "shares")) == {0}
