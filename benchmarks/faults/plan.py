"""All that a seed decides: the runs, what the vendor does to each, and the order and timing of the blows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, product, repeat
from random import Random
from string import ascii_lowercase
from typing import Literal, TypeVar, get_args

from briefs.samples import SAMPLES
from providers.simulator import FaultKind

T = TypeVar("T")
Door = Literal["web", "api"]
Harm = Literal[
    "kill an idle worker",
    "kill a busy worker",
    "kill the web server",
    "freeze a worker",
    "restart PostgreSQL",
    "kill PostgreSQL",
]
HARMS: tuple[Harm, ...] = get_args(Harm)
MISHAPS: tuple[FaultKind, ...] = (
    "rate_limit", "overloaded", "error", "cut", "silence", "truncate", "refuse", "nonsense",
)  # fmt: skip
EARLY_CALLS = 12  # every format makes at least so many, so a mishap planned for one of them happens
LATEST_CALL = 45  # about as many as the longest format makes
HOPELESS_EVERY = 7  # one run in so many has a step at which the vendor fails until it is given up


@dataclass(frozen=True)
class Order:
    """One run."""

    mark: str  # ends its brief, so that the vendor can tell whose call it has
    format: str
    door: Door  # by which it is started, watched and resumed
    mishaps: dict[int, FaultKind]  # by the number of the call
    hopeless_call: int | None


@dataclass(frozen=True)
class Wave:
    """Runs that are started together, and the harm that is done once they average so many calls."""

    orders: Sequence[Order]
    harm: Harm
    after_calls: int


def plan(seed: int, runs: int, rounds: int) -> list[Wave]:
    """Each round has every harm once."""
    random = Random(seed)
    orders = list(islice(_orders(random), runs))
    # The idle worker comes first in its round: for that blow, all earlier runs must have ended.
    harms = [harm for _ in range(rounds) for harm in (HARMS[0], *random.sample(HARMS[1:], len(HARMS) - 1))]
    shares = [orders[number :: len(harms)] for number in range(len(harms))]
    return [
        Wave(share, harm, random.randrange(1, EARLY_CALLS)) for share, harm in zip(shares, harms, strict=True)
    ]


def _orders(random: Random) -> Iterator[Order]:
    marks = map("".join, product(ascii_lowercase, repeat=3))
    formats, mishaps = _dealt(random, [*SAMPLES]), _dealt(random, MISHAPS)
    doors: Iterator[Door] = _dealt(random, get_args(Door))
    for number in count():
        first, second, hopeless = random.sample(range(EARLY_CALLS), 3)
        late = {random.randrange(EARLY_CALLS, LATEST_CALL): random.choice(MISHAPS)}
        planned = {first: next(mishaps), second: next(mishaps), **late}
        is_hopeless = number % HOPELESS_EVERY == 0
        yield Order(next(marks), next(formats), next(doors), planned, hopeless if is_hopeless else None)


def _dealt(random: Random, cards: Sequence[T]) -> Iterator[T]:
    """Every card before any comes again."""
    return (card for pack in repeat(cards) for card in random.sample(pack, len(pack)))
