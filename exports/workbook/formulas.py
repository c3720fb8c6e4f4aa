"""A run's formulas, and its ways of rounding and printing, in a spreadsheet's language.

A share is a fraction in a cell, as it is inside a formula.
"""

import ast
import re
from collections.abc import Callable
from decimal import Decimal

from exports.office.text import xml_safe
from prose.formulas import CONSTANTS
from prose.numerals import NO_VALUE
from prose.units import MULTIPLE, PERCENT, currencies_of
from provenance.figures import Figure, Origin

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
# Binary arithmetic is noisy too: 0.29 * 100 must not floor to 28.
ROUNDINGS = {"floor": "INT(ROUND({},6))", "round": "ROUND(ROUND({},6),0)"}
# Excel takes 255 units in a string. XlsxWriter rewrites "SORT(" even in one, so a bracket starts another.
LITERAL_PIECE = re.compile(r"\n|[^\n][^\n(]{0,119}")


def in_cell(value: Decimal | None, unit: str) -> float | str:
    return NO_VALUE if value is None else float(value / 100 if unit == PERCENT else value)


def arithmetic(formula: str, cell: Callable[[str], str]) -> str:
    """`cell` gives the address of a figure. The formula is one that `prose.formulas` has accepted."""

    def written(node: ast.expr, binds: int = 0) -> str:
        match node:
            case ast.BinOp(left=left, op=op, right=right):
                own = 1 if isinstance(op, ast.Add | ast.Sub) else 2
                text = written(left, own) + OPERATORS[type(op)] + written(right, own + 1)
                return f"({text})" if own < binds else text
            case ast.UnaryOp(operand=operand):
                return f"-{written(operand, 3)}"
            case ast.Call(func=ast.Name(id=name), args=[only]) if name in ROUNDINGS:
                return ROUNDINGS[name].format(written(only))
            case ast.Call(func=ast.Name(id=name), args=arguments):
                # MIN and MAX pass over a cell that says "n/a", where a sum has no result.
                return f"{name.upper()}({','.join(f'{written(a)}+0' for a in arguments)})"
        name = ast.unparse(node)
        return str(CONSTANTS[name]) if name in CONSTANTS else cell(name)

    return written(ast.parse(formula, mode="eval").body)


def or_no_value(formula: str) -> str:
    return f'IFERROR({formula},"{NO_VALUE}")'


def literal(text: str) -> str:
    pieces = LITERAL_PIECE.findall(xml_safe(text)) or [""]
    return "&".join("CHAR(10)" if p == "\n" else '"' + p.replace('"', '""') + '"' for p in pieces)


def differs(cell: str, value: float | str) -> str:
    if isinstance(value, str):
        return f"ISNUMBER({cell})"
    return f"IFERROR(ROUND({cell}-({value!r}),6)<>0,TRUE)"


def rounding(figure: Figure, cell: str) -> str:
    """As `Sheet.printed_value`: in the figure's own unit, and rounded if it is computed."""
    value = f"{cell}*100" if figure.unit == PERCENT else f"{cell}+0"
    if figure.origin is not Origin.DERIVED:
        return or_no_value(f"ROUND({value},9)")
    two_digits = f"1-INT(LOG10(ABS({value})+1E-12))"
    if currencies_of(figure.unit):
        places = f"IF(AND(ABS({cell})>=100,ROUND({cell},2)<>ROUND({cell},6)),0,MAX(2,{two_digits}))"
    elif figure.unit in (PERCENT, MULTIPLE):
        places = f"MAX(1,{two_digits})"
    else:
        places = f"IF(ABS({cell})>=10,0,MAX(1,{two_digits}))"
    return or_no_value(f"ROUND(ROUND({value},9),{places})")


def numeral(unit: str, rounded: str) -> str:
    """As `prose.numerals.numeral`. FIXED suits the reader's own settings, where TEXT would fail in some."""
    places = f"MAX(0,LEN(ABS({rounded}))-LEN(INT(ABS({rounded})))-1)"
    if currencies_of(unit):
        return f'"{unit} "&FIXED({rounded},IF({rounded}=INT({rounded}),0,MAX(2,{places})))'
    return f"FIXED({rounded},{places})" + f'&"{unit}"' * (unit in (PERCENT, MULTIPLE))


def number_format(unit: str, shown: Decimal | None) -> str:
    """With the decimals that the document prints, and those that a changed value is likely to need."""
    places = max(-int(shown.normalize().as_tuple().exponent), 0) if shown else 0
    if unit == PERCENT:
        return f"0.{'0' * max(places, 1)}%"
    if unit == MULTIPLE:
        return f'0.{"0" * max(places, 1)}"x"'
    if currencies_of(unit) and (places or abs(shown or Decimal(0)) < 100):
        places = max(places, 2)
    digits = "#,##0" + f".{'0' * places}" * bool(places)
    return f'"{unit} "{digits}' if currencies_of(unit) else digits
