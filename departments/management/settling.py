"""What the commands that settle a claim or a point print afterwards."""

from accounts.actors import Actor
from departments.records import package_today
from runs.actions import run_for

STANDINGS = {
    "held": "The package is held.",
    "conditional": "The package has conditions to sign off.",
    "approved": "Nothing holds the package.",
}


def where_it_stands(actor: Actor, run_id: str) -> str:
    if not (read := package_today(run_for(actor, run_id))):
        return ""
    today = read[0]
    still_open = ", ".join(point.ref for point in today.package.points if today.is_open(point))
    return STANDINGS[today.standing] + f" Still open: {still_open}." * bool(still_open)
