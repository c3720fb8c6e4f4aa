"""Citations. Code numbers the pages that a vendor returned, and only those can be shown as sources."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice

from debates.transcript import Note
from exports.wording import Wording
from prose.references import without_figures
from prose.scanner import scan
from prose.segments import Prose
from provenance.scribe import Scribe
from providers.types import Source

ADDRESS = re.compile(r"(?i)(?:https?://|\bwww\.)[^\s<>()\[\]]*[^\s<>()\[\].,;:!?\"'”]")
MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\(((?i:https?)://[^\s()]*)\)")
CITATION = re.compile(r" ?\[(?:(?i:sources?) ?)?(\d{1,3}(?: ?[,;] ?\d{1,3})*)\]")
# With no research there is nothing to cite, and only what stands apart is taken for an attempt: not `row[1]`.
SET_APART = re.compile(rf"(?<=\S)(?= \[){CITATION.pattern}")
AFTER_ITS_STOP = re.compile(rf"([.!?。！？؟])((?:{CITATION.pattern})+)")
# Not after "Dr." or an initial, and not inside a reference. In doubt it splits: a citation then covers less.
SENTENCE_BREAK = re.compile(
    r"(?:(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMS][rst]\.)\s+(?=[^a-z])|(?<=[.!?][\"”’)])\s+|(?<=[。！？؟]))(?![^{}]{0,620}\})"
)


@dataclass
class Page:
    number: int
    url: str
    title: str
    excerpts: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return f"[{self.number}]"

    def label(self, language: str) -> Prose:
        return Prose.of(without_figures(" ".join(self.title.split()), language))


@dataclass
class Library:
    say: Wording
    topic: str
    researched: bool
    pages: dict[int, Page] = field(default_factory=dict)

    def shelve(self, sources: Iterable[Source]) -> list[Page]:
        """The pages that these passages are from."""
        found: dict[int, Page] = {}
        for source in sources:
            page = self._at(source.url) or Page(len(self.pages) + 1, source.url, source.title)
            self.pages[page.number] = found[page.number] = page
            if source.excerpt and source.excerpt not in page.excerpts:
                page.excerpts.append(source.excerpt)
        return list(found.values())

    def notes_on(self, *said: Prose) -> list[Note]:
        """A link to each page that is cited."""
        say, words = self.say, " ".join(prose.spell(lambda _: "") for prose in said)
        return [
            Note(label=f"{say.phrases['source']} {page.mark}", text=page.label(say.language), url=page.url)
            for page in self._pages_in(words)
        ]

    def invents(self, text: str) -> bool:
        strange = (a for a in ADDRESS.findall(text) if not self._at(a) and not self._in_topic(a))
        unlisted = _numbers_cited(text) - self.pages.keys() if self.researched else SET_APART.search(text)
        return any(strange) or bool(unlisted)

    def with_numbers(self, text: str) -> str:
        """A page's address becomes its number. Any other goes, unless the topic itself gave it."""

        def cite(address: re.Match[str]) -> str:
            return page.mark if (page := self._at(address[0])) else address[0] * self._in_topic(address[0])

        text = ADDRESS.sub(cite, MARKDOWN_LINK.sub(r"\1 \2", text))
        text = re.sub(r"(?<= )\(\s*(\[\d+\])?\s*\)", r"\1", text)  # the brackets that it stood in
        return re.sub(r" (?=[.,](?:\W|$))", "", " ".join(text.split()))

    def prose(self, scribe: Scribe, text: str) -> Prose:
        """For a question or a piece of advice: it may cite, but it is no evidence if it does not."""
        return Prose.joined(" ", (said for said, _ in self._sentences(scribe, text)))

    def evidence(self, scribe: Scribe, text: str) -> Prose:
        """With research on, whatever cites no page is marked as speculation."""
        parts = []
        for sourced, sentences in groupby(self._sentences(scribe, text), key=lambda sentence: sentence[1]):
            said = Prose.joined(" ", (said for said, _ in sentences))
            bare = sourced or not self.researched
            parts.append(said if bare else Prose.of("[", self.say("speculation"), ": ", said, "]"))
        return Prose.joined(" ", parts)

    def _sentences(self, scribe: Scribe, text: str) -> Iterator[tuple[Prose, bool]]:
        """Each with whether it has a source."""
        text = self.with_numbers(text)
        for sentence in (
            SENTENCE_BREAK.split(AFTER_ITS_STOP.sub(r"\2\1", text)) if self.researched else [text]
        ):
            pages, entered = self._pages_in(sentence), len(scribe.register.entries)
            if said := scribe.prose(self._unmarked(sentence)):
                if pages:
                    self._credit(scribe, entered, pages)
                yield Prose.joined(" ", [said, *(page.mark for page in pages)]), bool(pages)

    def _unmarked(self, sentence: str) -> str:
        """Only code sets square brackets, so a speaker can neither forge its marks nor step out of them."""
        if not self.researched:
            return SET_APART.sub("", sentence)
        copied = rf"(?i)\[{re.escape(self.say.phrases['speculation'])}(?::|\])\s*|[\[\]]"
        return re.sub(copied, "", CITATION.sub("", sentence))

    def _credit(self, scribe: Scribe, entered: int, pages: list[Page]) -> None:
        """Names the source in the entries just made, and says whether the vendor's passage bears them out."""
        entries = scribe.register.entries
        sources = "; ".join(f"{page.mark} {page.url}" for page in pages)
        quoted = [found for page in pages for excerpt in page.excerpts for found in scan(excerpt)]
        ranges = {(found.value, found.value if found.high is None else found.high) for found in quoted}
        for ref, entry in list(islice(entries.items(), entered, None)):
            seen = (entry.low, entry.high) in ranges
            basis = self.say("basis_quoted" if seen else "basis_attributed", sources=sources)
            entries[ref] = entry.model_copy(update={"basis": basis, "validate_by": self.say("open_source")})

    def _in_topic(self, address: str) -> bool:
        return address in ADDRESS.findall(self.topic)

    def _at(self, url: str) -> Page | None:
        return next((page for page in self.pages.values() if page.url == url), None)

    def _pages_in(self, text: str) -> list[Page]:
        return [self.pages[number] for number in sorted(_numbers_cited(text)) if number in self.pages]


def _numbers_cited(text: str) -> set[int]:
    return {int(number) for cited in CITATION.findall(text) for number in re.findall(r"\d+", cited)}
