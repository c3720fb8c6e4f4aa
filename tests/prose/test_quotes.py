import pytest

from prose.quotes import curled
from prose.segments import Cite, Prose

FIGURE = Cite(figure="A1")


@pytest.mark.parametrize(
    ("language", "typed", "printed"),
    [
        ("en-GB", """Porto's "daily 'climb'", the riders' way""", "Porto’s “daily ‘climb’”, the riders’ way"),
        ("en", 'A 27" screen, *so* &amp; <b> \\ -- (c)...\n', 'A 27" screen, *so* &amp; <b> \\ -- (c)...\n'),
        ("de", 'Er sagt "geht\'s"', "Er sagt „geht’s“"),
        ("he", "ג'ינס", "ג'ינס"),
    ],
)
def test_quotes_are_set_as_the_language_sets_them(language, typed, printed):
    assert curled(Prose.of(typed), language) == Prose.of(printed)


def test_a_quotation_may_hold_a_figure():
    typed = Prose.of('"', FIGURE, '" is\r\n', FIGURE, "'s")
    assert curled(typed, "en") == Prose.of("“", FIGURE, "” is\r\n", FIGURE, "’s")
