"""A panel's result, as the run's JSON gives it."""

from collections.abc import Sequence
from typing import Any

from debates.topic.closing import Point, agreed_of
from debates.topic.concluding import Conclusion
from debates.topic.options import MODERATOR
from debates.topic.sitting import Sitting


def panel_result(sitting: Sitting, points: Sequence[Point], conclusion: Conclusion) -> dict[str, Any]:
    panel, frame, latest = sitting.panel, sitting.frame, sitting.latest
    advice = {"text": conclusion.recommendation, "assumption": conclusion.assumption}
    return {
        "type": frame.type,
        "motion": frame.motion,
        "stakes": frame.stakes,
        "reading": frame.reading or None,
        "personas": [
            {
                "seat": seat,
                "name": persona.name,
                **sitting.described(seat),
                "skeptic": persona.skeptic,
                "given": bool(persona.own_words),
                "left": seat not in panel.roster,
                "side": latest[seat].shape.side if seat in latest else None,
                "concession": (latest[seat].shape.concession or None) if seat in latest else None,
                "strongest_argument": conclusion.strongest.get(seat),
            }
            for seat, persona in sitting.personas.items()
        ],
        "interventions": [
            {"kind": turn.shape, "stage": turn.stage, "text": turn.reasoning}
            for turn in panel.turns
            if turn.seat == MODERATOR.key
        ],
        "in_short": conclusion.in_short,
        "tensions": [{"issue": issue, "text": text} for issue, text in conclusion.tensions],
        "convergence": agreed_of(points),
        "not_agreed": [point for point in points if not point.agreed],
        "depends_on": conclusion.depends_on,
        "recommendation": advice if conclusion.recommendation else None,
        "open_questions": conclusion.open_questions,
        "answers": [{"question": asked, "answer": said or None} for asked, said in conclusion.answers],
        "sources": [
            {"number": page.number, "title": page.label(panel.say.language), "url": page.url}
            for page in sitting.library.pages.values()
        ],
    }
