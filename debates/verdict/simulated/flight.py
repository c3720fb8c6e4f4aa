"""When the campaign runs: after time to prepare, and up to the objective's date."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from debates.simulated.intake.cues import cue
from debates.simulated.prompt import Record, found

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}  # the month that each begins in
FEASTS = {"easter": 3, "christmas": 12, "year end": 12, "year-end": 12, "end of the year": 12}
SOUTHERN = ("AUD", "NZD", "ZAR", "BRL", "ARS", "CLP")
SPANS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
PREPARATION = timedelta(weeks=4)
USUAL, SHORTEST, LONGEST = timedelta(weeks=26), timedelta(weeks=6), timedelta(weeks=78)
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Flight:
    starts: date
    ends: date

    def phases(self) -> list[tuple[date, date]]:
        """About a quarter to prove, a half to build and a quarter to close, in whole weeks."""
        weeks = (self.ends - self.starts).days // 7
        build, close = (self.starts + timedelta(weeks=n) for n in (max(2, weeks // 4), weeks * 3 // 4))
        return [(self.starts, build - DAY), (build, close - DAY), (close, self.ends)]


def flight_of(record: Record) -> Flight:
    month, brief = f"(?:{cue('month').pattern})", record.brief.lower()
    span = re.search(rf"\b({month})(?:\ to\ |\ ?[-–]\ ?)({month})\b", brief, re.VERBOSE)
    opening = found(
        rf"(?x)\b(?:opens|opening|launch(?:es|ing)?|starts?|zum)\ (?:[io]n\ )?(?:\d+\.?\ )?({month})\b", brief
    )
    starts = record.today + PREPARATION
    if first := (span[1] if span else opening):
        named = _next_end_of(MONTHS.index(first[:3]) + 1, record.today).replace(day=1)
        starts = max(starts, named) if named - record.today <= USUAL else starts
    starts += timedelta(days=-starts.weekday() % 7)
    objective = record.settled.get("objective", "").lower()
    ends = _deadline(objective, starts, record) or (span and _deadline(span[2], starts, record))
    return Flight(starts, min(max(ends or starts + USUAL - DAY, starts + SHORTEST), starts + LONGEST))


def _deadline(words: str, starts: date, record: Record) -> date | None:
    if months := found(rf"\b(\d{{1,2}}|{'|'.join(SPANS)}) months", words):
        return starts + timedelta(days=(SPANS.get(months) or int(months)) * 30)
    year = int(found(r"\b(20\d\d)\b", words) or 0)
    if not (month := _month(words, record.currency in SOUTHERN)):
        return date(max(year - 1, record.today.year), 12, 31) if year else None  # "by 2030" is before it
    return _next_end_of(month, date(year, 1, 1) if year else record.today)


def _month(words: str, is_southern: bool) -> int:
    if name := found(rf"(?x)\b({cue('month').pattern})\b", words):
        return MONTHS.index(name[:3]) + 1
    if season := found(rf"\b({'|'.join(SEASONS)})\b", words):
        return (SEASONS[season] + 6 * is_southern - 1) % 12 + 1
    numbered = int(found(r"\b\d\d?\.(0?[1-9]|1[0-2])\.20\d\d", words) or 0)
    quarter = int(found(r"\bq([1-4])\b", words) or 0)
    return numbered or quarter * 3 or next((month for name, month in FEASTS.items() if name in words), 0)


def _next_end_of(month: int, after: date) -> date:
    year = after.year + (month < after.month)
    return date(year, month, monthrange(year, month)[1])
