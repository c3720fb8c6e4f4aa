"""Finding the market, and whose dollar or krone it uses."""

import re
from functools import cache
from pathlib import Path

from babel import Locale
from babel.core import get_global

from debates.simulated.intake.cues import cue
from debates.simulated.script import read_toml

LANGUAGES = ("en", "de", "fr", "es", "pt")
LONGEST_NAME_WORDS = 3
WORD = re.compile(r"[^\W\d_]+(?:[-’'][^\W\d_]{2,})*")


@cache
def _currencies() -> dict[str, str]:
    """By place, in lower case: the CLDR's countries and time-zone cities, and `places.toml`."""
    in_use = {
        territory: code
        for territory, uses in get_global("territory_currencies").items()
        for code, _, until, is_tender in uses
        if is_tender and not until
    }
    cities = {
        zone.rpartition("/")[2].replace("_", " "): in_use[territory]
        for zone, territory in get_global("zone_territories").items()
        if territory in in_use
        and zone.count("/") == 1
        and not zone.startswith(("Pacific", "Indian", "Antarc"))
    }
    countries = {
        name: in_use[territory]
        for language in LANGUAGES
        for territory, name in Locale(language).territories.items()
        if territory in in_use
    }
    listed = read_toml(Path(__file__).with_name("places.toml"))
    others = {name.strip(): code for code, names in listed.items() for name in names.split(",")}
    return {name.lower(): code for name, code in (cities | countries | others).items()}


def is_place(name: str) -> bool:
    return name.lower().removeprefix("the ") in _currencies()


def _known(text: str) -> list[str]:
    """In lower case a name counts only after "in", or alone between commas: "turkey" is also a bird."""
    words, names = list(WORD.finditer(text)), []
    for index, first in enumerate(words):
        before = text[max(0, first.start() - len("across the ")) : first.start()]
        for last in reversed(words[index : index + LONGEST_NAME_WORDS]):
            name = text[first.start() : last.end()]
            is_set_off = re.search(r"\b(?:in|across) (?:the )?$", before) or (
                before.endswith(", ") and text[last.end() : last.end() + 1] in ",."
            )
            if (
                name.lower() in _currencies()
                and name not in ("us", "Us")
                and (name[0].isupper() or is_set_off)
            ):
                names.append(name)
                break
    return names


def _cued(name: str, text: str) -> list[str]:
    quotes = (match["quote"] for match in cue(name).finditer(_above_signature(text)))
    return [quote for quote in quotes if not cue("no_place").match(quote)]


def _above_signature(text: str) -> str:
    """An office's address is not the market."""
    return cue("sign_off").split(text)[0]


def market(text: str) -> str:
    known = (quote for name in ("market_only", "market_in") for quote in _cued(name, text) if _known(quote))
    return next(iter(_cued("market_named", text)), "") or next(known, "")


def any_place(text: str) -> str:
    """A name after "in" that no list holds, or else a known place wherever it stands."""
    return next(iter([*_cued("market_in", text), *_known(_above_signature(text))]), "")


def currency_of(place: str) -> str:
    return next((_currencies()[name.lower()] for name in _known(place)), "")
