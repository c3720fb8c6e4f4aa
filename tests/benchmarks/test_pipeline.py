from decimal import Decimal

import pytest

from benchmarks.pipeline.blind import Pair, anonymous, stands
from benchmarks.pipeline.ledger import Ledger, Paid
from benchmarks.pipeline.meter import Purse, Stopped, metered
from benchmarks.pipeline.orders import Order, carry_out
from benchmarks.pipeline.plain_campaign import past_the_first_reject, turns_taken, with_one_reject
from benchmarks.pipeline.stopwatch import covered_seconds
from benchmarks.pipeline.tables import ratio
from providers.simulator import Simulator
from providers.types import Usage

REPLY = "word " * 800


def paid(step, vendor="anthropic", usage=None, reply="", at=0):
    return Paid(step, vendor, usage or Usage(), Decimal(1), at, 10, reply)


def run_plain(simulator, purse, stages):
    return metered(simulator.env, purse, lambda meter: carry_out(stages, "A brief.", "2027-01-04", meter))


def order(step, reads=None):
    return Order(step, "builder", "Write.", REPLY, step, reads)


def test_a_near_miss_does_not_round_up_to_its_goal():
    assert ratio(299.9, 100, 3) == "2.99x (**misses** 3x)"
    assert ratio(Decimal("1.2"), Decimal(1), 1.2) == "1.20x (meets 1.2x)"


def test_calls_that_overlap_are_timed_once():
    assert covered_seconds([(10, 12), (0, 5), (1, 3), (4, 7)]) == 9


def test_the_cache_share_is_of_all_that_went_to_anthropic():
    calls = [paid("a", usage=Usage(10, 80, 10, 500)), paid("b", "openai", Usage(900))]
    assert Ledger(1, calls).cache_share == 0.8


def test_the_plain_side_redoes_only_what_obelus_changed():
    patched = '{"start_again": false, "patches": [{"passage": 1, "text": "New."}]}'
    calls = [
        paid("marketing.clerk.1.head"),
        paid("creative.copy.1.head"),
        paid("creative.copy.1.head"),
        paid("creative.copy.1.body.1"),
        paid("creative.copy.2.revision", reply=patched),
        paid("creative.art.2.revision", reply='{"start_again": false, "patches": []}'),
    ]
    assert [key for key, _ in turns_taken(calls)] == ["copy", "copy"]


def test_with_no_reject_the_plain_side_does_each_piece_once_in_the_organisations_order():
    calls = [paid(f"creative.{key}.1.head") for key in ("concept", "art", "copy", "critic")]
    keys = [key for key, _ in turns_taken(calls)]
    assert keys == ["concept", "copy", "art", "critic"]
    assert past_the_first_reject([f"{key}.1" for key in keys]) == []


def test_one_reject_is_one_piece_and_its_second_reading():
    steps = ["media.1", "skeptic.1", "media.2", "skeptic.2", "copy.1", "critic.1", "copy.2", "critic.2"]
    sent = {
        "marketing.media.1.head": 0,
        "marketing.skeptic.1.head": 10,
        "marketing.media.2.revision": 20,
        "marketing.audience.2.revision": 24,  # most of it beside the piece that stays
        "marketing.skeptic.2.head": 34,
        "creative.copy.2.revision": 44,
    }
    least, own = with_one_reject(
        Ledger(80, [paid(step, at=10 * place) for place, step in enumerate(steps)]),
        Ledger(55, [paid(step, at=at) for step, at in sent.items()]),
    )
    assert (own.seconds, own.cost_usd) == (41, 4)
    assert (least.seconds, least.cost_usd, least.calls[-1].step) == (60, 6, "critic.1")


def test_the_plain_side_reads_earlier_stages_and_uses_no_cache():
    with Simulator(lambda _: REPLY, 0) as simulator:
        stages = [[order("first"), order("second")], [order("third", reads=["second"])]]
        _, ledger = run_plain(simulator, purse := Purse(Decimal(1)), stages)
    shown = {r.step: ("<first>" in r.prompt, "<second>" in r.prompt) for r in simulator.requests}
    assert shown == {"first": (False, False), "second": (False, False), "third": (False, True)}
    assert ledger.usage.prompt_tokens == ledger.usage.input_tokens
    assert (ledger.usage.output_tokens, purse.taken_usd) == (3_000, ledger.cost_usd)


@pytest.mark.parametrize("at_once", [1, 20])
def test_the_limit_stops_a_call_before_it_is_sent(at_once):
    stages = [[order(f"call_{stage}_{n}") for n in range(at_once)] for stage in range(20)]
    with Simulator(lambda _: REPLY, 0) as simulator, pytest.raises(Stopped, match=r"limit of \$0.10"):
        run_plain(simulator, purse := Purse(Decimal("0.10")), stages)
    assert 0 < len(simulator.requests) < 10  # each costs over a cent
    assert Decimal("0.01") * len(simulator.requests) < purse.taken_usd <= purse.limit_usd


def test_a_finding_counts_only_if_it_quotes_two_sections():
    written = "## 1. Plan\n\nLaunch in **May** with EUR 9†A1. Spend it all.\n\n## Roadmap\n\nLaunch in June."
    text = anonymous([written, "## Register\n\nA1"], ["Plan", "Roadmap"])
    assert "A1" not in text
    seconds = {"Launch in June": True, "Spend it all": False, "Launch in July": False, "": False}
    assert {s: stands(Pair(first="Launch in May", second=s, why=""), text) for s in seconds} == seconds
