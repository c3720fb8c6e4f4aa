"""What a person can do with briefs. Each is called inside the actor's tenant."""

import json
import re
import textwrap
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db.models import Case, OuterRef, QuerySet, Subquery, When
from django.db.models.lookups import IsNull

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.models import Client
from briefs.fields import CLARIFIED, QUESTIONS
from briefs.models import LONGEST_TITLE, Brief, BriefVersion
from briefs.reading import LONGEST_BRIEF, tidy, tidy_remark
from briefs.storing import Words, amend_for, prose_from, store_version
from runs.actions import carry_on, create_run, run_for, run_started_with, take_up_invitation
from runs.formats import offered_format
from runs.models import Run, Status

TITLE_FROM_TEXT = 80
MAIL_HEADING = re.compile(r"^(?:(?:subject|betreff|objet|asunto|re|fwd?):\s*)+", re.IGNORECASE)


def require_may_write_briefs(actor: Actor) -> None:
    """A client's user may too, and the policy confines them to that client's."""
    actor.require("portal" if actor.client_id else "write")


def briefs_for(actor: Actor) -> QuerySet[Brief]:
    actor.require("read")
    return Brief.objects.prefetch_related("versions").order_by("-created_at")


def listed_briefs(actor: Actor) -> QuerySet[Brief]:
    """Without their text. One `awaits_run` if a client sent it and nobody has run it."""
    runs = Run.objects.listed().filter(brief_version__brief=OuterRef("pk"))
    briefs = briefs_for(actor).prefetch_related(None).prefetch_related("client")
    # Looked up for a client's briefs alone. With EXISTS, PostgreSQL would first read every run.
    has_no_run = IsNull(Subquery(runs.values("pk")[:1]), True)
    return briefs.annotate(awaits_run=Case(When(from_client=True, then=has_no_run), default=False))


def brief_for(actor: Actor, brief_id: UUID | str) -> Brief:
    try:
        return briefs_for(actor).get(pk=UUID(str(brief_id)))
    except (Brief.DoesNotExist, ValueError):
        raise NotFound(f"There is no brief {brief_id}.") from None


def brief_to_change(actor: Actor, brief_id: UUID | str, based_on: int | None = None) -> Brief:
    """Locked, so that two changes at once both count. A client's user finds only that client's."""
    actor.require("portal" if actor.client_id else "read")
    try:
        brief = Brief.objects.select_for_update(no_key=True).get(pk=UUID(str(brief_id)))
    except (Brief.DoesNotExist, ValueError):
        raise NotFound(f"There is no brief {brief_id}.") from None
    require_may_write_briefs(actor)
    if based_on not in (None, newest := brief.latest.number):
        raise Refused(f"The brief is now at version {newest}, not {based_on}. Read that one, and try again.")
    return brief


def add_brief(
    actor: Actor,
    text: str,
    *,
    title: str = "",
    client: Client | None = None,
    settled: Mapping[str, str] | None = None,
) -> Brief:
    """`text` may be empty if points are settled. A client's user adds to their own client alone."""
    require_may_write_briefs(actor)
    actor.require_own(client)
    settled = settled or {}
    text = prose_from(text, settled)
    if title.strip():
        title = " ".join(tidy(title, "The title").split())
    else:
        title = _title_from(text or _summary_of(settled))
    if len(title) > LONGEST_TITLE:
        raise Refused(f"A title has at most {LONGEST_TITLE} characters.")
    client_id = actor.client_id or (client.pk if client else None)
    brief = Brief.objects.create(title=title, client_id=client_id, from_client=bool(actor.client_id))
    store_version(actor.user_id, brief, text, settled)
    record(actor, "brief.added", brief)
    return brief


def start_run(
    actor: Actor,
    brief_id: UUID | str,
    format_name: str,
    options: Mapping[str, Any] | None = None,
    *,
    idempotency_key: str = "",
    complete: Callable[[dict[str, Any]], dict[str, Any]] = dict,
) -> Run:
    """`complete` adds what the agency has saved. That can change, so a replay is judged by what was asked."""
    brief, asked = brief_for(actor, brief_id), dict(options or {})
    actor.require("control")
    if idempotency_key and (earlier := run_started_with(actor, idempotency_key)):
        started = (earlier.brief_version.brief_id, earlier.format, earlier.options.get("request"))
        if started != (brief.id, format_name, _digest(asked)):
            raise Refused("This Idempotency-Key has already started a different run.")
        return earlier
    run = create_run(
        actor,
        offered_format(format_name).name,
        complete(asked),
        brief_version_id=brief.latest.id,
        client_id=brief.client_id,
        idempotency_key=idempotency_key,
    )
    if idempotency_key:
        run.options["request"] = _digest(asked)
        run.save(update_fields=["options"])
    return run


def _digest(asked: Mapping[str, Any]) -> str:
    return sha256(json.dumps(asked, sort_keys=True, default=str).encode()).hexdigest()


def answer_run(actor: Actor, run_id: UUID | str, answer: str) -> Run:
    """An answer about the brief joins it as a new version, so that its figures count as stated."""
    run = run_for(actor, run_id, to="control", lock=True)
    if run.status != Status.WAITING:
        raise Refused(f"This run is {run.status}, and has no question to answer.")
    if run.limit_reached:
        raise Refused(f"This run has no question to answer. {run.question}")
    if run.invites:  # which may be declined
        take_up_invitation(actor, run, answer.strip() and tidy_remark(answer, "The answer"))
        return run
    answer = tidy_remark(answer, "The answer", LONGEST_BRIEF)
    amend_for(run, actor.user_id, partial(_with_answer, run.asks_for, answer))
    carry_on(actor, run, "run.answered")
    return run


def _with_answer(asks_for: list[str], answer: str, version: BriefVersion) -> Words:
    if len(asks_for) == 1 and asks_for[0] in QUESTIONS:
        return version.prose, version.settlements | {asks_for[0]: answer}
    # Only a model can tell which words answer which question.
    return tidy(f"{version.prose}\n{CLARIFIED}{answer}"), version.settlements


def _summary_of(settled: Mapping[str, str]) -> str:
    named = [settled[point] for point in ("product", "market") if point in settled]
    return " ".join(tidy(", ".join(named or settled.values())).split())


def _title_from(text: str) -> str:
    """Its opening words, from past any greeting."""
    lines = text.splitlines()
    opening = next((line for line in lines if len(line.split()) > 3), lines[0])
    opening = MAIL_HEADING.sub("", opening) or opening
    title = textwrap.shorten(opening, TITLE_FROM_TEXT, placeholder="…")
    return f"{opening[: TITLE_FROM_TEXT - 1]}…" if title == "…" else title
