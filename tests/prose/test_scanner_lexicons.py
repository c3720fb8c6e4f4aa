import re
import subprocess
import sys
from pathlib import Path

import pytest

from prose.scanner import phrases, scan
from prose.scanner.lexicon import sections

DATA = Path(__file__).parent / "data"


def lines(name):
    return (DATA / name).read_text(encoding="utf-8").splitlines()


def bracketed(text):
    for found in reversed(scan(text)):
        text = f"{text[: found.start]}[{found.text}]{text[found.end :]}"
    return text


def test_look_alikes_are_left_alone():
    assert [bracketed(line) for line in lines("look-alikes.txt") if scan(line)] == []


def test_a_figure_that_resembles_a_known_phrase_is_still_found():
    expected = lines("near-misses.txt")
    assert [bracketed(re.sub(r"[\[\]]", "", line)) for line in expected] == expected


@pytest.mark.parametrize("figure", ["208%", "208k", "208 euros", "208–300"])
def test_a_phrase_hides_only_a_number_that_it_covers_whole(figure):
    assert scan("Peugeot 208 owners agree.") == []
    assert [found.text for found in scan(f"Peugeot {figure} is the result.")] == [figure]


@pytest.mark.parametrize("file", phrases.FILES)
def test_every_brace_in_a_phrase_is_one_that_the_scanner_knows(file):
    text = " ".join(line for section in sections(file).values() for line in section)
    braces = set(re.findall(r"[^\s|;]*[{}][^\s|;]*", text))
    assert {
        brace for brace in braces - phrases.CLASSES.keys() if not phrases.WHOLE_NUMBERS.fullmatch(brace)
    } == set()


def test_importing_the_scanner_reads_no_lexicon():
    probe = "from prose.scanner.lexicon import sections; print(sections.cache_info().currsize)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=root, text=True).strip() == "0"
