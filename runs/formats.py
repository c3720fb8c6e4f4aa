"""The registry of formats. A format is one folder and one call to `register`."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from django.conf import settings

from accounts.errors import Refused
from providers.types import Role
from runs.options import Option
from runs.outcomes import Outdated

if TYPE_CHECKING:
    from providers.simulator import Question
    from runs.context import RunContext
    from runs.models import Run

USUAL_FORMAT = "strategy"  # for a person who names none


@dataclass(frozen=True)
class Part:
    """A smaller document that can be exported in place of a run's whole one."""

    name: str
    title: str
    about: str
    cut: Callable[[Any], Any]  # from an Edition to a Document, or raises Refused to say why there is none
    public: bool = False  # it leaves the agency, so it cites no figure and its renderer sees no run


@dataclass(frozen=True)
class Sections:
    """Who may see and change which sections of a format's document, by their keys."""

    for_clients: Sequence[str] = ()  # may hold wildcards. With none, a run cannot be published
    cautions_for_clients: bool = False  # where they say how far sources can be trusted, and name no model
    sealed: Sequence[str] = ()  # records of what was said or ruled, which nobody may correct
    sealed_results: Sequence[str] = ()  # the same records, by their keys in the run's result


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    answers: str  # the question that it is for, by which a person chooses it
    needs: Sequence[str]  # points of a brief; with none, it takes a topic in any field
    options: Sequence[Option]
    # Returns what is missing from the result, in words: anything makes the run partial.
    function: Callable[["RunContext"], Awaitable[Sequence[str]]]
    # Answers the newest follow-up of a run that has delivered.
    follow_up: Callable[["RunContext"], Awaitable[None]] | None
    # Checks what a person asked for and fills in the defaults, or raises Refused.
    settle_options: Callable[[Mapping[str, Any]], dict[str, Any]]
    prompt_folders: Sequence[Path]
    # What the simulator replies, given the step's key and the prompt.
    simulate: Callable[[str, str], str | None]
    # The format's own tables (turns, flags) for the run's JSON, with prose still as segments.
    records: Callable[["Run"], dict[str, Any]]
    pages: Mapping[str, str]  # a run's further pages: the label of each, by the name of its URL
    # Its document and result, given its register, if what people have since decided changes the stored ones.
    as_of_today: Callable[["Run", Any], tuple[Any, Any] | None] = field(default=lambda *_: None, kw_only=True)
    sections: Sections = field(default=Sections(), kw_only=True)
    parts: Sequence[Part] = field(default=(), kw_only=True)
    offered: bool = field(default=True, kw_only=True)  # among those that a person chooses from
    roles: Mapping[str, Role] = field(default_factory=dict, kw_only=True)  # by seat
    anchor: Role = field(default="synthesiser", kw_only=True)  # it decides, so every profile keeps it strong
    gates: Sequence[str] = field(default=(), kw_only=True)  # seats that it keeps strong too

    def read_prompts(self) -> dict[str, str]:
        """A later folder's prompt replaces an earlier one's of the same name."""
        return {
            path.relative_to(folder).with_suffix("").as_posix(): path.read_text(encoding="utf-8").strip()
            for folder in self.prompt_folders
            for path in folder.rglob("*.txt")
        }


_formats: dict[str, Format] = {}
_unoffered: dict[str, Format] = {}


def register(new: Format) -> None:
    (_formats if new.offered else _unoffered)[new.name] = new


def formats() -> dict[str, Format]:
    for module in settings.OBELUS_FORMATS:  # late, so that commands which run nothing start quickly
        import_module(module)
    return _formats


def _registered() -> dict[str, Format]:
    return formats() | _unoffered


def format_named(name: str) -> Format:
    if name not in _registered():
        raise _no_such_format(name)
    return _registered()[name]


def offered_format(name: str) -> Format:
    if name not in formats():
        raise _no_such_format(name)
    return _formats[name]


def format_of(name: str) -> Format:
    """That of a stored run. If it has since been taken out, the run can be read but goes no further."""
    return _registered().get(name) or _taken_out(name)


def title_of(name: str) -> str:
    return format_of(name).title


def _taken_out(name: str) -> Format:
    def go_no_further(*_: object) -> NoReturn:
        raise Outdated(f"this one has no format {name!r}")

    return Format(
        name,
        title=name,
        answers="",
        needs=(),
        options=(),
        function=go_no_further,
        follow_up=None,
        settle_options=go_no_further,
        prompt_folders=(),
        simulate=go_no_further,
        records=lambda _: {},
        pages={},
    )


def _no_such_format(name: str) -> Refused:
    return Refused(f"There is no format {name!r}. Choose from: {', '.join(formats())}.")


def every_option() -> list[Option]:
    """Each option once, for a door that takes them all. Its help says what it means to each format."""
    first: dict[str, Option] = {}
    meanings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for offered in formats().values():
        for option in offered.options:
            first.setdefault(option.name, option)
            meanings[option.name][option.described].append(offered.name)
    return [
        replace(option, help=" ".join(f"[{', '.join(to)}] {text}" for text, to in meanings[name].items()))
        for name, option in first.items()
    ]


def simulated_answer(question: "Question") -> str | None:
    name, _, step = question.step.partition("/")
    return format_named(name).simulate(step, question.prompt) if name in _registered() else None
