"""A held package with one of everything that a person can settle."""

from tests.departments.campaigns import (
    CONTENT,
    SMALL_PRINT,
    STUBBORN,
    objecting,
    shared_run,
    with_line,
    with_paragraph,
)

DULL = "Sleep on it <script>alert(x)</script> tonight."
INVENTED = "Slept on for 2 million nights."
CONDITION = "Have the lawyer read the press kit."
CLEARANCE = {"evidence": "The laboratory's letter", "wording": "Bedtest Ltd is testing it."}


def misbehave(simulator):
    """Copy mends its invented figure. The Drafter keeps its small print (R1) and a dull line (R2)."""
    verdict = {"verdict": "approved_with_changes", "conditions": [CONDITION]}
    simulator.rewrite("creative.copy.1.head*", with_line(INVENTED))
    simulator.rewrite("*.critic.*", CONTENT)
    simulator.rewrite("comms.drafter.1.body.1", with_paragraph(f"{SMALL_PRINT}\n\n{DULL}"))
    simulator.rewrite("comms.drafter.*.revision", STUBBORN)
    simulator.rewrite("comms.reviewer.?.head", objecting("Drafter", DULL, "quality", **verdict))


def shared_held():
    """For tests that change nothing."""
    return shared_run(misbehave)
