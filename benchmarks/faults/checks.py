"""What must hold after a trial. Each check gives a line for each breach."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from benchmarks.faults.ledger import calls_made_again, disagreements, grouped
from benchmarks.faults.plan import HARMS, MISHAPS
from benchmarks.faults.record import Record, Row, Story
from briefs.samples import SAMPLES
from runs.calling import MOST_ATTEMPTS

PICKED_UP_SECONDS = 15
REQUESTS_IN_A_STEP = 2  # the first, and one that says what was wrong with its reply
# These may say the same thing twice. Calls and drafts are counted against the ledger and the vendor.
REPEATABLE = {"status", "sent", "call", "drafts", "counts", "proof", "published", "roster"}
NO_FAULT_OF_THE_VENDORS = ("fault of its own", "driving this run died", "reached its limit")


def harm_left_undone(record: Record) -> Iterator[str]:
    """Without which the other checks would pass for nothing."""
    met = {blow.harm for blow in record.blows} | {each.fault for each in record.exchanges}
    met |= {story.order.format for story in record.stories}
    yield from (f"never tried: {each}" for each in (*HARMS, *MISHAPS, *SAMPLES) if each not in met)
    if not any(story.adoptions() for story in record.stories):
        yield "no run lost its driver"
    if not any(story.told("status", status="waiting") for story in record.stories):
        yield "no run reached its spend limit"


def runs_lost(record: Record) -> Iterator[str]:
    if record.runs_stored != len(record.stories):
        yield f"{len(record.stories)} runs were started, and {record.runs_stored} are stored"
    for story in record.stories:
        statuses = [event["data"] for event in story.told("status")]
        if story.shown.get("status") != "done" or story.leases:
            yield f"{story} is not done: {statuses[-1:]}"
        elif not story.told("published"):
            yield f"{story} has no document"
        for error in (status["error"] for status in statuses):
            if any(words in error for words in NO_FAULT_OF_THE_VENDORS):
                yield f"{story} needed a person: {error}"


def events_amiss(record: Record) -> Iterator[str]:
    said = grouped(record.exchanges, lambda each: (each.mark, each.seen.step))
    for story in record.stories:
        yield from (f"{story}: {fault}" for fault in _log_faults(story))
        for step, text in _drafts(story).items():
            if not any(each.seen.text.startswith(text) for each in said[story.order.mark, step]):
                yield f"{story}: the text streamed for {step} is not what the vendor sent"


def _log_faults(story: Story) -> Iterator[str]:
    if [event["seq"] for event in story.events] != list(range(1, len(story.events) + 1)):
        yield "its log has a gap"
    until_done = story.events[: story.told("status")[-1]["seq"]] if story.events else []
    if list(map(_essence, story.heard)) != list(map(_essence, until_done)):
        yield "its viewer did not hear each event once and in order"
    once = Counter(_essence(event)[1:] for event in story.events if event["kind"] not in REPEATABLE)
    yield from (f"an event `{kind}` is there {times} times" for (kind, _), times in once.items() if times > 1)
    if _steps_of(story.told("turn") + story.told("absent")) != Counter(turn["key"] for turn in story.turns):
        yield "its events `turn` do not match its rows"
    calls, ends = Counter(call["step"] for call in story.calls), _steps_of(story.told("call"))
    if _steps_of(story.told("sent")) != calls:
        yield "its events `sent` do not match its rows"
    # One that is written off is told of again if its old driver lives to say how it ended.
    if not ends - _steps_of(story.told("call", outcome="interrupted")) <= calls <= ends:
        yield "its events `call` do not match its rows"


def _essence(event: Row) -> tuple[int, str, str]:
    return event["seq"], event["kind"], json.dumps(event["data"], sort_keys=True)


def _steps_of(events: list[Row]) -> Counter[str]:
    return Counter(event["data"]["step"] for event in events)


def _drafts(story: Story) -> dict[str, str]:
    """What a viewer had on screen for each step in the end."""
    texts: dict[str, str] = defaultdict(str)
    for event in story.told("drafts"):
        for step, draft in event["data"]["steps"].items():
            texts[step] = ("" if draft["afresh"] else texts[step]) + draft["text"]
    return texts


def bounds_passed(record: Record) -> Iterator[str]:
    for story in record.stories:
        for sitting, limit_usd in enumerate(story.limits_usd, 1):
            spent_usd = sum(call["counted_usd"] for call in story.calls if call["sitting"] <= sitting)
            if spent_usd > limit_usd:
                yield f"{story} spent ${spent_usd:.2f} under a limit of ${limit_usd}"
        for (step, _), calls in _by_step_and_driver(story).items():
            attempts = Counter(call["request_hash"] for call in calls)
            if len(attempts) > REQUESTS_IN_A_STEP or max(attempts.values()) > MOST_ATTEMPTS:
                yield f"{story}: one driver sent {step} {len(calls)} times, in {len(attempts)} wordings"
        granted = Counter(
            event["data"]["target"] for event in story.told("review", kind="reject", granted=True)
        )
        if max([*granted.values(), len(story.told("review", kind="bounce", granted=True))]) > 1:
            yield f"{story}: work was sent back more often than a campaign allows"


def _by_step_and_driver(story: Story) -> dict[tuple[str, int], list[Row]]:
    take_ups = [taken["at"] for _, taken in story.take_ups()]
    return grouped(story.calls, lambda call: (call["step"], sum(at < call["at"] for at in take_ups)))


def waits_for_a_driver(record: Record) -> Iterator[tuple[Story, float, float]]:
    """Each from being queued, or from the last driver's last sign of life, until it was taken up."""
    for story in record.stories:
        for _, taken in story.take_ups():
            earlier = story.events[: taken["seq"] - 1]
            signs = [event["at"] for event in earlier if event["data"].get("outcome") != "interrupted"]
            yield story, signs[-1], taken["at"]


def orphans_left(record: Record) -> Iterator[str]:
    """Nobody can take a run up while PostgreSQL is down, so that time is not counted."""
    for story, start, end in waits_for_a_driver(record):
        seconds = end - start - sum(blow.outage_between(start, end) for blow in record.blows)
        if seconds > PICKED_UP_SECONDS:
            yield f"{story} had no driver for {seconds:.1f} s"


CHECKS: dict[str, Callable[[Record], Iterator[str]]] = {
    "every kind of fault was met": harm_left_undone,
    "no run is lost or stuck": runs_lost,
    "no finished call was made again": calls_made_again,
    "no event is missing or doubled": events_amiss,
    "no bound was passed": bounds_passed,
    "the ledger agrees with the vendor": disagreements,
    f"every orphan was picked up within {PICKED_UP_SECONDS} s": orphans_left,
}


def breaches(record: Record) -> dict[str, list[str]]:
    return {name: list(check(record)) for name, check in CHECKS.items()}
