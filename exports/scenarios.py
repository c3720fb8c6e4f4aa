"""What-ifs that are kept under a name, and set side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from exports.editions import Edition
from exports.models import LONGEST_SCENARIO_NAME, Scenario
from prose.numerals import json_number
from prose.segments import Cite, Prose


@dataclass(frozen=True)
class Comparison:
    """A column for the original and one for each scenario. Figures carry their marks."""

    columns: list[str]
    rows: list[tuple[str, list[str]]]


def scenarios_of(edition: Edition) -> QuerySet[Scenario]:
    return Scenario.objects.filter(run=edition.run)


def save_scenario(actor: Actor, edition: Edition, name: str, values: Mapping[str, object]) -> Edition:
    actor.require("write")
    name = " ".join(name.split())
    if not (0 < len(name) <= LONGEST_SCENARIO_NAME and name.isprintable()):
        raise Refused(f"A scenario needs a name of at most {LONGEST_SCENARIO_NAME} characters.")
    changed = edition.what_if(values, name)
    if not changed.changes:
        raise Refused("A scenario needs at least one changed value.")
    stored = {ref: f"{value:f}" for ref, value in changed.changes.items()}
    scenario, _ = Scenario.objects.get_or_create(
        run=edition.run, name=name, defaults={"values": stored, "author_id": actor.user_id}
    )
    if scenario.values != stored:
        raise Refused(f"This run already has a different scenario called {name!r}. Choose another name.")
    record(actor, "scenario.saved", scenario)
    return changed


def open_scenario(edition: Edition, name: str) -> Edition:
    return edition.what_if(_values_of(edition, [name])[name], name)


def _values_of(edition: Edition, names: Sequence[str]) -> dict[str, dict[str, str]]:
    """Of the named scenarios, or of all."""
    saved = dict(scenarios_of(edition).values_list("name", "values"))
    for name in names:
        if name not in saved:
            raise NotFound(f"This run has no scenario {name!r}. It has: {', '.join(saved) or 'none'}.")
    return {name: saved[name] for name in names or saved}


def try_values(
    actor: Actor,
    edition: Edition,
    values: Mapping[str, object],
    *,
    start_from: str | None = None,
    save_as: str | None = None,
) -> Edition:
    """A what-if, perhaps on top of a saved scenario, and perhaps saved as one."""
    if start_from is not None:
        saved = open_scenario(edition, start_from)
        if not values and save_as is None:
            return saved
        values = {**saved.changes, **edition.what_if(values).changes}
    return edition.what_if(values) if save_as is None else save_scenario(actor, edition, save_as, values)


def delete_scenario(actor: Actor, edition: Edition, name: str) -> None:
    actor.require("write")
    open_scenario(edition, name)
    for scenario in scenarios_of(edition).filter(name=name):
        record(actor, "scenario.deleted", scenario)
        scenario.delete()


def compare(original: Edition, names: Sequence[str] = ()) -> Comparison:
    """The named scenarios, or all: what each changed, the headline figures, and checks that differ."""
    document = original.delivered
    checked = (side for check in document.checks() for side in (check.left, check.right))
    shown = [cite.figure for cite in (*checked, *(headline.value for headline in document.headlines))]
    needed = original.sheet.with_sums_for(shown)  # each break-even is a search, and none is shown here
    lean = replace(original, original=needed, sheet=needed)
    scenarios = [lean.what_if(values, name) for name, values in _values_of(original, names).items()]
    editions, sheet = [original, *scenarios], original.sheet
    levers = document.lever_names()
    changed = dict.fromkeys(ref for scenario in scenarios for ref in scenario.changes)

    def label(ref: str) -> Prose:
        entry = sheet.entries.get(ref)
        return Prose.of(ref, " ", entry.statement) if entry else Prose.of(levers.get(ref, ref).capitalize())

    figures = [(label(ref), Cite(figure=ref)) for ref in changed] + [
        (h.label, h.value) for h in document.headlines
    ]
    rows = [(sheet.spell(name), [e.sheet.marked(cite.figure) for e in editions]) for name, cite in figures]
    for check in document.checks():
        outcomes = [document.words[check.outcome(e.sheet)] for e in editions]
        if len(set(outcomes)) > 1:
            rows.append((sheet.spell(check.says), outcomes))
    return Comparison([document.words["original"], *(scenario.scenario for scenario in scenarios)], rows)


def scenarios_json(original: Edition, names: Sequence[str] = ()) -> dict[str, Any]:
    """The same object from the command line and the API."""
    saved = {scenario.name: scenario for scenario in scenarios_of(original).select_related("author")}
    names = list(dict.fromkeys(names or saved))
    comparison = compare(original, names)
    return {
        "results": [
            {
                "name": name,
                "values": {ref: json_number(Decimal(value)) for ref, value in saved[name].values.items()},
                "author": saved[name].author.email,
                "created_at": saved[name].created_at.isoformat(),
            }
            for name in names
        ],
        "next": None,
        "comparison": {
            "columns": comparison.columns,
            "rows": [{"label": label, "cells": cells} for label, cells in comparison.rows],
        },
    }
