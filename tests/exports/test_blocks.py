"""Folds and lists of sources, in each rendering."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from pydantic import ValidationError

from exports.document import Fold, Link, Section, Sources
from exports.editions import wording_of
from exports.html.blocks import DocumentWriter
from exports.html.cards import CardWriter
from exports.html.figures import Figures
from exports.markdown import to_markdown
from prose.segments import Prose

HOSTILE = Prose.of("</summary><script>](x)")


def with_blocks(edition, *blocks):
    sections = [Section(key="k", title=Prose.of("Title"), blocks=list(blocks))]
    return replace(edition, document=edition.document.model_copy(update={"sections": sections}))


def test_a_fold_keeps_its_content_and_a_link_stays_one_link(finished, database):
    link = Link(title=HOSTILE, url='https://example.org/a_(b) "c"')
    edition = with_blocks(finished[1], Fold(summary=HOSTILE, blocks=[Sources(links=[link])]))
    page = DocumentWriter(CardWriter(Figures(edition), wording_of(edition).phrases, {}, False)).sections()
    for html in (page, MarkdownIt().render(to_markdown(edition))):
        assert [html.count(tag) for tag in ("<details", "</summary>", "<a ", "<script")] == [1, 1, 1, 0]
        assert 'href="https://example.org/a_' in html


def test_what_is_folded_is_still_checked(finished, database):
    document = finished[1].document
    folded = with_blocks(finished[1], Fold(summary=Prose.of("All"), blocks=list(document.blocks())))
    assert list(folded.document.checks()) == list(document.checks()) != []


def test_a_link_is_to_the_web_only():
    with pytest.raises(ValidationError):
        Link(title=Prose.of("x"), url="javascript:alert(1)//https://")
