"""What counts as a word, in any language. The index, the query and the highlighting all ask here.

PostgreSQL's own parser keeps accents, and takes a sentence of Chinese for one word, so it is given lexemes.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Accents, and the vowel points of Hebrew and Arabic, which people leave out when they type.
OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\u3099\u309a]")
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff"  # Thai to Chinese
LETTER = f"(?:[^\\W_{UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"  # Indic vowel signs are no \w
WORD = re.compile(f"([{UNSPACED}]+)|{LETTER}+")
LONGEST_WORD = 60
SHORTEST_PREFIX = 3  # one or two letters begin too many words to narrow anything
MOST_BYTES = 900_000  # a tsvector holds a megabyte


class Term(NamedTuple):
    text: str
    is_prefix: bool
    is_unspaced: bool

    @property
    def pattern(self) -> str:
        """Where it is in folded text."""
        if self.is_unspaced:
            return self.text
        return f"(?<!{LETTER}){self.text}" + (f"{LETTER}*" if self.is_prefix else f"(?!{LETTER})")


def fold(text: str) -> str:
    return OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())


def lexemes(text: str) -> list[str]:
    """Once each. A script without spaces gives every pair of neighbours, and its last character."""
    found: dict[str, None] = {}
    for word in WORD.finditer(fold(" ".join(dict.fromkeys(text.split())))):
        found.update(dict.fromkeys([*_pairs(word[0]), word[0][-1]] if word[1] else [word[0][:LONGEST_WORD]]))
    return list(_within_limit(found))


def terms_of(query: str) -> list[Term]:
    terms = []
    for word in WORD.finditer(fold(query)):
        if word[1]:
            terms += [Term(pair, False, True) for pair in _pairs(word[0])] or [Term(word[0], True, True)]
        else:
            terms.append(Term(word[0][:LONGEST_WORD], len(word[0]) >= SHORTEST_PREFIX, False))
    return list(dict.fromkeys(terms))


def tsquery(terms: Iterable[Term]) -> str:
    """A term holds only letters and digits, so nothing in it needs escaping."""
    return " & ".join(f"'{term.text}'{':*' * term.is_prefix}" for term in terms)


def _pairs(characters: str) -> list[str]:
    return [characters[place : place + 2] for place in range(len(characters) - 1)]


def _within_limit(words: Iterable[str]) -> Iterator[str]:
    size = 0
    for word in words:
        if (size := size + len(word.encode())) > MOST_BYTES:
            return
        yield word
