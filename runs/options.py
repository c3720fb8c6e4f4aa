"""What a person may choose for a run. A format declares each option once, and every door offers it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.text import get_text_list

from accounts.errors import Refused


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    help: str
    kind: Literal["choice", "switch", "texts"]
    default: Any = None
    choices: Mapping[Any, str] = field(default_factory=dict)  # each with its label
    flag: str = ""  # on the command line, if not its name
    needs_a_person: bool = False  # a switch that is on by default where someone is at hand to answer

    @property
    def described(self) -> str:
        """Its help, for a door that cannot show its choices as buttons."""
        return f"{self.help} ({' | '.join(map(str, self.choices))})" if self.choices else self.help

    def settle(self, asked: Any) -> Any:
        if asked is None:
            return {"switch": bool(self.default), "texts": []}.get(self.kind, self.default)
        if self.kind != "choice":
            return list(asked) if self.kind == "texts" else bool(asked)
        for choice in self.choices:
            if str(choice) == str(asked).strip().lower().replace("-", "_").replace(" ", "_"):
                return choice
        raise Refused(f"{self.label} must be {get_text_list(list(map(str, self.choices)))}, not {asked}.")


def settle_all(title: str, options: Sequence[Option], asked: Mapping[str, Any]) -> dict[str, Any]:
    """None counts as not asked for."""
    offered = {option.name for option in options}
    for name, value in asked.items():
        if name not in offered and value is not None:
            raise Refused(f"The {title} format has no option {name!r}.")
    return {option.name: option.settle(asked.get(option.name)) for option in options}
