"""Things that their shape alone shows are not figures: links, dates, times, sizes, colours, phones."""

import re
from functools import cache

from prose.scanner.tokens import blank

_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:19|20)\d\d"
_HOUR = r"(?:[01]?\d|2[0-4])"
_CLOCK = rf"{_HOUR}(?:[:.][0-5]\d)?"
_ZONE = "(?-i:GMT|UTC|BST|CES?T|[ECMP][SD]T|[EP]T|GST|IST|SGT|AE[SD]T|SAST)"
_SIDE = r"\d{1,5}(?:\.\d{1,2})?"
_LENGTH = r"(?:px|mm|cm|m|in|ft|pt)"
_PIXELS = (
    "(?:50|60|90|100|160|250|28[08]|300|320|336|600|62[78]|720|728|970"
    "|1024|1080|1200|1280|1350|1440|1920|2160)"
)
_ASPECT = r"(?:9:16|16:9|4:5|5:4|4:3|3:4|2:3|3:2|21:9|1\.91:1|2\.3[59]:1)"

# Each repeat is bounded or cannot fail, which keeps the search linear.
ADDRESSES = (
    r"(?:https?://|www\.)[^\s|<>()]+",
    r"[\w.+-]{1,64}@[a-z][\w-]{0,62}\.[\w.-]+",
    r"[a-z0-9-]{1,63}\.(?:com|org|net|io|co\.uk)\b(?:/[^\s|<>()]*)?",
    r"[\w-]{1,80}\.(?:png|jpe?g|svg|gif|pdf|mp4|mov|docx|pptx|xlsx|csv)\b",
    r"\#(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3})\b(?![.,]\d|%)",
    r"\#DIV/0!",
    r"--[a-z]{1,12}\ \d[\d.:]{0,12}(?![\d,%])",  # an option in an image prompt
    r"(?:rgba?|hsla?|cmyk|oklch):?\ ?\(?\ ?[\d.]{1,5}%?(?:[,/\ ]{1,3}[\d.]{1,5}%?){2,3}",
)
NUMERIC = (
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}(?:T[\d:]{{5,8}}Z?)?",
    rf"{_DAY}(?:/{_DAY}/|\.{_MONTH}\.|-{_MONTH}-)(?:{_YEAR}|\d\d)",
    rf"\d\d/{_MONTH}\ ?[-–]\ ?\d\d/\d\d",
    rf"{_DAY}\.(?:{_MONTH}\.)?\ ?[-–]\ ?{_DAY}\.{_MONTH}\.(?:{_YEAR}|\d\d)?",
    r"(?:202[4-9]|203\d)\.(?:0[1-9]|1[0-2])(?=\ ?[|\t])",
    r"0\d/\d\d|[1-3]\d/0\d",
    rf"{_MONTH}[/.]{_YEAR}",
    rf"(?:until|till|due|dated|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\ {_DAY}/{_DAY}(?!\ of|/)",
    rf"{_YEAR}[-–/]\d\d",
    rf"(?:am|vom|zum|ab|bis|den)\ {_DAY}\.{_MONTH}\.(?=\ (?-i:[a-zäöü])|[,)–-])",
    r"(?:0[1-9]|[12]\d|3[01])\.0[1-9]\.(?=\ (?-i:[a-z])|[,)–-])",
    rf"(?:{_CLOCK}\ ?(?:[-–]|to|and|bis)\ ?)?{_CLOCK}\ ?(?:[ap]m|[ap]\.m\.|uhr|o'clock|{_ZONE})",
    rf"{_HOUR}(?::[0-5]\d(?::[0-5]\d)?|h[0-5]\d)",
    r"24[/x-]7(?:/365)?",
    _ASPECT,
    r"1:1",
    rf"{_SIDE}{_LENGTH}?[x×]{_SIDE}(?:[x×]{_SIDE})?(?:\ ?{_LENGTH})?",
    rf"{_SIDE}\ ?{_LENGTH}?\ ?[x×]\ ?{_SIDE}\ ?{_LENGTH}(?<!\ in)",
    rf"(?:{_PIXELS}|2560|3840|4096)\ (?:[x×]|by)\ {_PIXELS}(?!\ ?=)",
    r"\d{1,3}\.\d{1,2}(?:\.\d{1,3}){1,3}[a-z]?",
    r"\d{1,3}\.\d{1,3}\.\d{1,2}\.\d{1,3}",
    r"\+\d{1,3}(?:[\ -]\(?\d{1,5}\)?){1,3}[\ -]\d{3,8}(?<!000)",
    r"\+\d{1,3}(?:\ \d{1,2}){4,5}",
    r"\+\d{1,3}\ ?\(0\)\ ?\d{1,5}(?:[\ -]\d{2,8}){1,4}",
    r"(?<!\d\ )(?:0\d{1,4}|\(0\d{1,4}\))(?:[\ -]\d{2,8}){1,4}|0\d{2,4}/\d{5,8}",
    r"(?:1-)?(?:\(\d{3}\)\ ?|\d{3}[-.])\d{3}[-.]\d{4}",
    r"(?:id|iban|account|vat\ number):?\ (?-i:[A-Z]{2}\ ?)?\d{2,4}(?:\ \d{2,4}){2,5}",
    r"error\ [45]\d\d",
    r"seconds\ \d{1,2}[–-]\d{1,2}|\d{1,2}[–-]\d{1,2}\ s",  # the timing of a film
    r"\d{2,3}(?:\.\d)?\ ?(?-i:FM)",
    r"(?-i:COP)\ ?[23]\d(?!\ (?:[mb]illion|mil))",  # the summit, not the peso
    r"(?:30[1278]|40[134]|410|429|50[234])(?=\ (?:redirect|error|status|response\ code))",
    r"\d{1,2}\ (?-i:CFR|USC)\ [\d.]{1,8}\d",
    rf"(?:on|from)\ (?:1/1|(?:1[3-9]|2\d|3[01])/{_MONTH})(?!/)",
    rf"at\ {_CLOCK}\ for\ {_HOUR}[:.][0-5]\d",
    r"[23]-(?:in|for)-[12]",
    r"1-(?:to|on|2)-1",
    r"401k|\d{1,3}(?:\([a-z]\))(?:\(\w{1,3}\)){0,3}",  # a clause of a law
    r"9(?:[-–]|[\ -]to[\ -])5(?<!from\ 9\ to\ 5)",
)
SPELT = r"(?:half|(?:a\ )?quarter)\ past\ \w{1,6}|(?:a|three)[\ -]quarters?\ of\ an\ hour|nine-to-five"

# Trying every shape at every word is slow. Each address holds one of these, and each numeric shape has a
# digit near its start.
PART_OF_AN_ADDRESS = re.compile(r"[@#]|--|://|\.[a-z]|www|rgb|hsl|cmyk|oklch", re.IGNORECASE)
NEAR_A_DIGIT = r"(?=\D{0,20}+\d)"


@cache
def _shapes(with_addresses: bool) -> re.Pattern[str]:
    addresses = rf"(?<![\w.+@-])(?:{'|'.join(ADDRESSES)})|" if with_addresses else ""
    numeric = rf"{NEAR_A_DIGIT}(?:{'|'.join(NUMERIC)})|{SPELT}"
    # A currency before it, or a unit after it, makes the same digits a figure.
    alone = rf"(?<![\w$€£])(?<!\d[.,])(?:{numeric})(?![\w%]|[.,]\d|\ [%€])"
    return re.compile(addresses + alone, re.IGNORECASE | re.VERBOSE)


def blank_shapes(text: str) -> str:
    return blank(_shapes(bool(PART_OF_AN_ADDRESS.search(text))), text)
