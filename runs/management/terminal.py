"""A run's events, live on standard error. Text from people and models is never taken as markup."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import cycle
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from departments.management.terminal import campaign_lines
from prose.references import as_shown, without_typed_marks
from runs.costs import dollars
from runs.events import LoggedEvent

COLOURS = (
    "bright_blue",
    "bright_magenta",
    "bright_green",
    "bright_red",
    "bright_yellow",
    "bright_cyan",
    "orange3",
    "medium_purple1",
    "dark_sea_green",
    "hot_pink3",
    "steel_blue",
    "tan",
)
SEVERITY_COLOURS = {"high": "red", "medium": "yellow", "low": "green"}
READING_WIDTH = 110


class Terminal:
    def __init__(self, doing: str = "Starting", *, shows_turns: bool = True) -> None:
        self.console = Console(stderr=True, highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, READING_WIDTH)
        self._phase: dict[str, Any] = {"name": doing, "number": 1, "of": 1}
        self._heading, self._shows_turns = doing, shows_turns
        self._cost, self._simulated = dollars(Decimal(0)), False
        self._drafts: dict[str, str] = {}
        self._speakers: dict[str, dict[str, Any]] = {}
        self._colours: dict[str, str] = {}
        self._next_colour = cycle(COLOURS)
        self._spinner = Spinner("dots")

    @contextmanager
    def live(self) -> Iterator[None]:
        if not self.console.is_terminal:
            yield
            return
        with Live(console=self.console, get_renderable=self._footer, transient=True, redirect_stdout=False):
            yield

    def ask(self, question: str, hint: str) -> str | None:
        """None if the person leaves."""
        self.console.print(without_typed_marks(question), soft_wrap=True)
        self.console.print(hint, style="dim")
        try:
            return self.console.input("> ").strip()
        except (EOFError, KeyboardInterrupt):
            self.console.print()
            return None

    def show(self, event: LoggedEvent) -> None:  # noqa: C901  # one case for each kind of event
        data = event["data"]
        if data.get("simulated") and not self._simulated:
            self._simulated = True
            self.console.print(
                "This run is simulated: no model is called, and its costs are not real.", style="yellow"
            )
        match event["kind"]:
            case "phase":
                self._phase, self._heading, self._drafts = data, data["name"], {}
                title = f"{data['name']} ({data['number']} of {data['of']}, {self._cost} so far)"
                self.console.rule(Text(title, "bold"), align="left", style="dim")
            case "call":
                self._cost = dollars(data["run_cost_usd"])
                if data["outcome"] == "failed":
                    self.console.print(
                        f"{data['step']}: {without_typed_marks(data['error'])}", style="yellow"
                    )
            case "drafts":
                drafts = dict(self._drafts)  # the footer is drawn on another thread
                for step, draft in data["steps"].items():
                    self._speakers[step] = draft["speaker"]
                    drafts[step] = ("" if draft["afresh"] else drafts.get(step, "")) + draft["text"]
                self._drafts = drafts
            case "working_brief":
                for part in data["parts"]:
                    self.console.print(Text(part["title"], "bold"))
                    self.console.print(Padding(Text("\n".join(part["points"])), (0, 0, 1, 2), expand=False))
            case "turn" if self._shows_turns:
                self._turn(data)
            case "absent":
                self._speech(data, "is absent", Text(without_typed_marks(data["reason"]), "yellow"))
            case "flag":
                severity = (data["severity"].capitalize(), f"bold {SEVERITY_COLOURS[data['severity']]}")
                self.console.print(Text.assemble(severity, (f"  missed by {data['missed_by']}", "dim")))
                self.console.print(Padding(Text(data["text"]), (0, 0, 1, 2), expand=False))
            case kind:
                for line in campaign_lines(kind, data):
                    self.console.print(line)

    def _turn(self, data: dict[str, Any]) -> None:
        parts = [
            Text(data[part], style) for part, style in (("position", "bold"), ("reasoning", "")) if data[part]
        ]
        if data["challenge"]:
            parts.append(Text.assemble(("Challenge: ", self._colour(data["seat"])), data["challenge"]))
        parts += (
            Text.assemble((f"{n['label']}: ", "dim"), f"{n['text']} {without_typed_marks(n['url'])}".strip())
            for n in data["notes"]
        )
        about = {"confidence": data["confidence"], "challenges": data["challenged"]}
        self._speech(data, ", ".join(f"{word} {it}" for word, it in about.items() if it is not None), *parts)

    def _speech(self, data: dict[str, Any], note: str, *parts: Text) -> None:
        self._drafts = {step: text for step, text in self._drafts.items() if step != data["step"]}
        if data["stage"] != self._heading:  # a phase may have several stages
            self._heading = data["stage"]
            self.console.print(Padding(Text(self._heading, "underline"), (0, 0, 1, 0), expand=False))
        self.console.print(
            Text.assemble((data["name"], f"bold {self._colour(data['seat'])}"), (f"  {note}", "dim"))
        )
        self.console.print(Padding(Group(*parts), (0, 0, 1, 2), expand=False))

    def _colour(self, seat: str) -> str:
        return self._colours.get(seat) or self._colours.setdefault(seat, next(self._next_colour))

    def _footer(self) -> RenderableType:
        speakers = Table.grid(padding=(0, 2))
        for step, draft in self._drafts.items():
            speaker = self._speakers[step]
            words = " ".join(without_typed_marks(as_shown(draft)).split())[-(self.console.width - 22) :]
            name = Text(speaker["name"], self._colour(speaker["seat"]))
            speakers.add_row(name, Text(words, "dim", no_wrap=True, overflow="crop"))
        status = Table.grid(padding=(0, 2))
        bar = ProgressBar(total=self._phase["of"], completed=self._phase["number"] - 1, width=24)
        status.add_row(self._spinner, Text(self._phase["name"], "bold"), bar, Text(self._cost))
        return Group(speakers, status)
