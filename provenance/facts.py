"""What the agency knows about a client. Later runs for that client start from it, as supplied figures."""

from decimal import Decimal
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.text import Truncator

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.models import Client
from briefs.reading import tidy
from prose.numerals import numeral
from prose.references import without_typed_marks
from prose.scanner import scan
from provenance.figures import GLYPHS, Origin
from provenance.models import Assumption, Fact
from provenance.rate_values import read_rate
from provenance.rows import load_sheet
from provenance.values import read_value
from runs.actions import run_for

LONGEST_TEXT = 500
MOST_FACTS = 300  # for one client: several rate cards, and still a small part of a prompt


def facts_for(actor: Actor, client: Client) -> QuerySet[Fact]:
    actor.require("read")
    return facts_in_force(client.id)


def facts_in_force(client_id: UUID) -> QuerySet[Fact]:
    return Fact.objects.filter(client_id=client_id, retired_at=None).select_related("author").order_by("pk")


def fact_text(fact: Fact) -> str:
    return numeral(fact.value, fact.unit, "en")


def finding_text(fact: Fact) -> str:
    """Every figure in it is the agency's own word, so each carries the sign of a supplied one."""
    mark, source = GLYPHS[Origin.SUPPLIED], fact.source
    for quantity in reversed(scan(source)):
        source = source[: quantity.end] + mark + source[quantity.end :]
    by = f"{fact.author.email}, {fact.recorded_at:%Y-%m-%d}"
    return f"{fact.get_kind_display()}: {fact_text(fact)}{mark}. {source} ({by})"


def add_rate(
    actor: Actor, client: Client, statement: str, value: object, source: str, unit: str = ""
) -> Fact:
    """A line of a rate card. Without `unit`, `value` brings its own: "EUR 7.50", "0.8%", "900,000 people"."""
    return _record(actor, client, Fact.Kind.RATE, statement, *read_rate(value, unit), source)


def record_finding(
    actor: Actor,
    run_id: UUID | str,
    ref: str,
    kind: str,
    value: object,
    evidence: str,
    client: Client | None = None,
) -> Fact:
    """An entry turned out right or wrong. `client` is needed only if the run had none."""
    run = run_for(actor, run_id, to="write")
    sheet, ref = load_sheet(run.id), ref.strip().upper()
    if ref not in sheet.entries:
        raise NotFound(f"This run has no entry {ref}.")
    if kind not in (Fact.Kind.CONFIRMED, Fact.Kind.REFUTED):
        raise Refused("An entry is either confirmed or refuted.")
    if run.client and client and client != run.client:
        raise Refused(f"This run was for {run.client}, so what it learnt belongs to them.")
    if not (client := run.client or client):
        raise Refused("This run names no client. Say which client's later runs should start from this.")
    entry = sheet.entries[ref]
    real = entry.value if value in (None, "") else read_value(sheet.figures[ref], value)
    if kind == Fact.Kind.REFUTED and real == entry.value:
        raise Refused(
            f"To refute {ref}, give the real value. It was assumed to be {sheet.figures[ref].text}."
        )
    if kind == Fact.Kind.CONFIRMED and not entry.low <= real <= entry.high:
        raise Refused(f"That is outside the range of {ref}, so it refutes the entry. Record it as refuted.")
    statement = entry.statement.spell(lambda cited: "…" if cited == ref else sheet.figures[cited].text)
    assumption = Assumption.objects.get(run=run, ref=ref)
    statement = Truncator(statement).chars(LONGEST_TEXT)  # the entry keeps it whole
    return _record(actor, client, kind, statement, real, entry.unit, evidence, assumption)


def findings_on(run_id: UUID) -> dict[str, Fact]:
    """The latest word on each of a run's entries, by its id."""
    findings = (
        Fact.objects.filter(assumption__run_id=run_id).select_related("assumption", "author").order_by("pk")
    )
    return {fact.assumption.ref: fact for fact in findings if fact.assumption}


def retire_fact(actor: Actor, fact_id: int, client: Client | None = None) -> Fact:
    """Runs that used it keep it."""
    actor.require("write")
    facts = facts_in_force(client.id) if client else Fact.objects.filter(retired_at=None)
    if not facts.filter(pk=fact_id).update(retired_at=Now()):
        raise NotFound(f"There is no fact {fact_id} in force.")
    fact = Fact.objects.get(pk=fact_id)
    record(actor, "fact.retired", fact, client=fact.client.name, statement=fact.statement)
    return fact


def _record(
    actor: Actor,
    client: Client,
    kind: str,
    statement: str,
    value: Decimal,
    unit: str,
    source: str,
    assumption: Assumption | None = None,
) -> Fact:
    actor.require("write")
    statement, source = _words(statement, "what it measures"), _words(source, "its source or evidence")
    in_force = facts_in_force(client.id)
    in_force.filter(statement__iexact=statement, unit=unit).update(retired_at=Now())  # the newer word stands
    if in_force.count() >= MOST_FACTS:
        raise Refused(f"{client} has {MOST_FACTS} facts in force, which is the limit. Retire some first.")
    fact = Fact.objects.create(
        client=client,
        kind=kind,
        assumption=assumption,
        statement=statement,
        value=value,
        unit=unit,
        source=source,
        author_id=actor.user_id,
    )
    action = "fact.added" if kind == Fact.Kind.RATE else f"fact.{kind}"
    record(actor, action, fact, client=client.name, statement=statement)
    return fact


def _words(text: str, what: str) -> str:
    text = " ".join(without_typed_marks(text).split())
    if not 0 < len(text) <= LONGEST_TEXT:
        raise Refused(f"A fact needs {what}, in at most {LONGEST_TEXT} characters.")
    return tidy(text, what.capitalize())
