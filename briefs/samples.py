"""A brief to try each format on."""

from pathlib import Path

from runs.formats import USUAL_FORMAT

FOLDER = Path(__file__).parent.parent / "samples"
SAMPLES = {
    "strategy": "porto-e-bikes",
    "evaluate": "meal-kit-campaign",
    "ideate": "language-app-ideas",
    "council": "meal-kits-council",
    "panel": "car-free-centre-topic",
    "judged": "four-day-week-motion",
    "campaign": "mattress-launch",
}


def sample_for(format_name: str) -> str:
    name = SAMPLES.get(format_name, SAMPLES[USUAL_FORMAT])
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8").strip()
