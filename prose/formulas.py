"""Formulas over figures: parsed with Python's grammar, never run as Python, and worked out in decimals.

The grammar has no numbers. One that a model types must first become a figure, with an origin of its own.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Decimal
from functools import lru_cache
from itertools import product

from prose.numerals import LARGEST
from prose.units import NO_CURRENCY, Currencies, unit_with

LONGEST_FORMULA = 400  # three times the sum of a full media plan's lines
ROUNDING_NOISE = Decimal("1e-9")
CONSTANTS = {
    "ONE": 1,
    "THOUSAND": 1000,
    "MONTHS_PER_YEAR": 12,
    "WEEKS_PER_YEAR": 52,
    "DAYS_PER_YEAR": 365,
    "DAYS_PER_WEEK": 7,
}
SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "\n": " "})
NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?:\.(?:low|high))?(?![\w(])")
LITERAL = re.compile(r"(?<![\w.])(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?: ?%)?(?![\w.])")
# Python would pass over a comment, and print a warning about a number or a string.
FOREIGN = re.compile(r"[^\w .,+*/()-]|\b\d")


class FormulaError(ValueError):
    pass


class Malformed(FormulaError):
    """It is not a formula at all."""


class Impossible(FormulaError):
    """It is a formula, but has no value."""


@dataclass(frozen=True, slots=True)
class Measure:
    value: Decimal  # a share is a fraction here, not a percentage
    currencies: Currencies = NO_CURRENCY


Lookup = Callable[[str], Measure]
Compiled = Callable[[Lookup], Measure]


def tidy(formula: str) -> str:
    return " ".join(formula.translate(SIGNS).split())


def names_in(formula: str) -> list[str]:
    """The figures that it reads, in order and once each."""
    return list(dict.fromkeys(name for name in NAME.findall(formula) if name not in CONSTANTS))


def evaluate(formula: str, lookup: Lookup) -> Measure:
    result = compiled(formula)(lookup)
    if unit_with(result.currencies) is None:
        raise Impossible("it multiplies or divides money in a way that gives no amount")
    return result


@lru_cache(maxsize=4096)
def compiled(formula: str) -> Compiled:
    if len(formula) > LONGEST_FORMULA:
        raise Malformed(f"it is longer than {LONGEST_FORMULA} characters")
    try:
        if FOREIGN.search(formula):
            raise SyntaxError
        tree = ast.parse(formula, mode="eval").body
        # Python reads names that `names_in` does not, such as 单价 and (B1).low.
        if formula.isascii() and names_in(ast.unparse(tree)) == names_in(formula):
            return _compile(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if isinstance(error, FormulaError):
            raise
    raise Malformed("it is not made of ids, + - * / and brackets")


def depends_on_its_inputs(formula: str, lookup: Lookup) -> bool:
    """False for B1 / B1 + B1 / B1, which is a 2 in disguise."""
    result = compiled(formula)(lookup).value
    for name, factor in product(names_in(formula), (Decimal(7), Decimal("0.13"))):
        moved = Measure(lookup(name).value * factor or factor, lookup(name).currencies)
        try:
            other = compiled(formula)(lambda ref: moved if ref == name else lookup(ref)).value  # noqa: B023
        except Impossible:
            return True
        if abs(other - result) > abs(result) * ROUNDING_NOISE:
            return True
    return False


def _compile(node: ast.expr) -> Compiled:
    match node:
        case ast.Name(id=name) if name in CONSTANTS:
            return lambda _: Measure(Decimal(CONSTANTS[name]))
        case ast.Name() | ast.Attribute(value=ast.Name(), attr="low" | "high"):
            ref = ast.unparse(node)
            return lambda lookup: _bounded((found := lookup(ref)).value, found.currencies)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            inner = _compile(operand)
            return lambda lookup: _product(inner(lookup), Measure(Decimal(-1)))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
            # Otherwise ONE + ONE + ONE would pass an invented 3 off as arithmetic.
            if not names_in(ast.unparse(node)):
                raise Malformed("it builds a number out of constants alone")
            operate, first, second = OPERATORS[type(op)], _compile(left), _compile(right)
            return lambda lookup: operate(first(lookup), second(lookup))
        case ast.Call(func=ast.Name(id=name), args=[only], keywords=[]) if name in ROUNDINGS:
            inner = _compile(only)
            return lambda lookup: _whole(inner(lookup), ROUNDINGS[name])
        case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, *_] as arguments, keywords=[]):
            choose, choices = min if name == "min" else max, [_compile(argument) for argument in arguments]
            return lambda lookup: choose(_alike(*(c(lookup) for c in choices)), key=lambda m: m.value)
    raise SyntaxError


def _alike(*measures: Measure) -> tuple[Measure, ...]:
    if len({measure.currencies for measure in measures}) > 1:
        units = dict.fromkeys(unit_with(m.currencies) if m.currencies else "a plain number" for m in measures)
        raise Impossible(f"it adds or compares {' and '.join(map(str, units))}")
    return measures


def _sum(left: Measure, right: Measure) -> Measure:
    _alike(left, right)
    return _bounded(left.value + right.value, left.currencies)


def _difference(left: Measure, right: Measure) -> Measure:
    return _sum(left, Measure(-right.value, right.currencies))


def _product(left: Measure, right: Measure) -> Measure:
    return _bounded(left.value * right.value, _combined(left.currencies, right.currencies, 1))


def _quotient(left: Measure, right: Measure) -> Measure:
    if not right.value:
        raise Impossible("it divides by zero")
    return _bounded(left.value / right.value, _combined(left.currencies, right.currencies, -1))


def _combined(left: Currencies, right: Currencies, sign: int) -> Currencies:
    if not right:
        return left
    powers = Counter(dict(left))
    powers.update({code: sign * power for code, power in right})
    return frozenset((code, power) for code, power in powers.items() if power)


def _whole(measure: Measure, rounding: str) -> Measure:
    # A third of 3,000 comes out as 999.999…, which must not floor to 999.
    nearly = measure.value.quantize(ROUNDING_NOISE)
    return Measure(nearly.to_integral_value(rounding), measure.currencies)


def _bounded(value: Decimal, currencies: Currencies) -> Measure:
    if abs(value) >= LARGEST:
        raise Impossible("its result is absurdly large")
    return Measure(value, currencies)


OPERATORS = {ast.Add: _sum, ast.Sub: _difference, ast.Mult: _product, ast.Div: _quotient}
ROUNDINGS = {"floor": ROUND_FLOOR, "round": ROUND_HALF_UP}
