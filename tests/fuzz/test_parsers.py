import gc
import time
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from tests.fuzz.mutants import mutant
from tests.fuzz.parsers import PARSERS, assert_storable

REPEATED = [
    " ",
    "\n",
    "a",
    "a. ",
    "1",
    "1 ",
    "1,",
    "{",
    "{A1} ",
    "*a ",
    "[a](",
    "|a",
    '"a ',
    "> ",
    "amp;",
    "we all agree ",
]
CHARACTERS, TIMES_AS_LONG = 3_000, 8
NOISE_SECONDS = 0.005


@pytest.mark.parametrize("name", PARSERS)
def test_a_parser_raises_only_its_own_error_and_gives_what_can_be_stored(name, effort):
    parser = PARSERS[name]

    @seed(effort.seed)
    @settings(
        max_examples=effort(15, 1_500), deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    @given(
        st.builds(
            mutant, st.sampled_from(parser.seeds), st.randoms(use_true_random=True), st.just(parser.pieces)
        )
    )
    def read(text):
        with suppress(*parser.refuses_with):
            assert_storable(parser.read(text))

    read()


def cpu_seconds(parser, unit, characters):
    sample = min(parser.seeds, key=len)
    text = f"{sample[: len(sample) // 2]} &{unit * (characters // len(unit))} {sample[len(sample) // 2 :]}"
    gc.disable()  # one full collection takes longer than most of these
    try:
        start = time.process_time()
        with suppress(*parser.refuses_with):
            parser.read(text)
        return time.process_time() - start
    finally:
        gc.enable()


@pytest.mark.long_fuzz
@pytest.mark.parametrize("name", PARSERS)
def test_time_grows_in_line_with_length(name):
    def is_in_line(unit):
        short, long = (cpu_seconds(PARSERS[name], unit, CHARACTERS * times) for times in (1, TIMES_AS_LONG))
        return long < 3 * TIMES_AS_LONG * short + NOISE_SECONDS

    assert [unit for unit in REPEATED if not (is_in_line(unit) or is_in_line(unit))] == []
