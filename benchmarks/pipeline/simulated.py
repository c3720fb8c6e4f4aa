"""Both sides on the simulator at a vendor's pace, saying what a model once said."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal

from accounts.agencies import local_owner
from benchmarks.pipeline import obelus, plain, tables
from benchmarks.pipeline.ledger import Ledger
from benchmarks.pipeline.meter import Purse, Stopped
from benchmarks.pipeline.plain_campaign import with_one_reject
from benchmarks.pipeline.stopwatch import Stopwatch, covered_seconds
from benchmarks.pipeline.tables import PLAIN, Ledgers
from benchmarks.pipeline.warm import WRITER_VARIABLE
from providers.simulator import Simulator

# The models for which the plain pipeline's figures were reported, so that no gain comes from a price cut.
REFERENCE_MODELS = {
    "OBELUS_MODELS": "builder=anthropic:claude-sonnet-4-6,synthesiser=anthropic:claude-opus-4-8,"
    "adversary=openai:gpt-4o,utility=anthropic:claude-haiku-4-5"
}
REFERENCE, OPUS_WRITES, ECONOMY = "reference", "Opus writes all", "economy"
SETUPS = {
    REFERENCE: (REFERENCE_MODELS, ()),
    OPUS_WRITES: (REFERENCE_MODELS | {WRITER_VARIABLE: "synthesiser"}, ()),
    ECONOMY: ({}, ("--profile", "economy")),
}
GOALS = {"strategy": (3, 2), "evaluate": (2, 1.5), "ideate": (2, 1.5), "campaign": (3, 1.2)}
ECONOMY_GOALS = (None, 4)
REPORTED = {"strategy": (409, 1.56), "evaluate": (108, 0.42), "ideate": (129, 0.45), "campaign": (1113, 1.36)}
RUNS_AT_ONCE = 3  # of Obelus's: all end well before the plain campaign, and none waits for a core


def measure(names: Sequence[str]) -> None:
    local_owner()  # made once, before the runs race to
    pending: dict[tuple[str, str], Future[Ledger]] = {}
    with ThreadPoolExecutor(len(plain.COMPARED)) as baselines, ThreadPoolExecutor(RUNS_AT_ONCE) as runs:
        for name in reversed(plain.COMPARED):  # the longest first
            if name in names:  # an instant run gives the document whose length must be matched
                pending[name, PLAIN] = baselines.submit(_plain, obelus.play(name, 0, {}))
        for setup in SETUPS:
            for name in names:
                if setup != OPUS_WRITES or name in set(plain.COMPARED) - {"campaign"}:
                    pending[name, setup] = runs.submit(_own, name, setup)
    failures = {key: error for key, future in pending.items() if (error := future.exception())}
    finished = sorted((key for key in pending if key not in failures), key=lambda key: names.index(key[0]))
    ledgers = {key: pending[key].result() for key in finished}
    print("Model time and cost are simulated.\n", *_report(ledgers), sep="\n")
    if failures:
        raise Stopped("\n".join(f"{name}, {setup}: {error}" for (name, setup), error in failures.items()))


def _own(name: str, setup: str) -> Ledger:
    ledger = obelus.play(name, 1, *SETUPS[setup]).ledger
    print(
        f"{name}, {setup}: {tables.spent(ledger)}, model time {ledger.model_seconds:.0f} s", file=sys.stderr
    )
    return ledger


def _plain(made: obelus.Made) -> Ledger:
    stages = plain.stages_like(made)
    replies = {f"plain/{order.step}": order.like for stage in stages for order in stage}
    watch = Stopwatch(lambda question: replies[question.step])
    with Simulator(watch, 1, keep_requests=False) as simulator:
        _, ledger = plain.run(made, stages, simulator.env | REFERENCE_MODELS, Purse(Decimal("Infinity")))
    return replace(ledger, model_seconds=covered_seconds(watch.spans))


def _report(ledgers: Ledgers) -> Iterator[str]:
    baselines = {name: ledger for (name, setup), ledger in ledgers.items() if setup == PLAIN}
    yield tables.comparisons(_rows(ledgers))
    yield tables.table(
        ("plain pipeline", "here", "reported on real vendors", "time", "cost"),
        (_against_reported(name, ledger) for name, ledger in baselines.items()),
    )
    yield tables.tokens(ledgers)
    if strategy := ledgers.get(("strategy", REFERENCE)):
        writers = (
            f"{c.step} ({c.usage.cache_write_tokens:,})" for c in strategy.calls if c.usage.cache_write_tokens
        )
        yield f"Of a strategy's {len(strategy.calls)} calls, these wrote to the cache: {', '.join(writers)}."


def _rows(ledgers: Ledgers) -> Iterator[list[str]]:
    for setup in SETUPS:
        for name in plain.COMPARED:
            if not (own := ledgers.get((name, setup))) or (name, PLAIN) not in ledgers:
                continue
            label, baseline = name if setup == REFERENCE else f"{name}, {setup}", ledgers[name, PLAIN]
            goals = ECONOMY_GOALS if setup == ECONOMY else GOALS[name]
            yield [label, *tables.compared(baseline, own, goals)]
            if name == "campaign":
                yield [
                    f"{label}, cut to one reject",
                    *tables.compared(*with_one_reject(baseline, own), goals),
                ]


def _against_reported(name: str, ledger: Ledger) -> list[str]:
    seconds, usd = REPORTED[name]
    gaps = ledger.seconds / seconds - 1, float(ledger.cost_usd) / usd - 1
    return [name, tables.spent(ledger), f"{seconds:,} s, ${usd}", *(f"{gap:+.0%}" for gap in gaps)]
