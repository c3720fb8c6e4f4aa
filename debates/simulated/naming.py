"""The brief's product and market, as phrases that fit into any sentence."""

import re
from itertools import pairwise

from debates.simulated.intake import places
from prose.scanner import scan

LONGEST_WORDS = 6
OPENER = re.compile(
    r"^(?:(?:it is|it['’]s|we sell|we are|we['’]re|selling|launching|only|mainly|all of|in|across)\s+)+",
    re.IGNORECASE,
)
DETERMINER = re.compile(
    r"^(?:an?|our|my|the|their|its|un[ae]?|uma?|eine?n?|notre|nos|nuestr[oa]s?|noss[oa]s?|unsere?n?)\s+",
    re.IGNORECASE,
)
APPOSITION = re.compile(r"^[^,]{1,30},\s+(?=(?:an?|our|the)\s)")
ASIDE = re.compile(r"[,;:(]|\.(?:\s|$)|\s(?:[-–—]|that|which|who|with|at|from|in|to|by|only|priced)(?:\s|$)")
TAKES_THE = re.compile(r"(?:US|USA|UK|UAE|EU|United \w+|Netherlands|Philippines|Gulf|Nordics)\b")


def product_phrase(reading: str) -> str:
    """ "900 rental e-bikes" gives "the rental e-bikes". "The" suits singular, plural and mass nouns alike."""
    text = OPENER.sub("", reading.strip())
    if called := re.search(r"\bcalled ([A-Z][\w-]*(?: [A-Z][\w-]*)*)", text):
        return _plain(called[1]) or "the offer"
    text = APPOSITION.sub("", text)
    words = _plain(ASIDE.split(DETERMINER.sub("", text))[0]).removeprefix("and ").split()
    if len(words) > LONGEST_WORDS and "for" in words[1:]:
        words = words[: words.index("for", 1)]
    if not words or len(words) > LONGEST_WORDS:
        return "the offer"
    is_name = all(not word[0].islower() for word in words) and not DETERMINER.match(text)
    if is_name:
        return " ".join(words)
    is_german = bool(re.search(r"\b(?:für|und|mit)\b", text))  # whose nouns keep their capitals
    if (
        words[0][1:].islower()
        and not is_german
        and not DETERMINER.match(text)
        and not places.is_place(words[0])
    ):
        words[0] = words[0].lower()  # it only opened a sentence
    return f"the {' '.join(words)}"


def market_phrase(reading: str) -> str:
    text = re.sub(r"^(?:der|la) ", "", OPENER.sub("", reading.strip()))
    if not re.fullmatch(r"[\w ]+(?:, [\w ]+)+ and [\w ]+", text):
        text = ASIDE.split(text)[0]
    name = ", ".join(map(_plain, text.split(",")))
    if not name or len(name.split()) > LONGEST_WORDS or re.match(r"(?i)nationwide|online|global|every", name):
        return "the market"
    name = name if " " in name else places.homeland(name) or name
    if name.islower() or name.isupper():
        name = name.upper() if TAKES_THE.fullmatch(name.upper()) and len(name) <= len("USA") else name.title()
    name = re.sub(r"\b(?:The|And|Of)\b", lambda word: word[0].lower(), name)
    return f"the {name}" if TAKES_THE.match(name) else name


def _plain(text: str) -> str:
    """With no markup, and no figure: away from the brief it would be a bare number."""
    for figure in reversed(scan(text)):
        text = text[: figure.start] + re.sub(r"^-\w+", "", text[figure.end :])
    words = re.findall(r"[^\W_]+(?:['’.-][^\W_]+)*|&", text.replace("+", " and "))
    # A number stays only as part of a name, such as "Luvia 7".
    pairs = pairwise(["", *words])
    return " ".join(word for before, word in pairs if not word.isdecimal() or before[:1].isupper())
