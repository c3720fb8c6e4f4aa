"""The form that changes one value. It is a plain GET, so a what-if is an address."""

from decimal import Decimal

from django.utils.safestring import SafeString

from exports.html.elements import element
from exports.html.figures import Figures
from prose.units import COUNT


def plain(value: Decimal | None) -> str:
    return "" if value is None else f"{value.normalize():f}"


def what_if_form(figures: Figures, ref: str, action: str, label: str = "What if it were") -> SafeString:
    name, figure = figures.levers.get(ref, ref), figures.sheet.figures[ref]
    others = [
        element("input", type="hidden", name=n, value=v) for n, v in figures.values.items() if n != name
    ]
    unit = None if figure.unit == COUNT else element("span", figure.unit, class_="unit", dir="auto")
    box = element("input", name=name, value=plain(figure.value), inputmode="decimal", autocomplete="off")
    return element(
        "form",
        element(
            "label",
            element("span", label, element("span", f" ({name})", class_="unseen")),
            element("span", box, unit, class_="amount"),
        ),
        element("button", "Try", class_="button small"),
        element("output", class_="error"),
        others,
        action=action,
        class_="what-if",
        lang="en",
    )
