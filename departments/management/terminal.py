"""A campaign's own events, as the terminal prints them."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from departments.history import Request


def campaign_lines(kind: str, data: dict[str, Any]) -> Iterator[RenderableType]:
    match kind:
        case "artifact":
            yield Text.assemble((data["name"], "bold"), (f"  version {data['version']}", "dim"))
        case "claims":
            yield Text(f"To be cleared before use: {', '.join(data['ids'])}", "yellow")
        case "review" if data["findings"]:
            request = Request.of(data["kind"], data["target"], data["granted"], data["findings"])
            style = "bold yellow" if request.granted else "bold red"
            yield Text.assemble((request.title, style), (f"  {request.outcome}", "dim"))
            for objection in request.objections:
                quote = f"“{objection.quote}”\n" * bool(objection.quote)
                yield _indented(Text.assemble((quote, "italic"), objection.reason))
        case "handoff":
            yield Text(f"Handoff from {data['department'].capitalize()}", "bold")
            note = [("\nNote: ", "dim"), data["note"]] if data["note"] else []
            yield _indented(Text.assemble(data["summary"], *note))


def _indented(text: Text) -> Padding:
    return Padding(text, (0, 0, 1, 2), expand=False)
