"""A small register to write against."""

from decimal import Decimal

from prose.scanner import scan
from provenance.assumed import Assumed
from provenance.figures import Origin
from provenance.register import Register
from provenance.scribe import Scribe, Voice

BRIEF = (
    "We have 900 e-bikes and EUR 350k. Hotels run at 40% occupancy. "
    "Dubai would add AED 90,000. Fees are 4–6%."
)


def voice(origin=Origin.SYNTHESIS, turn=None):
    return Voice(origin, "No basis.", "It fails.", "Check it.", "[no figure]", turn=turn)


def assumed(statement, unit, value, low, high, confidence=50, basis="Experience."):
    numbers = {name: Decimal(str(n)) for name, n in {"value": value, "low": low, "high": high}.items()}
    words = {"basis": basis, "if_wrong": "We fall short.", "validate_by": "Test it."}
    return Assumed(statement=statement, unit=unit, confidence=confidence, **numbers, **words)


def small_register():
    """B1 900, B2 EUR 350k, B3 40%, B4 AED 90,000, B5 4–6%; A1 EUR 14, A2 25%, A3 zero."""
    register = Register("en", "EUR")
    register.state(BRIEF, scan(BRIEF), {})
    Scribe(register, voice(Origin.GROUNDED)).assume(
        [
            assumed("Cost per lead", "EUR per lead", 14, 10, 20, confidence=60),
            assumed("Leads who subscribe", "%", 25, 15, 35, confidence=40),
            assumed("Refunds", "refunds", 0, 0, 5),
        ]
    )
    return register
