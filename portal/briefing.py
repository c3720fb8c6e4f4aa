"""A client's briefs, and the questions about them. Nothing that a client does starts or resumes a run."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.inbox.telling import tell_client, tell_staff
from briefs.fields import QUESTIONS, budget_in
from briefs.models import Brief, BriefVersion
from briefs.reading import tidy_remark
from briefs.uploads.actions import add_brief_from
from briefs.versions import settle_points
from portal.models import Question
from portal.publishing import NO_CLIENT, staff_path
from runs.actions import run_for
from runs.models import Run, Status


def own_briefs(actor: Actor) -> QuerySet[Brief]:
    """Those that the client sent, or was asked about. Any other is the agency's draft."""
    actor.require("portal")
    asked_about = Question.objects.values("run__brief_version__brief")
    return Brief.objects.filter(Q(from_client=True) | Q(pk__in=asked_about)).order_by("-created_at")


def own_brief(actor: Actor, brief_id: UUID) -> Brief:
    if brief := own_briefs(actor).filter(pk=brief_id).first():
        return brief
    raise NotFound("There is no such brief.")


def send_brief(actor: Actor, text: str, files: Sequence[tuple[str, bytes]], title: str = "") -> Brief:
    actor.require("portal")
    if not (files or text.strip()):
        raise Refused("Choose a file, or write the brief in the box.")
    brief = add_brief_from(actor, text, files, title=title)
    _tell_staff(actor, brief, "sent a brief", f"/briefs/{brief.id}/")
    return brief


def answer_points(actor: Actor, brief_id: UUID, answers: Mapping[str, str]) -> None:
    brief = own_brief(actor, brief_id)
    if not brief.from_client:
        raise NotFound("There is no such brief.")
    if not (given := {point: answer for point, answer in answers.items() if answer.strip()}):
        raise Refused("Answer at least one of the questions.")
    settle_points(actor, brief.id, given)
    _tell_staff(actor, brief, "added to a brief", f"/briefs/{brief.id}/")


def open_points(brief: Brief) -> list[str]:
    settled = brief.latest.settled
    return [point for point in QUESTIONS if point not in settled] if brief.from_client else []


def own_answers(actor: Actor, versions: list[BriefVersion]) -> list[tuple[str, str]]:
    """A later version may hold what staff wrote, so only the reader's and the sender's additions count."""
    answers: dict[str, str] = {}
    for before, version in pairwise(versions):
        if version.author_id in (actor.user_id, versions[0].author_id):
            answers |= {p: v for p, v in version.settlements.items() if before.settlements.get(p) != v}
    return [(QUESTIONS[point], value) for point, value in answers.items()]


def questions() -> QuerySet[Question]:
    rows = Question.objects.select_related("run", "answered_by")
    return rows.defer("run__prompts", "run__profile", "run__options").order_by("pk")


def asks_about_its_brief(run: Run) -> bool:
    return run.status == Status.WAITING and not (run.limit_reached or run.invites)


def pass_on_question(actor: Actor, run_id: UUID | str, question: str = "") -> Question:
    """In the run's own words, unless `question` gives others."""
    run = run_for(actor, run_id, to="control", lock=True)
    if run.client_id is None:
        raise Refused(NO_CLIENT)
    if not asks_about_its_brief(run):
        raise Refused("This run is not waiting for an answer about its brief.")
    if Question.objects.filter(run=run, sitting=run.sitting).exists():
        raise Refused("This question has already been passed on.")
    passed = Question.objects.create(
        run=run,
        sitting=run.sitting,
        client_id=run.client_id,
        author_id=actor.user_id,
        text=tidy_remark(question, "The question") if question.strip() else run.question,
    )
    record(actor, "run.question_passed_on", run)
    subject = f"{run.organisation.name} has a question for you. {run.title}"
    tell_client(run.organisation_id, run.client_id, subject, f"/portal/briefs/{run.brief_version.brief_id}/")
    return passed


def question_for(actor: Actor, question_id: int) -> Question:
    actor.require("portal")
    if question := questions().filter(pk=question_id).first():
        return question
    raise NotFound("There is no such question.")


def answer_question(actor: Actor, question_id: int, answer: str) -> None:
    """The run goes on waiting, until staff give it this answer or another."""
    question = question_for(actor, question_id)
    run, answer = question.run, tidy_remark(answer, "The answer")
    if not question.is_awaited:
        raise Refused("The agency no longer needs an answer to this.")
    if run.asks_for == ["budget"]:
        budget_in(answer)  # or the run would refuse it, when the client is no longer there to mend it
    unanswered = Question.objects.filter(pk=question.pk, answer="")
    if not unanswered.update(answer=answer, answered_by_id=actor.user_id):
        raise Refused("This question has already been answered.")
    record(actor, "run.question_answered_by_client", run)
    _tell_staff(actor, run.brief_version.brief, "answered your question", staff_path(run.id))


def _tell_staff(actor: Actor, brief: Brief, did: str, path: str) -> None:
    tell_staff(actor, "control", f"{brief.client} {did}. {brief.title}", path, brief.client_id)
