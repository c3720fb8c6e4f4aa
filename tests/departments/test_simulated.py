"""The simulator's campaign: a newcomer's first run, and the base that other tests bend."""

import json
import re
from collections import Counter

import pytest

from config import ROOT
from departments.models import Review
from departments.package import Today
from departments.records import package_of
from departments.work import as_text, plain
from provenance.rows import load_sheet
from runs.formats import format_named
from runs.prompts import quoted
from tests.cast import Agency, drive

MATTRESS = (ROOT / "samples/mattress-launch.txt").read_text(encoding="utf-8")
PAYROLL = (ROOT / "samples/payroll-software-email.txt").read_text(encoding="utf-8")
GENERIC = "Made for the way you live."
SUBSTITUTE = "Come and judge the Evenfold mattress for yourself."


class Campaign:
    """A run driven to its end, once it is known to have needed no repair and to have sourced every figure."""

    def __init__(self, agency, run):
        drive(run)
        with agency.planner.tenant():
            run.refresh_from_db()
            assert run.status == "done", run.error
            self.package, self.sheet = package_of(run), load_sheet(run.id)
            steps = Counter(run.calls.values_list("step", flat=True))
            reviews = list(Review.objects.filter(run=run))
        assert [step for step, calls in steps.items() if calls > 1 or step.startswith("repair.")] == []
        assert [entry for entry in self.sheet.entries.values() if entry.unsourced] == []
        assert [figure for figure in self.sheet.figures.values() if figure.origin == "dangling"] == []
        self.findings = [(f["by"], f["target"], f["quote"]) for review in reviews for f in review.findings]
        self.today = Today(self.package)

    def spell(self, prose):
        return prose.spell(lambda ref: self.sheet.figures[ref].text)

    def work(self, agent):
        return self.today.copy().of(self.package.works[agent])

    def body(self, agent):
        return self.spell(as_text(self.work(agent).body))


@pytest.fixture(scope="module")
def mattress(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        agency = Agency("Mattress")
        return Campaign(agency, agency.start(MATTRESS, mode="campaign"))


def reply_to(step, brief=MATTRESS, **blocks):
    settled = "market: Leeds\nproduct: a mattress\nbudget: {B1|GBP 420,000}"
    blocks = {"brief": brief, "settled": settled, "stated_figures": "{B1|GBP 420,000} the budget", **blocks}
    shown = "\n\n".join(quoted(tag, text) for tag, text in blocks.items())
    return format_named("campaign").simulate(step, f"{shown}\n\nToday is 2027-01-04. The currency is GBP.")


def patches(work, quote, **blocks):
    findings = f"Reviewer, on Copy: “{quote}” It cannot stand, any more than “Keep me.” could."
    reply = json.loads(
        reply_to("creative.copy.2.revision.take1", your_work=work, findings=findings, **blocks)
    )
    assert not reply["start_again"]
    return {patch["passage"]: patch["text"] for patch in reply["patches"]}


def test_the_usual_run_has_one_rejection_and_is_then_approved(mattress):
    assert mattress.findings == [("critic", "copy", GENERIC)]
    assert mattress.today.standing == "approved"
    assert mattress.work("copy").version == 2
    assert GENERIC not in mattress.body("copy") + mattress.body("design_brief")


def test_the_clerk_holds_the_boast_and_the_price_and_keeps_secrets_in(mattress):
    registers = mattress.package.registers
    claims = [mattress.spell(claim.text) for claim in registers.claims]
    assert claims[0] == "It is the longest-lasting in Europe"
    assert "The price is GBP 890" in claims
    assert "longest-lasting" in registers.banned_for("K1")
    internal = {mattress.sheet.figures[ref].text for ref in registers.internal}
    assert internal == {"GBP 420,000", "4,000", "46%", "130", "GBP 740"}


def test_the_substitute_reaches_a_line_the_copy_deck_and_the_press_kit(mattress):
    assert any("[K1]" in line.text for line in mattress.package.works["copy"].lines)
    assert SUBSTITUTE in mattress.body("copy")
    assert SUBSTITUTE in mattress.body("drafter")


def test_each_body_is_about_as_long_as_its_prompt_asks(mattress):
    asked = Counter()
    for prompt in (ROOT / "departments/prompts/agents").glob("*/body_*.txt"):
        asked[prompt.parent.name] += int(re.search(r"in ([\d,]+) to", prompt.read_text())[1].replace(",", ""))
    assert len(asked) == 10
    for agent, fewest in asked.items():
        assert 0.95 * fewest <= len(mattress.body(agent).split()) <= 1.35 * fewest, agent


def test_no_paragraph_is_repeated_and_no_blank_left_unfilled(mattress):
    drafted = [plain(prose) for work in mattress.package.works.values() for prose, _ in work.passages()]
    paragraphs = Counter(text for text in drafted if len(text.split()) > 12)
    assert [text for text, times in paragraphs.items() if times > 1] == []
    assert [text for text in drafted if re.search(r"[{}$]", text)] == []


def test_an_outstanding_licence_becomes_a_condition(agency):
    brief = f"{PAYROLL}\nOur licence from the regulator has not come yet."
    campaign = Campaign(agency, agency.start(brief, mode="campaign"))
    assert campaign.findings == [("critic", "copy", GENERIC)]
    assert campaign.today.standing == "conditional"
    assert "licence" in campaign.spell(campaign.package.points[0].reason)


def test_a_strategy_keeps_its_channels():
    decision = "Line: TikTok: films\nLine: Cinema: a trailer"
    head = json.loads(reply_to("marketing.media.1.head", decision=decision))
    assert [channel["channel"] for channel in head["channels"]] == ["TikTok", "Cinema"]


@pytest.mark.parametrize(
    ("passage", "quote", "left"),
    [
        (
            "(public): Keep me. A lab is reviewing this. And me.",
            "A lab is reviewing this.",
            "Keep me. And me.",
        ),
        ("(public): Keep me. It is “the best” bed.", "It is “the best” bed.", "Keep me."),
        ("(public): Wrong here.\nWrong again. Keep me.", "Wrong here. Wrong again.", "Keep me."),
        ("(public): Keep me. [K1]", "Try it yourself.", "Keep me."),
        ("(directions): Keep me. [L99]", "[L99]", "Keep me."),
        ("(directions): Small print: tested.", "Small print: tested.", ""),
        ("(internal): All {B2|900} will sell. Spend {B1|GBP 9}.", "All 900 will", "Spend {B1|GBP 9}."),
    ],
)
def test_a_revision_takes_out_the_quoted_sentence_and_no_other(passage, quote, left):
    register = "[K1] stated, superlative, held: best\n  Never say: best\n  Say instead: Try it yourself."
    assert patches(f"1 (public): Keep me.\n2 {passage}", quote, claims_register=register) == {2: left}


def test_a_revision_rewrites_a_line_and_deletes_its_copies():
    boast = "Slept on for 9,000 nights."
    patched = patches(f"1 (public L1): {boast}\n2 (public): Headline:\n3 (public): {boast}", boast)
    assert patched == {1: "Leeds has questions about the mattress. We have a pen.", 3: ""}


def test_a_revision_leaves_work_alone_when_the_fault_is_a_colleagues():
    assert patches("1 (public L1): Keep me.\n2 (public): [L1]", GENERIC) == {}


def test_layouts_call_only_for_lines_that_exist():
    head = json.loads(reply_to("comms.design_brief.1.head", copy="[L1] (headline; launch) Hello."))
    assert re.findall(r"\[\w+\]", " ".join(piece["carries"] for piece in head["pieces"])) == ["[L1]"]


def test_copy_leaves_out_wording_that_this_brief_bars():
    register = "[K1] stated, superlative, held: x\n  Never say: patient pen\n  Say instead: (no substitute)"
    assert "patient pen" in reply_to("creative.copy.1.body.1")
    assert "patient pen" not in reply_to("creative.copy.1.body.1", claims_register=register)
