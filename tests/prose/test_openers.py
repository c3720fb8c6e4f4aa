"""The scanner passes over most words unread, so it must know every token that can start an amount."""

import json
from pathlib import Path

from prose.scanner.amounts import amount_openers, read_amount
from prose.scanner.folding import fold
from prose.scanner.tokens import tokenise

RARE = "minus 4, −5, x3, %40, US$5, ALL 1,200, R95, Rs. 500, د.إ 40, chf 9, a fiver, twice, half a million"


def test_no_amount_starts_at_a_token_that_is_passed_over():
    lines = (
        Path(__file__).with_name("data").joinpath("figures-7.jsonl").read_text(encoding="utf-8").splitlines()
    )
    started = set()
    for text in [RARE, *(json.loads(line)["text"] for line in lines)]:
        token = tokenise(fold(text).text)
        while not token.is_edge:
            if not token.is_digits and read_amount(token, "en"):
                started.add(token.key)
            token = token.next
    assert {"minus", "x", "us", "all", "r", "rs", "د", "a"} <= started <= amount_openers()
