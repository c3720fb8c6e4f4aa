"""The measurements as Markdown tables. A ratio is the plain pipeline's figure over Obelus's."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_DOWN, Decimal

from benchmarks.pipeline.ledger import Ledger
from benchmarks.tables import table

PLAIN = "plain"
Ledgers = Mapping[tuple[str, str], Ledger]  # by format and setup
Goals = tuple[float | None, float | None]  # times faster, and times cheaper


def spent(ledger: Ledger) -> str:
    return f"{ledger.seconds:,.0f} s, ${ledger.cost_usd:.3f}"


def ratio(plain: float | Decimal, own: float | Decimal, goal: float | None) -> str:
    """Rounded down, so that a near miss never prints as its goal."""
    if not own:
        return "–"
    times = (Decimal(str(plain)) / Decimal(str(own))).quantize(Decimal("0.01"), ROUND_DOWN)
    if goal is None:
        return f"{times}x"
    return f"{times}x ({'meets' if times >= Decimal(str(goal)) else '**misses**'} {goal:g}x)"


def compared(plain: Ledger, own: Ledger, goals: Goals = (None, None)) -> list[str]:
    faster, cheaper = goals
    ratios = ratio(plain.seconds, own.seconds, faster), ratio(plain.cost_usd, own.cost_usd, cheaper)
    return [spent(plain), spent(own), *ratios]


def comparisons(rows: Iterable[Sequence[str]]) -> str:
    return table(("run", "plain pipeline", "Obelus", "faster", "cheaper"), rows)


def tokens(ledgers: Ledgers) -> str:
    columns = (
        "run",
        "setup",
        "time, cost",
        "model time",
        "calls",
        "uncached",
        "cache write",
        "cache read",
        "output",
    )
    rows = []
    for (name, setup), ledger in ledgers.items():
        use = ledger.usage
        counts = (use.input_tokens, use.cache_write_tokens, use.cache_read_tokens, use.output_tokens)
        cells = (f"{number:,}" for number in (len(ledger.calls), *counts))
        model_time = f"{ledger.model_seconds:,.0f} s" if ledger.model_seconds else "–"
        rows.append([name, setup, spent(ledger), model_time, *cells, f"{ledger.cache_share:.0%}"])
    return table((*columns, "Claude's input from cache"), rows)
