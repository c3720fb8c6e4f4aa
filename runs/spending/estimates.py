"""What a run is likely to take and cost, and who will see its brief."""

import os
from dataclasses import dataclass
from decimal import Decimal
from statistics import median
from typing import Any

from django.db.models.functions import Length
from django.utils.text import get_text_list

from accounts.errors import Refused
from providers.endpoints import simulator_pace
from providers.profiles import Profile
from providers.types import VENDORS, Vendor
from runs.actions import profile_for_new_runs
from runs.costs import dollars
from runs.formats import offered_format
from runs.models import Run, Status
from runs.spending.measurements import Reckoner, Size
from runs.spending.models import Terms

RECENT_RUNS = 20  # enough for a steady median, and soon forgets an old way of working
SEEN_BY: dict[Vendor, str] = {
    "anthropic": "Anthropic",
    "openai": "OpenAI",
    "gemini": "Google",
    "local": "the operator's own server",
}


@dataclass(frozen=True)
class Estimate:
    format: str
    seconds: float
    cost_usd: Decimal | None  # None if a model has no known price
    past_runs: int  # with none, it rests on the simulator's token counts
    simulated: bool
    vendors: list[Vendor]
    limit_usd: Decimal

    @property
    def time(self) -> str:
        """No finer than it can be known, yet fine enough to show what a round adds."""
        step = 30 if self.seconds > 150 else 10 if self.seconds > 30 else 1
        minutes, seconds = divmod(max(1, round(self.seconds / step)) * step, 60)
        return " ".join(f"{count} {unit}" for count, unit in ((minutes, "min"), (seconds, "s")) if count)

    @property
    def headline(self) -> str:
        time = f"about {self.time}"
        if self.cost_usd is None:
            return f"{time}, at a cost that is not known"
        return f"{time} and {dollars(self.cost_usd)}{' of simulated cost' * self.simulated}"

    @property
    def basis(self) -> str:
        if self.past_runs > 1:
            return f"Scaled from your last {self.past_runs} runs of this format with these models."
        if self.past_runs:
            return "Scaled from your one run of this format with these models."
        return "From token counts on the simulator. Real models may use more."

    @property
    def seen_by(self) -> str:
        if not self.vendors:
            return "No vendor will see the brief."
        return f"The brief goes to {get_text_list([SEEN_BY[vendor] for vendor in self.vendors], 'and')}."

    def __str__(self) -> str:
        return f"Estimate: {self.headline} (limit {dollars(self.limit_usd)}). {self.basis} {self.seen_by}"


def estimate_of(format_name: str, profile: Profile | None = None, size: Size | None = None) -> Estimate:
    """For the agency whose tenant this is. Without a `profile`, that of its next run."""
    chosen, profile, size = offered_format(format_name), profile or profile_for_new_runs(), size or Size()
    reckoner, simulated = Reckoner(chosen, profile), profile.built_in_simulator
    if past := _past_runs(chosen.name, profile):
        times, costs = zip(*(_at_size(run, size, reckoner) for run in past), strict=True)
        seconds, cost = median(times), None if None in costs else median(costs)
    elif reckoner.is_measured:
        seconds = reckoner.seconds(size) * (simulator_pace(os.environ) if simulated else 1)
        cost = reckoner.cost_usd(size)
    else:
        raise Refused(f"There is no estimate for {chosen.name} until one such run has finished.")
    called = {model.vendor for model in (*profile.models.values(), *profile.seats.values())}
    vendors = [] if simulated else [vendor for vendor in VENDORS if vendor in called]
    cost_usd = None if cost is None else round(Decimal(cost), 4)
    return Estimate(
        chosen.name, seconds, cost_usd, len(past), simulated, vendors, Terms.in_force().run_limit_usd
    )


def _past_runs(format_name: str, profile: Profile) -> list[Any]:
    alike = Run.objects.filter(
        format=format_name,
        status=Status.DONE,
        simulated=profile.built_in_simulator,
        profile=profile.to_json(),
        loaded_at=None,
    )
    newest = Run.objects.filter(pk__in=alike.order_by("-created_at").values("pk")[:RECENT_RUNS])
    return list(
        newest.with_cost().only("seconds", "options").annotate(characters=Length("brief_version__text"))
    )


def _at_size(run: Any, size: Size, reckoner: Reckoner) -> tuple[float, float | None]:
    """The seconds and dollars that a past run would have taken at this size."""
    seconds, cost = run.seconds, None if run.cost_usd is None else float(run.cost_usd)
    if reckoner.is_measured:
        its_size = Size(run.options, run.characters)
        seconds *= reckoner.seconds(size) / reckoner.seconds(its_size)
        if cost and (then := reckoner.cost_usd(its_size)) and (now := reckoner.cost_usd(size)):
            cost *= now / then
    return seconds, cost
