"""What an admin can do with keys, models and limits. Each is called inside the actor's tenant."""

import re
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.sealing import seal
from prose.numerals import CENT
from providers.prices import cost_usd
from providers.profiles import ProfileError
from providers.traits import traits_of
from providers.types import ROLES, Model, Role, Usage, Vendor
from runs.actions import carry_on, run_for
from runs.models import Limit, Run, Status
from runs.spending.access import agency_profile
from runs.spending.limits import allowances, lock_spending
from runs.spending.models import Terms, VendorKey

# The vendors that take an agency's key, with the family that each serves. A local server is the operator's.
FAMILIES: dict[Vendor, str] = {"anthropic": "Claude", "openai": "GPT", "gemini": "Gemini"}
KEY = re.compile(r"[!-~]{16,500}")  # the vendors' have 39 to about 170; four are shown, so no fewer than 16
MODEL_NAME = re.compile(r"[!-~]{1,100}")
HIGHEST_LIMIT_USD = Decimal(1_000_000)  # past this it is a slip of the finger


def keys_for(actor: Actor) -> QuerySet[VendorKey]:
    actor.require("manage")
    return VendorKey.objects.order_by("vendor")


def check_vendor(actor: Actor, vendor: str) -> None:
    actor.require("manage")
    if vendor not in FAMILIES:
        raise NotFound(f"There is no such vendor. Choose from: {', '.join(FAMILIES)}.")


def save_key(actor: Actor, vendor: str, key: str) -> VendorKey:
    check_vendor(actor, vendor)
    if not KEY.fullmatch(key := key.strip()):
        raise Refused("That is not a key: one has 16 to 500 plain characters, and no spaces. Copy it again.")
    sealed = seal(key, actor.organisation_id, vendor)
    row, _ = VendorKey.objects.update_or_create(
        vendor=vendor, defaults={"sealed": sealed, "ends_with": key[-4:], "saved_at": timezone.now()}
    )
    record(actor, "vendor_key.saved", row, vendor=vendor)
    return row


def remove_key(actor: Actor, vendor: str) -> None:
    check_vendor(actor, vendor)
    if (row := VendorKey.objects.filter(vendor=vendor).first()) is None:
        raise NotFound(f"This agency has no key for {vendor}.")
    record(actor, "vendor_key.removed", row, vendor=vendor)
    row.delete()


def terms_for(actor: Actor) -> Terms:
    actor.require("read")
    return Terms.in_force()


def choose_models(actor: Actor, models_by_role: Mapping[Role, str]) -> Terms:
    """The whole profile: a role that is blank or left out goes back to the usual model."""
    actor.require("manage")
    chosen = {role: str(_model(text)) for role in ROLES if (text := models_by_role.get(role, "").strip())}
    if chosen:
        try:
            agency_profile(chosen, {})
        except ProfileError as error:
            raise Refused(str(error)) from None
    terms = _locked_terms()
    terms.models_by_role = chosen
    terms.save()
    record(actor, "models.chosen", terms, **chosen)
    return terms


def set_limits(actor: Actor, *, run_usd: object = None, month_usd: object = None) -> list[Run]:
    """None leaves a limit as it is. Returns the runs that were waiting at a limit which has now risen."""
    actor.require("manage")
    lock_spending(actor.organisation_id)
    terms = _locked_terms()
    before = {Limit.RUN: terms.run_limit_usd, Limit.MONTH: terms.month_limit_usd}
    if run_usd is not None:
        terms.run_limit_usd = _amount(run_usd)
    if month_usd is not None:
        terms.month_limit_usd = _amount(month_usd)
    terms.save()
    after = {Limit.RUN: terms.run_limit_usd, Limit.MONTH: terms.month_limit_usd}
    record(actor, "limits.set", terms, **{f"{limit}_usd": str(usd) for limit, usd in after.items()})
    risen = [limit for limit in Limit if after[limit] > before[limit]]
    waiting = waiting_runs(actor).filter(asks_for__has_any_keys=risen).select_for_update(no_key=True)
    freed = list(waiting) if risen else []
    for run in freed:
        carry_on(actor, run, "run.resumed")
    return freed


def raise_run_limit(actor: Actor, run_id: UUID | str, limit_usd: object) -> Run:
    """For this run alone, in any state: a finished one may need room for a follow-up."""
    run = run_for(actor, run_id, to="manage", lock=True)
    amount, present = _amount(limit_usd), allowances(run)[Limit.RUN].limit_usd
    if amount <= present:
        raise Refused(f"This run's limit is ${present:,.2f} already. Give a higher one.")
    run.limit_usd = amount
    run.save(update_fields=["limit_usd"])
    record(actor, "run.limit_raised", run, limit_usd=str(amount))
    if run.limit_reached == Limit.RUN:
        carry_on(actor, run, "run.resumed")
    return run


def waiting_runs(actor: Actor) -> QuerySet[Run]:
    """Those that wait at a limit, oldest first."""
    actor.require("read")
    runs = Run.objects.filter(status=Status.WAITING, asks_for__has_any_keys=Limit.values)
    return runs.defer("prompts").order_by("created_at")


def _locked_terms() -> Terms:
    return Terms.objects.select_for_update().get_or_create()[0]


def _amount(given: object) -> Decimal:
    try:
        amount = Decimal(str(given).strip().removeprefix("$"))
        if 0 <= amount <= HIGHEST_LIMIT_USD and amount == amount.quantize(CENT):
            return abs(amount).quantize(CENT)
    except InvalidOperation:
        pass
    raise Refused(f"A limit is dollars and cents, from 0 to {HIGHEST_LIMIT_USD}, such as 25 or 12.50.")


def _model(text: str) -> Model:
    try:
        model = Model.parse(text)
    except ValueError as error:
        raise Refused(str(error)) from None
    if not MODEL_NAME.fullmatch(model.name):
        raise Refused("A model's name has at most 100 plain characters, and no spaces.")
    if model.vendor != "local" and cost_usd(model, Usage()) is None:
        # A name in a known family may be a model that is newer than the price list.
        is_plausible = traits_of(model.name).listed and model.family == FAMILIES[model.vendor]
        if not is_plausible:
            raise Refused(f"No model called {model.name} is known at {model.vendor}. Check the spelling.")
    return model
