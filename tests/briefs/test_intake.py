"""Nothing is invented: what the brief leaves out or leaves in doubt, a person is asked."""

import json

import pytest

from tests.cast import BRIEF, QUICK_OPTIONS

TWO_BUDGETS = (
    "We sell aircon plans in Singapore and want 5,000 sold.\nOps: spend S$300,000.\nSales: spend S$480,000."
)


def finding(quote, reading=None):
    return {"quote": quote, "reading": quote if reading is None else reading}


def model_finds(simulator, **findings):
    reply = {
        "language": "en",
        "currency": "EUR",
        "market": finding("Porto"),
        "product": finding("rental e-bikes"),
        "audience": finding(""),
        "objective": finding("12,000 subscribers"),
        "campaign": finding(""),
        "budgets": [{"quote": "EUR 350k", "amount": "EUR 350k"}],
    }
    simulator.rewrite("intake", lambda _: json.dumps(reply | findings))


def aircon(simulator, *amounts):
    model_finds(
        simulator,
        currency="SGD",
        market=finding("Singapore"),
        product=finding("aircon plans"),
        objective=finding("5,000 sold"),
        budgets=[{"quote": f"spend {amount}", "amount": amount} for amount in amounts],
    )


@pytest.fixture
def debate(obelus):
    return lambda text, *more, status=0: obelus(
        "debate", "--text", text, *QUICK_OPTIONS, *more, "--json", status=status
    )


def test_two_budgets_are_both_shown_and_the_answer_counts_as_stated(debate, obelus, simulator):
    aircon(simulator, "S$300,000", "S$480,000")
    asked = debate(TWO_BUDGETS, status=3)
    assert (asked.json["status"], simulator.steps_called) == ("waiting", ["intake"])
    assert 'S$300,000 ("spend S$300,000") and S$480,000 ("spend S$480,000")' in asked.err
    assert f"obelus answer {asked.json['id']}" in asked.err
    assert obelus("resume", asked.json["id"], status=3).out == ""

    assert "names no amount" in obelus("answer", asked.json["id"], "the larger", status=2).err
    run = obelus("answer", asked.json["id"], "Call it S$350k all in", "--json").json

    plan = run["result"]["media_plan"]
    assert (plan["budget"], plan["currency"]) == (350_000, "SGD")
    assert ("S$350k", "stated") in [(figure["text"], figure["origin"]) for figure in run["figures"]]
    assert simulator.steps_called.count("intake") == 1
    assert "no question to answer" in obelus("answer", run["id"], "S$1", status=2).err


def test_an_option_settles_the_doubt_before_it_is_raised(debate, simulator):
    aircon(simulator, "S$300,000", "S$480,000")
    run = debate(TWO_BUDGETS, "--budget", "$185,000", "--market", "Jurong").json
    plan = run["result"]["media_plan"]
    assert (plan["budget"], plan["currency"]) == (185_000, "SGD")
    assert run["result"]["working_brief"]["market"]["quote"] == "Jurong"


@pytest.mark.parametrize(
    ("field", "invention"),
    [
        ("market", {"market": finding("Lisbon")}),
        ("objective", {"objective": finding("20,000 subscribers")}),
        ("budget", {"budgets": [{"quote": "EUR 500k", "amount": "EUR 500k"}]}),
        ("budget", {"budgets": [{"quote": "EUR 350k", "amount": "EUR 500k"}]}),
        ("budget", {"budgets": [{"quote": "900 rental", "amount": "EUR 900"}]}),
    ],
)
def test_what_the_model_invents_counts_as_missing(debate, simulator, field, invention):
    model_finds(simulator, **invention)
    assert debate(BRIEF, status=3).json["question"].startswith(f"The brief gives no {field}.")
    assert simulator.steps_called == ["intake", "intake"]


def test_a_reading_cannot_change_a_figure_of_its_quote(debate, simulator):
    model_finds(
        simulator,
        objective=finding("12,000  SUBSCRIBERS", "Win 21,000 subscribers"),
        product=finding("900 rental e-bikes", "A fleet of 900 e-bikes"),
    )
    brief = debate(BRIEF).json["result"]["working_brief"]
    assert (brief["objective"]["reading"], brief["product"]["reading"]) == (
        "12,000 subscribers",
        "A fleet of 900 e-bikes",
    )


def test_a_range_is_not_a_budget(debate, simulator):
    model_finds(simulator, budgets=[{"quote": "EUR 300–350k", "amount": "EUR 300–350k"}])
    assert "EUR 300–350k" in debate(BRIEF.replace("350k", "300–350k"), status=3).json["question"]


def test_one_answer_can_fill_several_gaps(debate, obelus):
    asked = debate("We rent out e-bikes in Porto.", status=3).json
    assert "no budget" in asked["question"]
    assert "no objective" in asked["question"]
    run = obelus("answer", asked["id"], "Budget: EUR 90,000\nObjective: 2,000 subscribers", "--json").json
    assert run["result"]["media_plan"]["budget"] == 90_000


@pytest.mark.parametrize(
    ("budget", "cause"),
    [
        ("185000", "names no currency"),
        ("plenty", "names no amount"),
        ("£0", "above zero"),
        ("EUR 99999999999999999999", "plausible"),
        ("£5–6k", "not one plausible"),
    ],
)
def test_a_budget_that_cannot_be_used_is_refused_at_once(debate, budget, cause):
    assert cause in debate(BRIEF, "--budget", budget, status=2).err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "is a picture"),
        (b"EUR 12, " * 3_001, "more than 3,000 figures"),
        (b"%PDF-1.7\n", "is damaged"),
        (b"word " * 50_000, "limit is 200,000"),
    ],
)
def test_a_file_that_is_no_brief_gets_a_clear_error(obelus, tmp_path, content, cause):
    (tmp_path / "brief.txt").write_bytes(content)
    output = obelus("debate", tmp_path / "brief.txt", status=2)
    assert cause in output.err


def test_the_brief_must_be_given_once_and_exist(obelus, tmp_path):
    assert "Give the brief once" in obelus("debate", status=2).err
    assert "No such file" in obelus("debate", tmp_path / "absent.txt", status=2).err


def test_a_resume_cannot_change_what_intake_found(debate, obelus, simulator):
    replies = iter([{"audience": finding("not in the brief")}, None])

    def first_a_fault_then_nonsense(reply):
        return json.dumps(json.loads(reply) | change) if (change := next(replies)) else "Sorry."

    simulator.rewrite("intake", first_a_fault_then_nonsense)
    simulator.fail("section.roadmap", "refuse")
    run = debate(BRIEF, status=1).json
    simulator.reset()
    obelus("resume", run["id"])
    assert simulator.steps_called == ["section.roadmap"]


def test_a_share_is_read_in_the_notation_of_the_briefs_language(debate, simulator):
    model_finds(simulator, language="de", objective=finding("12,000 subscribers"))
    simulator.rewrite("section.situation", lambda reply: f"{reply}\n\nDer Zins ist {{B4}}.")
    figures = {figure["id"]: figure["value"] for figure in debate(f"{BRIEF} Zins: 2,125 %.").json["figures"]}
    assert (figures["B3"], figures["B4"]) == (12_000, 2.125)
