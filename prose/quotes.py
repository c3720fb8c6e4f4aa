"""Typed quotes and apostrophes as a typesetter would set them. For display: what is stored stays as typed."""

from functools import cache, lru_cache

from markdown_it import MarkdownIt

from prose.segments import Cite, Prose

ENGLISH = "“”‘’"  # opening and closing, double and then single
QUOTES = {
    language: quotes
    for quotes, languages in {
        "„“‚‘": "de cs sk sl bg lt et is",
        "„”‚’": "pl hu ro hr",
        "«»“”": "fr es it ca el ar fa",
        "«»‘’": "no nb nn ru uk",
        "””’’": "sv fi",
        "": "he yi",  # the same keys make their abbreviations
    }.items()
    for language in languages.split()
}
FOR_A_FIGURE = "x"


def curled(prose: Prose, language: str) -> Prose:
    """A quote with no partner, as in 27" screens, is left as it is."""
    typed = "".join([s if isinstance(s, str) else FOR_A_FIGURE for s in prose.segments])
    has_quotes = "'" in typed or '"' in typed
    if not has_quotes or not (quotes := QUOTES.get(language.partition("-")[0], ENGLISH)):
        return prose
    text, start, segments = _curled(typed, quotes), 0, list[str | Cite]()
    for segment in prose.segments:
        end = start + len(segment if isinstance(segment, str) else FOR_A_FIGURE)
        segments.append(text[start:end] if isinstance(segment, str) else segment)
        start = end
    return Prose.of(*segments)


@lru_cache(maxsize=2048)
def _curled(typed: str, quotes: str) -> str:
    """The parser changes control characters too, so only its quotes are taken."""
    (line,) = _parser(quotes).parseInline(typed.replace("\r", " "))
    parsed = "".join(token.content for token in line.children or ())
    return "".join(new if old in "'\"" else old for old, new in zip(typed, parsed, strict=True))


@cache
def _parser(quotes: str) -> MarkdownIt:
    """It knows no Markdown: only its rule for quotes is on."""
    return MarkdownIt("zero", {"typographer": True, "quotes": quotes}).enable("smartquotes")
