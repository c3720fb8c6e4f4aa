"""The checks on what was bought."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations
from typing import TypeVar

from benchmarks.faults.record import Record, Row, Story
from benchmarks.faults.vendor import Exchange
from providers.simulator.faults import ERRORS

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)

WHOLE = ("answered", "rejected")
TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")


def grouped(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def calls_made_again(record: Record) -> Iterator[str]:
    for story in record.stories:
        for same in grouped(story.calls, lambda call: call["request_hash"]).values():
            for first, again in combinations(same, 2):
                if first["outcome"] in WHOLE and not _may_ask_again(story, first, again):
                    yield f"{story}: {again['step']} was sent again, though it had been answered"
    # Or in other words, which the ledger would take for another call.
    sittings = {story.order.mark: len(story.limits_usd) for story in record.stories}
    answered = (each for each in record.exchanges if each.mark and each.seen.is_finished)
    prompts = {(each.mark, each.seen.step, each.prompt_hash) for each in answered if not each.is_correction}
    for (mark, step), times in Counter((mark, step) for mark, step, _ in prompts).items():
        if times > sittings[mark]:
            yield f"{mark}: {step} was answered for {times} different prompts"


def _may_ask_again(story: Story, first: Row, again: Row) -> bool:
    """A person resumed after a useless reply; or the reply was still with a driver that had lost the run."""
    if first["outcome"] == "rejected" and again["sitting"] > first["sitting"]:
        return True
    stored = story.told("call", step=first["step"], outcome="answered", seconds=first["seconds"])
    was_adopted = any(first["at"] < adoption["at"] < again["at"] for adoption in story.adoptions())
    return was_adopted and any(event["at"] > again["at"] for event in stored)


def disagreements(record: Record) -> Iterator[str]:
    """Rows and requests are paired off by run, step and model; or across runs, where a prompt names none."""
    nameless = {each.seen.step for each in record.exchanges if not each.mark}

    def key(mark: str, step: str, model: str) -> str:
        return f"{'' if step in nameless else mark} {step} on {model}".strip()

    seen = grouped(record.exchanges, lambda each: key(each.mark, each.seen.step, each.seen.model))
    rows = defaultdict(list)
    for story in record.stories:
        yield from (f"{story}: {fault}" for fault in _faults_of_its_own(story))
        for call in story.calls:
            rows[key(story.order.mark, call["step"], call["model"])].append(call)
    for name in sorted({*seen, *rows}):
        yield from (f"{name}: {fault}" for fault in _unpaired(rows[name], seen[name]))


def _unpaired(rows: list[Row], exchanges: list[Exchange]) -> Iterator[str]:
    """An estimate may be left over, since a row is written before its request is sent."""
    left = list(exchanges)
    for row in (row for row in rows if row["outcome"] in WHOLE):
        if same := next((each for each in left if _is_reply_of(row, each)), None):
            left.remove(same)
        else:
            yield "the ledger has a reply, or a count of tokens, that the vendor never sent"
    others = [row for row in rows if row["outcome"] not in WHOLE]
    billed = sum(each.fault not in ERRORS for each in left)
    if len(left) > len(others):
        yield f"the vendor had {len(exchanges)} requests, and the ledger has {len(rows)}"
    elif billed > sum(row["estimated"] and row["cost_usd"] > 0 for row in others):
        yield "a call that was cut off is not shown as an estimate"


def _is_reply_of(row: Row, exchange: Exchange) -> bool:
    seen = exchange.seen
    is_counted = not row["estimated"] and all(row[kind] == getattr(seen.usage, kind) for kind in TOKENS)
    return seen.is_finished and is_counted and row["reply"] == seen.text


def _faults_of_its_own(story: Story) -> Iterator[str]:
    outcomes = {call["outcome"] for call in story.calls}
    if "sent" in outcomes:
        yield "a call is still shown as in flight"
    if "interrupted" in outcomes and not story.adoptions():
        yield "a call is shown as interrupted, though the run never lost its driver"
    total = sum(call["cost_usd"] for call in story.calls)
    if total != sum(tally["cost_usd"] for tally in story.tallies):
        yield "its share of the agency's usage is not the sum of its calls"
