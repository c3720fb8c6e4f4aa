"""What changed between two runs, as the API and the command line give it."""

from typing import Any

from exports.comparing import Comparison, Part


def changes_json(comparison: Comparison) -> dict[str, Any]:
    was, now = comparison.before.sheet, comparison.after.sheet

    def printed(part: Part) -> dict[str, Any]:
        changes = [
            {
                "kind": change.kind,
                "label": (was if change.kind == "dropped" else now).spell(change.label),
                "before": was.spell(change.before) if change.before else None,
                "after": now.spell(change.after) if change.after else None,
            }
            for change in part.changes
        ]
        return {"key": part.key, "title": now.spell(part.title), "changes": changes}

    runs = {"before": comparison.before.run, "after": comparison.after.run}
    return {
        **{
            side: {"run": str(run.id), "version": run.brief_version.number, "simulated": run.simulated}
            for side, run in runs.items()
        },
        "parts": list(map(printed, comparison.parts)),
        "sections": list(map(printed, comparison.sections)),
    }
