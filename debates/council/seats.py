"""Who sits on the council."""

from dataclasses import replace

from debates.panel import Panel
from debates.seating import Seating
from debates.seats import Seat

STRATEGIST = Seat("strategist", "Strategist")
INNOVATOR = Seat("innovator", "Innovator")
MEDIA_BUYER = Seat("media_buyer", "Media Buyer")
ASSESSORS = (MEDIA_BUYER, Seat("creative_lead", "Creative Lead"), Seat("funnel_engineer", "Funnel Engineer"))
ADVOCATE = Seat("devils_advocate", "Devil's Advocate", "adversary")
COMPLIANCE = Seat("compliance", "Compliance")
JUDGE = Seat("judge", "Judge", "synthesiser")

SEATING = Seating(
    seats=(STRATEGIST, INNOVATOR, *ASSESSORS, ADVOCATE, COMPLIANCE, JUDGE),
    spokesperson=JUDGE.key,
    most_guests=2,  # each adds a verdict on both proposals to all that the judge must read
)


def take_seats(panel: Panel) -> list[str]:
    """Completes the roster, which arrives with only the agency's own seats. Returns the assessors."""
    if panel.run.options["lean"]:
        panel.seats = {key: replace(seat, role="builder") for key, seat in panel.seats.items()}
        panel.roster = [STRATEGIST.key, ADVOCATE.key, COMPLIANCE.key]
        return []
    assessors = [*(seat.key for seat in ASSESSORS), *panel.roster]
    panel.roster = [STRATEGIST.key, INNOVATOR.key, *assessors, ADVOCATE.key, COMPLIANCE.key]
    return assessors
