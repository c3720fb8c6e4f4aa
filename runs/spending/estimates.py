"""What a run is likely to take and cost, and who will see its brief."""

import json
import os
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from accounts.errors import Refused
from providers.endpoints import simulator_pace
from providers.prices import cost_usd
from providers.profiles import Profile
from providers.types import VENDORS, Usage, Vendor
from runs.actions import profile_for_new_runs
from runs.costs import dollars
from runs.formats import offered_format
from runs.models import Run, Status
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
    def headline(self) -> str:
        minutes = round(self.seconds / 60)
        time = f"about {minutes} min" if minutes else "under a minute"
        if self.cost_usd is None:
            return f"{time}, at a cost that is not known"
        return f"{time} and {dollars(self.cost_usd)}{' of simulated cost' * self.simulated}"

    @property
    def basis(self) -> str:
        if self.past_runs > 1:
            return f"The median of your last {self.past_runs} runs of this format with these models."
        if self.past_runs:
            return "From your one run of this format with these models."
        return "From token counts on the simulator, with the usual options. Real models may use more."

    @property
    def seen_by(self) -> str:
        if not self.vendors:
            return "No vendor will see the brief."
        *others, last = (SEEN_BY[vendor] for vendor in self.vendors)
        return f"The brief goes to {', '.join(others)}{' and ' * bool(others)}{last}."

    def __str__(self) -> str:
        return f"Estimate: {self.headline} (limit {dollars(self.limit_usd)}). {self.basis} {self.seen_by}"


def estimate_of(format_name: str, profile: Profile | None = None) -> Estimate:
    """For the agency whose tenant this is. Without a `profile`, that of its next run."""
    name, profile = offered_format(format_name).name, profile or profile_for_new_runs()
    simulated = profile.built_in_simulator
    alike = Run.objects.filter(
        format=name, status=Status.DONE, simulated=simulated, profile=profile.to_json()
    )
    past = list(alike.with_cost().only("seconds").order_by("-created_at")[:RECENT_RUNS])
    if past:
        seconds, costs = median(run.seconds for run in past), _all_known([run.cost_usd for run in past])
        cost = median(costs) if costs else None
    elif name not in _measured():
        raise Refused(f"There is no estimate for {name} until one such run has finished.")
    else:
        measured = _measured()[name]
        seconds = measured["seconds"] * (simulator_pace(os.environ) if simulated else 1)
        by_role = measured["tokens"].items()
        costs = _all_known([cost_usd(profile.models[role], Usage(**tokens)) for role, tokens in by_role])
        cost = sum(costs, Decimal(0)) if costs else None
    called = {model.vendor for model in (*profile.models.values(), *profile.seats.values())}
    vendors = [] if simulated else [vendor for vendor in VENDORS if vendor in called]
    return Estimate(name, seconds, cost, len(past), simulated, vendors, Terms.in_force().run_limit_usd)


def _all_known(costs: list[Decimal | None]) -> list[Decimal]:
    known = [cost for cost in costs if cost is not None]
    return known if len(known) == len(costs) else []


@cache
def _measured() -> Any:
    """Written by benchmarks/estimates.py."""
    return json.loads(Path(__file__).with_name("measured.json").read_text(encoding="utf-8"))
