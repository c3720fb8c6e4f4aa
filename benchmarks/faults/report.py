"""A trial's result, as Markdown."""

from collections import Counter
from collections.abc import Iterable

from benchmarks.faults.checks import waits_for_a_driver
from benchmarks.faults.ledger import WHOLE
from benchmarks.faults.record import Record
from benchmarks.tables import table

MOST_BREACHES_SHOWN = 10  # of each check


def report(record: Record, breaches: dict[str, list[str]]) -> str:
    verdicts = [(name, f"**{len(found)} breaches**" if found else "held") for name, found in breaches.items()]
    lines = [f"- {line}" for found in breaches.values() for line in found[:MOST_BREACHES_SHOWN]]
    return "\n".join(
        [table(("what", "how many"), _counts(record)), table(("check", "result"), verdicts), *lines]
    )


def _counts(record: Record) -> list[tuple[str, str]]:
    stories = record.stories
    calls = [call for story in stories for call in story.calls]
    ends = [event["data"]["status"] for story in stories for event in story.told("status")]
    waits = [end - start for _, start, end in waits_for_a_driver(record)] or [0]
    finished = sum(each.seen.is_finished for each in record.exchanges)
    return [
        ("runs", _tally(story.order.format for story in stories)),
        ("blows", _tally(blow.harm for blow in record.blows)),
        ("the vendor's faults", _tally(each.fault for each in record.exchanges if each.fault)),
        ("requests that the vendor had", f"{len(record.exchanges):,}"),
        ("rows in the ledger", _tally(call["outcome"] for call in calls)),
        ("of which estimates", f"{sum(call['estimated'] for call in calls):,}"),
        (
            "replies sent to a worker that was gone",
            f"{finished - sum(c['outcome'] in WHOLE for c in calls):,}",
        ),
        ("events", f"{sum(len(story.events) for story in stories):,}"),
        (
            "ends that a person carried on from",
            _tally(e for e in ends if e in ("failed", "partial", "waiting")),
        ),
        ("adoptions", f"{sum(len(story.adoptions()) for story in stories):,}"),
        ("longest wait for a driver, outages included", f"{max(waits):.1f} s"),
    ]


def _tally(names: Iterable[str]) -> str:
    counted = Counter(names)
    return f"{counted.total():,}: " + ", ".join(
        f"{name} {times:,}" for name, times in sorted(counted.items())
    )
