"""Has the simulator say what a model once said, so that those replies get a time and a cost."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256

from providers.simulator import Question
from runs.models import Call
from saved.file import SavedRun

SPOKEN = (Call.Outcome.ANSWERED, Call.Outcome.REJECTED)


class Playback:
    """A simulator's `answer`. It goes by the step, so the prompts may have changed since."""

    def __init__(self, replies: Iterable[tuple[str, str]]) -> None:
        """Each a step, as "format/key", and its reply. A step that was asked again comes again."""
        self._replies: dict[str, list[str]] = defaultdict(list)
        self._prompts: dict[str, list[bytes]] = defaultdict(list)
        self.unanswered: list[str] = []
        for step, reply in replies:
            self._replies[step].append(reply)

    @classmethod
    def of(cls, runs: Iterable[SavedRun]) -> "Playback":
        return cls(
            (f"{saved.run['format']}/{call['step']}", call["reply"])
            for saved in runs
            for call in saved.tables.get("runs.Call", ())
            if call["outcome"] in SPOKEN
        )

    def __call__(self, question: Question) -> str | None:
        """A step's second prompt gets its second reply; the same prompt always gets the same one."""
        prompts, digest = self._prompts[question.step], sha256(question.prompt.encode()).digest()
        if digest not in prompts:
            prompts.append(digest)
        replies = self._replies[question.step][prompts.index(digest) :]
        if not replies:
            self.unanswered.append(question.step)
        return replies[0] if replies else None
