"""References as models write them: `{A4|EUR 14}`, `{= B2 / A4|about 25,000}` and `{not A4|EUR 19}`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from prose.scanner import Quantity, read_quantity, scan

STAND_IN = "\ufffc"  # takes a reference's place while the words around it are scanned
NEIGHBOUR_CHARACTERS = 16  # room for a currency before a reference, or "million" after it

REFERENCE = re.compile(
    r"""\{\{?\s?(?:
        =(?P<formula>[^{}|\n]{1,500}?)
      | (?P<disputes>not\s)?
        (?P<name>(?:[A-Za-z]\d{1,6}|[A-Z][A-Z_]{1,23}\d{0,6})(?:\.(?:low|high|\d{1,3}))?)\s?
    )(?:\\?\|(?P<shown>[^{}\n]{0,120}))?\}\}?""",
    re.VERBOSE,
)
_INVISIBLE = r"\u00ad\u200b-\u200f\u2060\ufeff"
CONTROL = re.compile(rf"[{STAND_IN}\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85]")  # dropped, it would join two words or numbers
DASH = re.compile("[-–—−]")
PART_OF_A_MARK = re.compile("[†‡§¶?=]")  # most texts have none, which is far quicker to learn
TYPED_MARK = re.compile(
    rf"\s?(?:[†‡§¶][\s{_INVISIBLE}]?[ADSF]|(?<=[\d%}}])\?[A-Z])[{_INVISIBLE}]?\d{{1,6}}"
    r"|[†‡¶]"
    r"|§(?!\s?\d)"  # before a number it is a section of a law
    r"|(?<=[\d%}])=(?![\d{]|\s[\d{])"
)


@dataclass(frozen=True)
class Reference:
    start: int
    end: int
    kind: Literal["cites", "computes", "disputes"]
    target: str  # an id, or a formula
    meant: Quantity | None  # the value that the writer put beside it
    before: str = ""  # words inside the braces, around that value: "about", "e-bikes"
    after: str = ""


def without_typed_marks(text: str) -> str:
    """Only code sets marks. Control characters go too, since they can hide or reorder what is printed."""
    text = CONTROL.sub("", LINE_END.sub("\n", text))
    # Twice, since taking one mark out of the middle of another joins up the rest.
    return TYPED_MARK.sub("", TYPED_MARK.sub("", text)) if PART_OF_A_MARK.search(text) else text


def find_references(
    text: str, language: str = "en", text_of: Callable[[str], str] = lambda _: ""
) -> list[Reference]:
    """`text_of` gives what an id will print, for a reference that shows no value of its own."""
    matches = list(REFERENCE.finditer(text))
    found: list[Reference] = []
    for index, match in enumerate(matches):
        earliest = found[-1].end if found else 0
        latest = matches[index + 1].start() if index + 1 < len(matches) else len(text)
        reference = _read(match, language)
        inside = reference.meant.text if reference.meant else text_of(reference.target)
        found.append(_widened(reference, inside, text, (earliest, latest), language) if inside else reference)
    return found


def as_shown(text: str) -> str:
    """The text as its writer meant it to read."""
    return REFERENCE.sub(lambda match: (match["shown"] or "").strip(), text)


def _read(match: re.Match[str], language: str) -> Reference:
    shown = (match["shown"] or "").strip()
    meant = next(iter(scan(shown, language)), None) or read_quantity(shown, language)
    name = match["name"] and re.sub(r"^[^.]+", lambda head: head[0].upper(), match["name"])
    return Reference(
        *match.span(),
        kind="computes" if match["formula"] else "disputes" if match["disputes"] else "cites",
        target=name or match["formula"].strip(),
        meant=meant,
        before=shown[: meant.start] if meant else "",
        after=shown[meant.end :] if meant else "",
    )


def _widened(reference: Reference, inside: str, text: str, room: tuple[int, int], language: str) -> Reference:
    """Takes in parts of the value typed outside the braces: `EUR {A4|14}`, `{B1|9} million`."""
    left = text[max(room[0], reference.start - NEIGHBOUR_CHARACTERS) : reference.start]
    right = text[reference.end : min(room[1], reference.end + NEIGHBOUR_CHARACTERS)]
    # Never past a dash, which makes a range with another number rather than a minus sign.
    left = "" if reference.before else DASH.split(left)[-1]
    right = "" if reference.after else DASH.split(right)[0]
    start, end = len(left), len(left) + len(inside)
    for wider in scan(left + inside + right, language):
        is_one_number = wider.high is None or (reference.meant and reference.meant.high is not None)
        if wider.start <= start and end <= wider.end and len(wider.text) > len(inside) and is_one_number:
            start, end = reference.start - (start - wider.start), reference.end + (wider.end - end)
            return replace(reference, start=start, end=end, meant=wider)
    return reference


def without_figures(text: str, language: str) -> str:
    """For a label that is printed without passing a scribe."""
    text = REFERENCE.sub("…", without_typed_marks(text))
    for quantity in reversed(scan(text, language)):
        text = f"{text[: quantity.start]}…{text[quantity.end :]}"
    return text
