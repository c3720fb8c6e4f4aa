"""What an admin can do with the queue. Each is called inside the actor's tenant."""

from datetime import date
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from briefs.reading import tidy_remark
from briefs.versions import settle_points
from debates.rerunning import rerun
from departments.actions import clear_claim, decide_point
from reviews.models import Item, Judgement, Kind
from reviews.queue.finding import REWORKED
from reviews.queue.indexing import bring_up_to_date
from runs.actions import run_for
from runs.events import emit
from runs.models import Run

STATES = ("waiting", "settled", "all")
OUTCOMES = {"uphold": Judgement.Outcome.UPHELD, "overrule": Judgement.Outcome.OVERRULED}


def queue_for(
    actor: Actor, *, state: str = "", kind: str = "", run: UUID | None = None, client: UUID | None = None
) -> QuerySet[Item]:
    """Newest first. Only what waits, unless `state` says otherwise."""
    actor.require("review")
    for name, value, known in (("state", state, STATES), ("kind", kind, Kind.values)):
        if value and value not in known:
            raise Refused(f"There is no {name} {value!r}. Choose from: {', '.join(known)}.")
    runs = Run.objects.filter(
        **{name: value for name, value in {"pk": run, "client": client}.items() if value}
    )
    bring_up_to_date(runs)
    asked = {"run": run, "run__client": client, "kind": kind}
    items = _items().filter(**{name: value for name, value in asked.items() if value})
    by_state = {"settled": items.exclude(settled=""), "all": items}
    return by_state.get(state, items.filter(settled="")).order_by("-pk")


def item_for(actor: Actor, item_id: int) -> Item:
    """As it stands now, under its run's lock, so that two admins deciding at once take turns."""
    actor.require("review")
    found = _items().filter(pk=item_id)
    if run_id := found.values_list("run", flat=True).first():
        run_for(actor, run_id, lock=True)
        bring_up_to_date(Run.objects.filter(pk=run_id))
    if item := found.first():
        return item
    raise NotFound(f"The queue has no item {item_id}.")


def decide(actor: Actor, item_id: int, *, outcome: str, reason: str) -> None:
    item = item_for(actor, item_id)
    if outcome not in OUTCOMES:
        raise Refused(f"There is no outcome {outcome!r}. Choose from: {', '.join(OUTCOMES)}.")
    if item.kind == Kind.VETO and outcome == "overrule":
        raise Refused("A veto is never overruled. Change the proposal, and run it again.")
    _require_choice(item, outcome)
    if item.kind in (Kind.HELD, Kind.CONDITION):
        decide_point(actor, item.run_id, item.ref, reason=reason, keep=outcome == "overrule")
    else:
        _judge(actor, item, OUTCOMES[outcome], tidy_remark(reason, "The reason"))


def sign_off(
    actor: Actor, item_id: int, *, evidence: str, wording: str, expires_on: date | None = None
) -> None:
    item = item_for(actor, item_id)
    _require_choice(item, "sign")
    cleared = clear_claim(
        actor, item.run_id, item.ref, evidence=evidence, wording=wording, expires_on=expires_on
    )
    _judge(actor, item, Judgement.Outcome.SIGNED, cleared.evidence)


def rework(actor: Actor, item_id: int, *, proposal: str) -> Run:
    """Makes the proposal a new version of the brief, for the same seats to hear. That upholds the veto."""
    item = item_for(actor, item_id)
    _require_choice(item, "rework")
    version = item.run.brief_version
    proposal = " ".join(tidy_remark(proposal, "The proposal").split())
    if proposal in " ".join(version.text.split()):
        raise Refused("The brief already says that. Write what is different this time.")
    settle_points(actor, version.brief_id, {"campaign": proposal})
    run = rerun(actor, item.run_id)
    item.turn = REWORKED
    _judge(
        actor, item, Judgement.Outcome.UPHELD, f"The proposal was changed, and heard again in run {run.id}."
    )
    return run


def _items() -> QuerySet[Item]:
    """A run that is being done again has nothing to decide until it ends."""
    runs = Run.objects.select_related("brief_version__brief", "client")
    # Apart from the items, or every waiting item would be joined to its brief to show a page of them.
    their_runs = Prefetch("run", runs.defer("prompts", "profile", "brief_version__text"))
    return Item.objects.exclude(run__in=Run.objects.filter(concluded=False)).prefetch_related(their_runs)


def _require_choice(item: Item, choice: str) -> None:
    if choice in item.choices:
        return
    if item.settled:
        raise Refused(f"This has already been decided. {item.settled}")
    raise Refused(f"That cannot be done with this item. Choose from: {', '.join(item.choices)}.")


def _judge(actor: Actor, item: Item, outcome: str, reason: str) -> None:
    Judgement.objects.create(
        run_id=item.run_id,
        item=item.key,
        turn=item.turn,
        outcome=outcome,
        reason=reason,
        author_id=actor.user_id,
    )
    record(actor, f"review.{outcome}", item.run, item=item.key)
    emit(item.run_id, "judged", item=item.key, outcome=outcome)
