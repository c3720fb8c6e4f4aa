"""What the public would read: copy with its ids filled in, and with what is at fault left out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from departments.claims import Restrictions
from departments.work import Work, plain
from prose.references import as_shown, without_typed_marks
from prose.segments import Prose
from prose.sentences import SENTENCE_END

SLOT = re.compile(r"\[([KLTV]\d{1,4})\]")
# As writers also type one: in braces, doubled, or with a stop of its own after it.
LOOSE_SLOT = re.compile(r"[\[{]{1,2} ?([KLTV]\d{1,4}) ?[\]}]{1,2}\.?")
BREAK = re.compile(rf"(\s*)(\[[KLTV]\d{{1,4}}\])(\s*)|({SENTENCE_END.pattern})")


def public_words(text: str) -> str:
    return as_shown(LOOSE_SLOT.sub(r"[\1]", without_typed_marks(text))).strip()


def sentences_of(text: str) -> list[str]:
    """Sentences, ids and the spaces between them, which together are the text."""
    return [piece for piece in BREAK.split(text) if piece]


@dataclass(frozen=True)
class PublicCopy:
    lines: Mapping[str, str]
    claims: Mapping[str, str]  # what stands for each: its cleared wording, a substitute, or nothing
    withheld: Mapping[str, str] = field(default_factory=dict)  # what stands in place of each sentence

    @classmethod
    def as_drafted(cls, works: Iterable[Work], registers: Restrictions) -> "PublicCopy":
        return cls(
            lines={line.ref: line.text for work in works for line in work.lines},
            claims={c.ref: next(iter(registers.substitutes_for(c.ref)), "") for c in registers.claims},
        )

    def sentence(self, sentence: str, *, in_a_line: bool = False) -> str:
        if sentence in self.withheld:
            return self.withheld[sentence]
        ref = slot[1] if (slot := SLOT.fullmatch(sentence)) else ""
        if ref in self.lines and not in_a_line:
            return self.text(self.lines[ref], in_a_line=True)
        return self.claims.get(ref, sentence)

    def text(self, text: str, *, in_a_line: bool = False) -> str:
        filled = "".join(self.sentence(sentence, in_a_line=in_a_line) for sentence in sentences_of(text))
        return re.sub(r" {2,}", " ", filled).strip()

    def of(self, work: Work) -> Work:
        return work.rewritten(
            lambda prose, seen: prose if seen == "internal" else Prose.of(self.text(plain(prose)))
        )
