"""Score the wording check on labelled lines of copy: python -m benchmarks.claims FILE...

Each line of a file is {"text": "...", "needs_substantiation": true, "kind": "health"}.
A line is caught when any claim is found in it. A line may fit several kinds, so kinds are counted apart.
"""

from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.labelled import report, rows, share
from prose.claims import find_claims


@dataclass
class Score:
    claims: int = 0
    caught: int = 0
    same_kind: int = 0
    harmless: int = 0
    passed: int = 0
    errors: list[str] = field(default_factory=list)

    def add(self, text: str, needs_substantiation: bool, kind: str) -> None:
        found = find_claims(text)
        if needs_substantiation:
            self.claims += 1
            self.caught += bool(found)
            self.same_kind += any(claim.kind == kind for claim in found)
            if not found:
                self.errors.append(f"missed {kind} in: {text}")
        else:
            self.harmless += 1
            self.passed += not found
            self.errors += [f"marked {claim.text!r} as {claim.kind} in: {text}" for claim in found]

    def __str__(self) -> str:
        return (
            f"caught {share(self.caught, self.claims)}, passed {share(self.passed, self.harmless)}, "
            f"kind as labelled {share(self.same_kind, self.caught)}"
        )


def score(path: Path) -> Score:
    result = Score()
    for line in rows(path):
        result.add(line["text"], line["needs_substantiation"], line["kind"])
    return result


if __name__ == "__main__":
    report(score, "Score the wording check on labelled lines of copy.")
