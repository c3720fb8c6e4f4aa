"""What the public would read: copy with its ids filled in, and with what is at fault left out."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from departments.claims import Restrictions
from departments.work import Work, plain
from prose.references import REFERENCE, without_typed_marks
from prose.segments import Prose
from prose.sentences import SENTENCE_END

SLOT = re.compile(r"\[([KLTV]\d{1,4})\]")
# As writers also type one: in braces, doubled, or with a stop of its own after it.
LOOSE_SLOT = re.compile(r"[\[{]{1,2} ?([KLTV]\d{1,4}) ?[\]}]{1,2}\.?")
ID_LABEL = re.compile(r" ?\(id [KLTV]\d{1,4}\)")
ENTITY = re.compile(r"&#?\w+;")  # closed, unlike the "&not" of "pens&notebooks"
BREAK = re.compile(rf"((?<!\s)\s+)?(\[[KLTV]\d{{1,4}}\])(\s*)|({SENTENCE_END.pattern})")
MOST_ESCAPINGS = 8  # of an entity within an entity. Each is another pass over the text


def public_words(text: str) -> str:
    """As it would finally be seen. A reference that shows no value stays as typed, to be found at fault."""
    text = ID_LABEL.sub("", text)
    for _ in range(MOST_ESCAPINGS):
        if text == (seen := without_typed_marks(ENTITY.sub(lambda entity: html.unescape(entity[0]), text))):
            break
        text = seen
    else:
        text = without_typed_marks(text.replace("&", "& "))  # so that no later reader finds an entity in it
    text = LOOSE_SLOT.sub(r"[\1]", text)
    return REFERENCE.sub(lambda reference: (reference["shown"] or "").strip() or reference[0], text).strip()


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

    def labelled(self) -> "PublicCopy":
        """For a model, which must both read the words and know the id that brought them in."""

        def label(texts: Mapping[str, str]) -> dict[str, str]:
            return {ref: text and f"{text} (id {ref})" for ref, text in texts.items()}

        return PublicCopy(label(self.lines), label(self.claims))

    def written(self, text: str, *, in_a_line: bool = False) -> Iterator[tuple[str, str]]:
        """Its sentences and those of the lines that it includes, with the line's id. A line includes none."""
        for sentence in sentences_of(text):
            if (ref := _called_for(sentence)) in self.lines and not in_a_line:
                yield from ((own, ref) for own in sentences_of(self.lines[ref]))
            else:
                yield sentence, ""

    def sentence(self, sentence: str) -> str:
        if sentence in self.withheld:
            return self.withheld[sentence]
        return self.claims.get(_called_for(sentence), sentence)

    def text(self, text: str, *, in_a_line: bool = False) -> str:
        filled = "".join(self.sentence(sentence) for sentence, _ in self.written(text, in_a_line=in_a_line))
        return re.sub(r" {2,}", " ", filled).strip()

    def of(self, work: Work) -> Work:
        filled = work.rewritten(
            lambda prose, seen: prose if seen == "internal" else Prose.of(self.text(plain(prose)))
        )
        for line in filled.lines:
            line.text = self.text(self.lines[line.ref], in_a_line=True)
        return filled


def _called_for(sentence: str) -> str:
    return slot[1] if (slot := SLOT.fullmatch(sentence)) else ""
