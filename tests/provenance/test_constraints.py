"""The database refuses forged provenance when Python is bypassed. Every statement here is raw SQL."""

import pytest
from django.db import DatabaseError, connection

from tests.cast import Agency

FIGURE = {
    "value": 1,
    "text": "1",
    "unit": "count",
    "about": "",
    "field": "",
    "formula": "",
    "inputs": [],
    "name": "",
}
WORDS = '{"segments": ["Words."]}'
ENTRY = {"value": 1, "low": 1, "high": 1, "unit": "count", "confidence": 50, "unsourced": False}
ENTRY |= dict.fromkeys(("statement", "basis", "if_wrong", "validate_by"), WORDS)


def insert(table, row):
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO provenance_{table} ({', '.join(row)}) VALUES ({', '.join(['%s'] * len(row))})",
            list(row.values()),
        )


@pytest.fixture(scope="module")
def runs(django_db_setup, django_db_blocker):
    """Two queued runs of one agency and one of another. Only the others have an entry A7."""
    with django_db_blocker.unblock():
        ours, theirs = Agency("Ours"), Agency("Theirs")
        run, sibling, foreign = ours.start(), ours.start("Another brief, with 900 bikes."), theirs.start()
        for agency, other in ((ours, sibling), (theirs, foreign)):
            with agency.owner.tenant():
                insert("assumption", ENTRY | {"run_id": other.id, "ref": "A7", "origin": "grounded"})
        with ours.owner.tenant():
            insert("assumption", ENTRY | {"run_id": run.id, "ref": "A1", "origin": "grounded"})
    return ours, run, sibling, foreign


@pytest.fixture
def write(runs, database):
    agency, run, *_ = runs

    def write(table, **row):
        with agency.owner.tenant():
            insert(table, {"figure": FIGURE, "assumption": ENTRY}[table] | {"run_id": run.id} | row)

    return write


def stated(run, **row):
    span = {"brief_version_id": run.brief_version_id, "span_start": 10, "span_end": 13}
    return {"ref": "B1", "origin": "stated", "text": "900", "value": 900} | span | row


def test_honest_rows_are_accepted(write, runs):
    write("figure", **stated(runs[1], ref="B50"))
    write("figure", ref="A1", origin="grounded", entry="A1")
    write("figure", ref="C50", origin="derived", formula="A1 * B50", inputs=["A1", "B50"])
    with runs[0].owner.tenant(), connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM provenance_figure")
        assert cursor.fetchone() == (3,)


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        ({"ref": "A2", "origin": "grounded"}, "figure_id_fits_origin"),
        ({"ref": "A2", "origin": "grounded", "entry": "A2"}, "figure_entry_key"),
        ({"ref": "A7", "origin": "grounded", "entry": "A7"}, "figure_entry_key"),  # other runs have one
        ({"ref": "S1", "origin": "synthesis", "entry": "A1"}, "figure_entry_key"),
        ({"ref": "S1", "origin": "grounded", "entry": "A1"}, "figure_id_fits_origin"),
        ({"ref": "A9", "origin": "grounded", "entry": "A1"}, "id and value of its entry"),
        ({"ref": "A1.low", "origin": "grounded", "entry": "A1", "value": 2}, "id and value of its entry"),
        ({"ref": "B1", "origin": "stated"}, "stated_figure_has_its_span"),
        ({"ref": "P1", "origin": "planned"}, "planned_figure_has_its_field"),
        ({"ref": "C1", "origin": "derived", "formula": "THOUSAND"}, "derived_figure_has_its_formula"),
        ({"ref": "C1", "origin": "derived", "formula": "A7", "inputs": ["A7"]}, "earlier figures of its run"),
        ({"ref": "C1", "origin": "derived", "formula": "C1", "inputs": ["C1"]}, "earlier figures of its run"),
        (
            {"ref": "A1.1", "origin": "grounded", "entry": "A1", "text": "EUR 73"},
            "digits that its text shows",
        ),
        ({"ref": "X1", "origin": "dangling"}, "dangling_figure_has_its_name"),
        ({"ref": "Z1", "origin": "obvious"}, "figure_id_fits_origin"),
    ],
)
def test_a_figure_needs_what_its_origin_demands(write, row, refusal):
    with pytest.raises(DatabaseError, match=refusal):
        write("figure", **row)


@pytest.mark.parametrize(
    "change", [{"text": "901"}, {"span_start": 11}, {"span_end": None}, {"brief_version_id": None}]
)
def test_a_stated_figure_is_the_text_of_its_span(write, runs, change):
    with pytest.raises(DatabaseError, match="text of its span"):
        write("figure", **stated(runs[1], **change))


def test_a_stated_figure_has_the_value_of_its_text(write, runs):
    with pytest.raises(DatabaseError, match="digits that its text shows"):
        write("figure", **stated(runs[1], value=5))


@pytest.mark.parametrize("formula", ["73", "B60 * 73", "B60 * A7"])
def test_a_formula_holds_its_inputs_and_nothing_else(runs, database, formula):
    agency, run, *_ = runs
    rows = [
        stated(run, ref="B60"),
        {"ref": "C60", "origin": "derived", "formula": formula, "inputs": ["B60"]},
    ]
    with pytest.raises(DatabaseError, match="no number of its own"), agency.owner.tenant():
        [insert("figure", FIGURE | {"run_id": run.id} | row) for row in rows]


def test_a_stated_figure_cannot_borrow_another_brief(write, runs):
    with pytest.raises(DatabaseError, match="text of its span"):
        write("figure", **stated(runs[2], span_start=20, span_end=23))


def test_a_figure_cannot_join_another_tenants_run(write, runs):
    with pytest.raises(DatabaseError, match=r"figure_(run|entry)_key"):
        write("figure", run_id=runs[3].id, ref="A7", origin="grounded", entry="A7")


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        ({"ref": "A2", "origin": "synthesis"}, "entry_id_fits_source"),
        ({"ref": "B2", "origin": "stated"}, "entry_id_fits_source"),
        ({"ref": "D1", "origin": "debated"}, "debated_entry_has_its_turn"),
        ({"ref": "D1", "origin": "debated", "turn": "round.1.skeptic"}, "entry_turn_key"),
        ({"ref": "F1", "origin": "supplied"}, "supplied_entry_has_its_fact"),
        ({"ref": "A2", "origin": "grounded", "supersedes": "A7"}, "entry_supersedes_key"),
        ({"ref": "A2", "origin": "grounded", "low": 2}, "entry_in_range"),
        ({"ref": "A1", "origin": "grounded"}, "entry_once"),
    ],
)
def test_an_entry_needs_what_its_source_demands(write, row, refusal):
    with pytest.raises(DatabaseError, match=refusal):
        write("assumption", **row)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE debates_turn SET confidence = 1",
        "DELETE FROM debates_turn",
        "UPDATE provenance_assumption SET confidence = 100",
        "DELETE FROM provenance_assumption",
        "UPDATE provenance_figure SET text = '1'",
        "UPDATE briefs_briefversion SET text = 'Something else'",
        "UPDATE debates_flag SET severity = 'low'",
        "TRUNCATE provenance_figure",
        "ALTER TABLE provenance_figure DISABLE TRIGGER ALL",
    ],
)
def test_the_record_cannot_be_edited(finished, database, statement):
    refusals = "Cannot update or delete|permission denied|must be owner"
    with pytest.raises(DatabaseError, match=refusals), finished[0].owner.tenant():
        connection.cursor().execute(statement)
