"""What every debate format has in common, and the one call that registers it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from accounts.errors import Refused
from briefs import intake
from debates import panel, rows
from debates.follow_ups import Reader, answer_follow_up, as_written
from debates.seating import Seating
from exports import wording
from provenance import desk
from runs.context import RunContext
from runs.formats import Format, Sections, format_named, formats, register
from runs.models import Run
from runs.options import Option, settle_all

PAUSE = Option(
    "pause",
    "Wait between rounds",
    "The panel stops after each round, so that you can put a question or a fact.",
    "switch",
)
SEATING_OPTIONS = ("roster", "models", "own_seats")


@dataclass(frozen=True)
class Debate(Format):
    seating: Seating


def register_debate(
    name: str,
    title: str,
    recipe: Callable[[RunContext], Awaitable[Sequence[str]]],
    *,
    answers: str,
    folder: Path,
    seating: Seating,
    sections: Sections,
    needs: Sequence[str] = (),
    options: Sequence[Option] = (),
    check: Callable[[dict[str, Any]], dict[str, Any]] = dict,
    records: Callable[[Run], dict[str, Any]] = lambda _: {},
    pages: Mapping[str, str] | None = None,
    read_follow_up: Reader = as_written,
) -> None:
    """`folder` holds `prompts/` and a `simulated` module. `check` may refuse or complete the options."""
    options = (*options, PAUSE)

    def settle_options(asked: Mapping[str, Any]) -> dict[str, Any]:
        own = {key: value for key, value in asked.items() if key not in SEATING_OPTIONS}
        seated = seating.settle(asked.get("roster"), asked.get("models") or {}, asked.get("own_seats", ()))
        return check(settle_all(title, options, own) | seated)

    register(
        Debate(
            name=name,
            title=title,
            function=recipe,
            follow_up=partial(answer_follow_up, read_follow_up),
            settle_options=settle_options,
            prompt_folders=(intake.PROMPTS, desk.PROMPTS, wording.PROMPTS, panel.PROMPTS, folder / "prompts"),
            simulate=partial(_simulate, f"{recipe.__module__.rpartition('.')[0]}.simulated"),
            records=lambda run: rows.records(run) | records(run),
            pages=pages or {},
            answers=answers,
            needs=needs,
            options=options,
            seating=seating,
            sections=sections,
            roles=seating.roles,
            anchor=seating.roles[seating.spokesperson],
        )
    )


def debates() -> dict[str, Debate]:
    return {name: found for name, found in formats().items() if isinstance(found, Debate)}


def debate_named(name: str) -> Debate:
    if not isinstance(found := format_named(name), Debate):
        raise Refused(f"The {found.title} format has no seats. Choose from: {', '.join(debates())}.")
    return found


def _simulate(module: str, step: str, prompt: str) -> str | None:
    from debates.simulated.replies import reply_to  # a real run never loads the simulator

    return reply_to(step, prompt, import_module(module).reply_to)
