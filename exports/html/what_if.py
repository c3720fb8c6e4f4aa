"""The form that changes one value. It is a plain GET, so a what-if is an address."""

from decimal import Decimal

from django.utils.safestring import SafeString

from exports.html.elements import Content, element
from exports.html.figures import Figures
from prose.units import COUNT, PERCENT

FEWEST_STEPS = 20  # across a slider. A step is a power of ten, so there are at most ten times as many
EITHER_WAY = Decimal("0.5")  # how far a slider goes for a figure that has no range


def plain(value: Decimal | None) -> str:
    return "" if value is None else f"{value.normalize():f}"


def what_if_form(figures: Figures, ref: str, action: str, label: Content = "What if it were") -> SafeString:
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
        _slider(figures, ref, name),
        element("output", class_="error"),
        others,
        action=action,
        class_="what-if",
        lang="en",
        dir="ltr",
    )


def _slider(figures: Figures, ref: str, name: str) -> SafeString | None:
    """It has no name and only fills the box, so a typed value is sent as typed, even from off its scale."""
    argued = figures.edition.original
    figure, entry = argued.figures[ref], argued.entries.get(ref)
    ends: list[Content]
    if entry and entry.low != entry.high:
        low, high = entry.low, entry.high
        ends = [figures.marked(f"{ref}.{end}") for end in ("low", "high")]
    elif figure.value and figure.value > 0:
        low, high = figure.value * (1 - EITHER_WAY), figure.value * (1 + EITHER_WAY)
        ends = ["Half", "Half as much again"]
        if figure.unit == PERCENT and figure.value <= 100 < high:
            high, ends[1] = Decimal(100), "All"
    else:
        return None
    step = Decimal(10) ** ((high - low) / FEWEST_STEPS).adjusted()
    slider = element(
        "input",
        type="range",
        min=plain(low),
        max=plain(high),
        step=plain(step),
        value=plain(figures.sheet.value(ref)),
        autocomplete="off",
        aria_label=f"Slide {name}",
        aria_valuetext=figures.sheet.figures[ref].text,
    )
    scale = element("span", (element("bdi", end) for end in ends), aria_hidden="true")
    return element("div", slider, scale, class_="slider needs-script")
