"""Finding the market, and whose dollar or krone it uses."""

import re
from functools import cache
from pathlib import Path

from babel import Locale
from babel.core import get_global

from debates.simulated.intake.cues import TERSE_WORDS, cue
from debates.simulated.script import read_toml

LANGUAGES = ("en", "de", "fr", "es", "pt")
WORLD_LANGUAGES = ("en", "pt", "ar")  # spoken most outside the country that they are named for, if any
IRREGULAR_PEOPLES = {
    "british": "UK",
    "english": "England",
    "scottish": "Scotland",
    "welsh": "Wales",
    "portuguese": "Portugal",
}
LONGEST_CUE = len(" headquartered in the ")
LONGEST_NAME_WORDS = 3
WORD = re.compile(r"(?i)\b(?!pan-)[^\W\d_]+(?:[-’'](?!wide|based|only)[^\W\d_]{2,})*")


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


@cache
def _homelands() -> dict[str, str]:
    """A people mostly shares its name with a language: "irish" gives "Ireland"."""
    english, likely = Locale("en"), get_global("likely_subtags")
    return {
        name.lower(): english.territories.get(likely[code].rpartition("_")[2], "")
        for code, name in english.languages.items()
        if code in likely and code not in WORLD_LANGUAGES
    } | IRREGULAR_PEOPLES


def homeland(people: str) -> str:
    """For "Canadian", "Californians" or "Dutch"; empty for any other word."""
    word = people.lower().removesuffix("s") if people.endswith("ns") else people.lower()
    if is_place(word):
        return ""
    stems = [word.removesuffix(ending) for ending in ("an", "ian", "i") if word.endswith(ending)]
    names = (stem + ending for stem in stems for ending in ("", "a", "o", "e"))
    return _homelands().get(word) or next((name.title() for name in names if is_place(name)), "")


def _known(text: str) -> list[str]:
    """In lower case a name counts only after "in", or at a clause's end: "turkey" is also a bird."""
    words, names = list(WORD.finditer(text)), []
    for index, first in enumerate(words):
        before = text[max(0, first.start() - LONGEST_CUE) : first.start()]
        for last in reversed(words[index : index + LONGEST_NAME_WORDS]):
            name = text[first.start() : last.end()]
            is_set_off = re.search(r"\b(?:in|across) (?:the )?$", before) or (
                (before.endswith(", ") or text.islower()) and re.match(r"[,.]| [-/]|$", text[last.end() :])
            )
            if (
                name.lower() in _currencies()
                and name not in ("us", "Us")
                and (name[0].isupper() or is_set_off)
            ):
                if not cue("origin").search(before):
                    names.append((bool(cue("home").search(before)), name))
                break
    return [name for _, name in sorted(names, key=lambda pair: pair[0])]


def _cued(name: str, text: str) -> list[str]:
    """Where the firm itself is comes last."""
    matches = cue(name).finditer(_above_signature(text))
    matches = (match for match in matches if not _follows("origin", match))
    ranked = sorted(matches, key=lambda match: _follows("home", match))
    return [
        match["quote"]
        for match in ranked
        if _known(match["quote"]) or not cue("no_place").match(match["quote"])
    ]


def _follows(name: str, place: re.Match[str]) -> bool:
    start = place.start("quote")
    return bool(cue(name).search(place.string, max(0, start - LONGEST_CUE), start))


def _above_signature(text: str) -> str:
    """An office's address is not the market."""
    return cue("sign_off").split(text)[0]


def market(text: str) -> str:
    cues = ("market_entered", "market_only", "market_in")
    known = (quote for name in cues for quote in _cued(name, text) if _known(quote))
    return next(iter(_cued("market_named", text)), "") or next(known, "")


def any_place(text: str) -> str:
    """A name after "in" that no list holds, a known place wherever it stands, or its people."""
    body = _above_signature(text)
    peoples = [quote for quote in _cued("market_people", text) if homeland(quote)]
    in_lower_case = _cued("market_in_lower_case", text) if text.islower() else []
    return next(iter([*_cued("market_in", text), *peoples, *_known(body), *in_lower_case, *_towns(body)]), "")


def _towns(text: str) -> list[str]:
    """As in "Bookshop, Hebden Bridge, £3k". A name that does not sound like a town may be the brand's."""
    lone = cue("lone_name").finditer(text) if len(text.split()) <= TERSE_WORDS else ()
    return [match["quote"] for match in lone if cue("town").search(match["quote"])]


def currency_of(place: str) -> str:
    names = _known(place) or _known(homeland(place) or place.title())
    return _currencies()[names[0].lower()] if names else ""
