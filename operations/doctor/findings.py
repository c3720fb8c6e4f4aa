from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"  # Obelus works, but not as well as it should, or not for long
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    text: str  # what is so and, unless all is well, what to do


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def warn(text: str) -> Finding:
    return Finding(Verdict.WARN, text)


def fail(text: str) -> Finding:
    return Finding(Verdict.FAIL, text)
