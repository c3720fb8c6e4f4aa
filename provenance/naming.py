"""A figure that a reply names in a field of its own, where code will compute with it."""

from prose import formulas
from prose.references import REFERENCE
from prose.units import COUNT, MULTIPLE, PERCENT, kind_of, unit_with
from provenance.register import Register
from provenance.scribe import Scribe
from runs.replies import Unreadable


def figure_named(scribe: Scribe, name: str, unit: str | None, where: str) -> str:
    """The id of a positive figure in this unit, given its name or a formula of names. Raises Unreadable."""
    register = scribe.register
    if written := REFERENCE.fullmatch(name.strip()):
        name = written["formula"] or written["name"]
    formula = formulas.tidy(name).removeprefix("=").strip()
    names = formulas.names_in(formula)
    if not names or formulas.LITERAL.search(formula) or not all(map(scribe.find, names)):
        raise Unreadable(f"{where} must be the id of a figure that exists, and {name!r} is not.")
    formula = scribe.with_ids(formula)
    if formula not in register.figures:
        formula = _derived(register, formula, unit, where)
    figure = register.figures[formula]
    found = COUNT if figure.unit == MULTIPLE else kind_of(figure.unit)
    if unit and found != unit:
        raise Unreadable(f"{where} must be a figure whose unit is {unit}, but {name} is {figure.text}.")
    if unit and not (figure.value and figure.value > 0 and (unit != PERCENT or figure.value <= 100)):
        raise Unreadable(f"{where} cannot be {figure.text}.")
    return figure.ref


def _derived(register: Register, formula: str, unit: str | None, where: str) -> str:
    try:
        result = formulas.evaluate(formula, register.measure)
        if not formulas.depends_on_its_inputs(formula, register.measure):
            raise formulas.Malformed("its figures cancel out")
    except formulas.FormulaError as error:
        raise Unreadable(f"{where}: the formula {formula} fails: {error}.") from None
    found = unit_with(result.currencies) or COUNT
    return register.derive(formula, PERCENT if (found, unit) == (COUNT, PERCENT) else found).figure
