"""What the objective counts, and which of the brief's figures say how many."""

import re
from dataclasses import dataclass

from debates.simulated.intake.cues import cue
from debates.simulated.prompt import Record, Shown
from prose.scanner import scan
from prose.units import COUNT

# Too loose to follow a number in every sentence, or not English.
CALLED = {
    "anfragen": "enquiries",
    "kunden": "customers",
    "clientes": "customers",
    "usuarios": "users",
    "units": "sales",
    "plans": "plan sales",
}
NOT_RESULTS = re.compile(r"\b(?:people|impressions|views|adults|households|days|weeks|months|years)\b")
NOUN_END = re.compile(
    r"\s(?:by|in|before|within|from|for|at|of|to|on|per|a|an|and|this|over|across|bis)\b|[,.;(]"
)
SMALLEST_UNNAMED = 20  # "open 3 shops" is not something that media delivers


@dataclass(frozen=True)
class Goal:
    results: str = ""
    count: Shown | None = None
    already: Shown | None = None  # where the count starts from
    money: Shown | None = None


def goal_of(record: Record) -> Goal:
    objective = record.settled.get("objective", "")
    figures = _figures_in(record, objective)
    counts = [(figure, after) for figure, after in figures if figure.unit == COUNT and figure.value >= 1]
    if len(counts) > 1 and re.search(r"\bfrom\b", objective) and counts[0][0].value < counts[1][0].value:
        return Goal(_noun(counts[1][1]) or _known_noun(objective), counts[1][0], already=counts[0][0])
    for figure, after in counts:
        is_named = _known_noun(after) or figure.value >= SMALLEST_UNNAMED
        if is_named and not NOT_RESULTS.search(NOUN_END.split(after)[0]):
            is_sold = re.search(r"(?i)\b(?:sell|sold)\b", objective) and not _known_noun(after)
            noun = "sales" if is_sold else _noun(after) or _known_noun(objective)
            return Goal(noun, figure) if noun else _from_so_far(record, figure)
    spend = budget.value if (budget := _budget(record)) else 0
    money = next((f for f, _ in figures if f.unit == record.currency and f.value > spend), None)
    return Goal(_known_noun(objective), _table_total(record) if "total" in objective else None, money=money)


def _budget(record: Record) -> Shown | None:
    return record.budget if "budget" in record.settled else None


def _figures_in(record: Record, objective: str) -> list[tuple[Shown, str]]:
    """Each with the words after it. Where the brief has a value twice, those words tell which is meant."""
    figures = []
    for quantity in scan(objective):
        after = objective[quantity.end :]
        alike = [f for f in record.listed("B") if f.text == quantity.text and f != _budget(record)]
        followed = [f for f in alike if f.about.partition("⟧")[2].split()[:1] == after.split()[:1]]
        figures += [(figure, after) for figure in (followed or alike)[-1:]]
    return figures


def _from_so_far(record: Record, count: Shown) -> Goal:
    """As in "210 subscribers so far, and I would like 1,000"."""
    earlier = record.figures.get(f"B{int(count.ref[1:]) - 1}")
    after = earlier.about.partition("⟧")[2] if earlier else ""
    if (
        earlier
        and earlier.unit == COUNT
        and earlier.value < count.value
        and (noun := _known_noun(after[:20]))
    ):
        return Goal(noun, count, already=earlier)
    return Goal(count=count)


def _table_total(record: Record) -> Shown | None:
    counts = (f for f in record.listed("B") if f.unit == COUNT and f.value >= 1)
    return next((figure for figure in counts if figure.about.lower().startswith("total")), None)


def _noun(after: str) -> str:
    phrase = NOUN_END.split(after)[0].lower()
    words = [
        word for word in re.findall(r"[a-z]+(?:-[a-z]+)?", phrase) if word not in ("new", "more", "extra")
    ]
    plural = next((n for n, word in enumerate(words[:3]) if re.search(r"[^su]s$", word)), None)
    return _known_noun(phrase) or ("" if plural is None else " ".join(words[: plural + 1]))


def _known_noun(words: str) -> str:
    known = re.search(rf"\b(?:{cue('result').pattern})\b|(?:{'|'.join(CALLED)})\b", words.lower(), re.VERBOSE)
    return CALLED.get(known[0], known[0]) if known else ""
