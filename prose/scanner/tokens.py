"""Cut folded text into a chain of numerals, words and signs."""

import re
from collections.abc import Container, Iterator
from typing import Literal

Shape = Literal["digits", "word", "break", "sign"]

OPAQUE = "\ufffc"
# Past a googol no run of digits is an amount, and arithmetic on it would be dear.
ENDLESS = re.compile(r"(?<!\d)\d{101,}")
TOKEN = re.compile(
    r"""
    (?P<digits>
        [1-9]\d{0,2} (?: (?:,\d{2,3}){0,5} ,\d{3} | (?:'\d{3}){1,6} ) (?:\.\d+)? (?!\d)
      | [1-9]\d{0,2} (?:\.\d{3}){1,6} (?:,\d+)? (?!\d)
      | \d+ (?: \.\d+ | (?<!,\d)(?<!,\d\d) ,\d+ (?!,?\d) )?
      | (?<![\w.,)%\ufffc]) \.\d+
    )
    | (?P<word> [千万萬亿億천만억] | [^\W\d_]+ (?:'[^\W\d_]{1,2}\b)? )
    | (?P<break> [\t\n\r\v\f\u2028\u2029|] )
    | (?P<sign> \S )
    """,
    re.VERBOSE,
)


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


class Token:
    """One link of the chain. The edges link to themselves, so a rule may look any way without a check."""

    __slots__ = ("end", "glued", "key", "next", "previous", "shape", "start", "text")

    def __init__(self, text: str = "", shape: Shape = "break", start: int = 0) -> None:
        self.text = text
        self.key = text.lower()
        self.shape = shape
        self.start = start
        self.end = start + len(text)
        self.glued = False  # no space before it
        self.previous: Token = self
        self.next: Token = self

    @property
    def is_edge(self) -> bool:
        return not self.text

    @property
    def is_word(self) -> bool:
        return self.shape == "word"

    @property
    def is_digits(self) -> bool:
        return self.shape == "digits"

    @property
    def is_break(self) -> bool:
        return self.shape == "break"

    @property
    def is_capitalised(self) -> bool:
        return self.text[:1].isupper()

    @property
    def joins(self) -> bool:
        """A dash with no space on either side."""
        return self.key in ("-", "–") and self.glued and self.next.glued

    @property
    def following(self) -> "Token":
        """The next token, past a hyphen: "day" in both "90 day" and "90-day"."""
        return self.next.next if self.next.joins else self.next

    @property
    def opens_sentence(self) -> bool:
        return self.previous.is_break or self.previous.key in ".!?:;•-–—#>)"

    def ahead(self, count: int) -> Iterator["Token"]:
        """Up to `count` tokens after this one, within its line or cell."""
        token = self
        for _ in range(count):
            token = token.next
            if token.is_break:
                return
            yield token

    def behind(self, count: int) -> Iterator["Token"]:
        """Up to `count` tokens before this one, nearest first, within its sentence."""
        token = self
        for _ in range(count):
            token = token.previous
            if token.is_break or token.key in ".!?;":
                return
            yield token

    def comes_after(self, keys: Container[str], within: int) -> bool:
        return any(token.key in keys for token in self.behind(within))

    def phrase(self, *keys: str) -> "Token | None":
        """The last token of `keys`, if they are spelt from here on."""
        token = self
        for key in keys[:-1]:
            if token.key != key:
                return None
            token = token.following
        return token if token.key == keys[-1] else None


def blank(pattern: re.Pattern[str], text: str) -> str:
    """The text with each match made opaque, and every offset unchanged."""
    return pattern.sub(lambda match: OPAQUE.ljust(len(match[0])), text)


def tokenise(text: str) -> Token:
    """The first token of the chain."""
    head = last = Token()
    for match in TOKEN.finditer(blank(ENDLESS, text)):
        token = Token(match[0], match.lastgroup, match.start())  # type: ignore[arg-type]
        token.glued = last.end == token.start and last.shape != "break" != token.shape
        token.previous, last.next = last, token
        last = token
    last.next = Token(start=len(text))
    first, head.next = head.next, head
    return first


def unlink(token: Token) -> None:
    """Frees a chain now. Linked both ways, it would wait for the garbage collector."""
    while token.text:
        del token.previous
        token = token.next
