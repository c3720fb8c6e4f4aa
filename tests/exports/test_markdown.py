"""A model's Markdown on the way in, and the document's on the way out."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from pydantic_core import to_jsonable_python

from exports.document import Items, Paragraph, Section, Table
from exports.from_markdown import read_markdown
from exports.markdown import to_markdown
from prose.segments import Prose, replace_prose
from provenance.scribe import Scribe
from runs.replies import Unreadable
from tests.provenance.registers import small_register, voice


@pytest.fixture
def register():
    return small_register()


def words(register, markdown):
    found = []
    blocks = read_markdown(markdown, Scribe(register, voice()).prose)
    replace_prose(to_jsonable_python(blocks), lambda prose: found.append(register.spell(prose)), None)
    return found


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Some 4**0**% buy.", ["Some 40%‡S1 buy."]),
        ("Some &#52;0% buy.", ["Some 40%‡S1 buy."]),
        ("It costs EUR 9&dagger;A1.", ["It costs EUR 9‡S1."]),
        ("**EUR 4** million is a lot.", ["EUR 4 million‡S1 is a lot."]),
        ("**Week** 3 is the test.", ["Week 3 is the test."]),
        ("See [our 70% claim](https://example.com/99).", ["See our 70%‡S1 claim."]),
        ("It is EUR 14*900*12 in all.", ["It is EUR 14‡S1*900‡S2*12‡S3 in all."]),
        ("### The 70% problem", ["The 70%‡S1 problem"]),
        ("1. First\n2. Then `12%`\n   - and more", ["First", "Then 12%‡S1", "and more"]),
        ("```\nKeep 5%\n```\n\nDone.", ["Keep 5%‡S1", "Done."]),
        ("So {= B2 / A1 * A2 * A2|1,563} stay.", ["So 1,563†A2†A1 stay."]),
        ("| Cost | Rate |\n|---|---|\n| {A1|EUR 14} | {A2\\|25%} |", ["Cost", "Rate", "EUR 14†A1", "25%†A2"]),
    ],
)
def test_no_number_hides_in_markup(register, markdown, expected):
    assert words(register, markdown) == expected


def test_a_cell_that_markdown_would_drop_is_refused(register):
    with pytest.raises(Unreadable, match="more cells than its header"):
        words(register, "| a | b |\n|---|---|\n| c | d | lost |")


def test_a_bold_opening_becomes_a_lead(register):
    [items] = read_markdown(
        "- **Price**: it is high.\n- **No discounts.** Ever.", Scribe(register, voice()).prose
    )
    assert [(register.spell(item.lead), register.spell(item.text)) for item in items.items] == [
        ("Price:", "it is high."),
        ("No discounts.", "Ever."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "![x](http://example.com/x.png)",
        "# Not a heading",
        "a | b",
        "*a* _b_ `c` &amp;",
        "1. No list",
    ],
)
def test_text_stays_text_in_an_export(finished, database, text):
    _, edition = finished
    prose = Prose.of(text)
    blocks = [
        Paragraph(text=prose),
        Items(items=[Paragraph(text=prose)]),
        Table(headers=[prose], rows=[[prose]]),
    ]
    document = edition.document.model_copy(
        update={"sections": [Section(key="k", title=prose, blocks=blocks)]}
    )
    tokens = MarkdownIt("commonmark").enable("table").parse(to_markdown(replace(edition, document=document)))
    inlines = [token.children for token in tokens if token.type == "inline"][-5:]
    assert [[(child.type, child.content) for child in children] for children in inlines] == [
        [("text", text)]
    ] * 5
