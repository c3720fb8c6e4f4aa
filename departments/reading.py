"""Copy as the public would read it, with the way back from any of its words to the sentences as written."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypedDict

from departments.agents import Exposure
from departments.directions import labels_wording
from departments.public_copy import PublicCopy
from departments.work import Work, plain


class Sentence(NamedTuple):
    written: str
    shown: str
    line: str  # the id by which it was included, if it was


class Passage(NamedTuple):
    start: int
    end: int
    exposure: Exposure


class Quoted(TypedDict):
    quote: str
    sentences: list[str]
    shown: list[str]


class Reading:
    """Passages that are read one after another."""

    def __init__(
        self, passages: Iterable[tuple[str, Exposure]], copy: PublicCopy, *, in_a_line: bool = False
    ) -> None:
        self.text = ""
        self.sentences: list[Sentence] = []
        self.passages: list[Passage] = []
        self._starts: list[int] = []
        for text, exposure in passages:
            start = len(self.text)
            for written, line in copy.written(text, in_a_line=in_a_line):
                self._add(Sentence(written, copy.sentence(written), line))
            if self.text[start:].strip():
                self.passages.append(Passage(start, len(self.text), exposure))
            self._add(Sentence("\n", "\n", ""))

    @classmethod
    def all_of(cls, work: Work, copy: PublicCopy) -> Iterator["Reading"]:
        """Each line, which is set alone, and then all else of the work that may be seen outside."""
        for line in work.lines:
            yield cls([(line.text, "public")], copy, in_a_line=True)
            yield cls([(plain(line.use), "directions")], copy)
        rest = work.model_copy(update={"lines": []}).passages()
        yield cls(((plain(prose), seen) for prose, seen in rest if seen != "internal"), copy)

    def places(self, start: int, end: int) -> tuple[int, ...]:
        """The sentences under these characters. A label is not at fault, and stands over other copy too."""
        under = range(bisect_right(self._starts, start) - 1, bisect_left(self._starts, end))
        places = tuple(n for n in under if self.sentences[n].shown.strip())
        return tuple(n for n in places if not labels_wording(self.sentences[n].written)) or places

    def at(self, places: Sequence[int]) -> Quoted:
        shown = [self.sentences[n].shown for n in places]
        return Quoted(
            quote=" ".join(shown), sentences=[self.sentences[n].written for n in places], shown=shown
        )

    def is_one_line(self, places: Sequence[int]) -> bool:
        lines = {self.sentences[n].line for n in places}
        return len(lines) == 1 and "" not in lines

    def _add(self, sentence: Sentence) -> None:
        self.sentences.append(sentence)
        self._starts.append(len(self.text))
        self.text += sentence.shown
