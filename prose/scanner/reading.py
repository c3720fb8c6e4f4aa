"""A number as read so far: the tokens that it covers and what they are worth."""

from dataclasses import dataclass, replace
from decimal import Decimal

from prose.scanner.grammar import counted_noun
from prose.scanner.quantity import Kind
from prose.scanner.tokens import Token

ONE = Decimal(1)
HUNDRED = Decimal(100)


@dataclass(frozen=True, slots=True)
class Reading:
    first: Token
    last: Token
    value: Decimal
    step: Decimal = ONE
    high: Decimal | None = None
    kind: Kind = "count"
    currencies: tuple[str, ...] = ()
    scale: Decimal = ONE  # what its scale and unit multiplied it by, which the other end of a range may share
    is_fraction: bool = False  # "half", until it is known to be half a million or a share

    @property
    def is_bare(self) -> bool:
        """No currency, scale or unit vouches for it, so only its neighbours can tell what it is."""
        return self.kind == "count" and self.scale == 1

    @property
    def is_spelt(self) -> bool:
        return self.first.is_word and self.last.is_word

    @property
    def is_plain(self) -> bool:
        """A whole number with no sign or separator, as days, years and labels are written."""
        ends = (self.first, self.last)
        return self.is_bare and self.step == 1 and all(end.text.isalnum() for end in ends)

    @property
    def top(self) -> Decimal:
        return self.value if self.high is None else self.high

    @property
    def before(self) -> Token:
        return self.first.previous

    @property
    def after(self) -> Token:
        return self.last.next

    @property
    def noun(self) -> Token | None:
        """The plural that it counts, if one follows."""
        return counted_noun(self.last)

    def times(self, factor: Decimal | int, last: Token) -> "Reading":
        return replace(
            self,
            last=last,
            value=_tidy(self.value * factor),
            step=_tidy(self.step * factor),
            scale=self.scale * factor,
            is_fraction=False,
        )

    def as_share(self) -> "Reading":
        return replace(self, value=_tidy(self.value * HUNDRED), step=ONE, kind="percent", is_fraction=False)


def step_of(value: Decimal) -> Decimal:
    """The worth of the last digit, counting at most two decimals of a fraction that never ends."""
    return next((step for step in (ONE, Decimal("0.1")) if value % step == 0), Decimal("0.01"))


def _tidy(value: Decimal) -> Decimal:
    """1500000, not 1500000.0 or 1.5E+6."""
    return Decimal(f"{value.normalize():f}")
