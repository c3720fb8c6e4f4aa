"""Cut a text into words, each spelled one way however it was typed."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from babel import Locale

from prose.scanner.folding import fold

LONGEST_STEMMED = 60  # letters: a longer run is no word, and is not worth remembering
REMEMBERED_WORDS = 50_000  # a large vocabulary, in a few megabytes

# Folding would spell the marks out as letters on the end of their word, and drop the backtick.
BEFORE_FOLDING = str.maketrans("™℠‘ʼ´`", "  ''''")
# Cyrillic and Greek letters that pass for Latin ones in either case, and Latin ones with no accent to strip.
LOOKALIKES = str.maketrans(
    "авекмнорстухѕіјԁһӏԛԝαβεζηικμνορτυχıɡɑøłđ", "abekmhopctyxsijdhlqwabezhikmnoptyxigaold"
)
SPELLINGS = (
    (re.compile(r"(?<=\w{3}[iy])z(?=e|ing|ation)"), "s"),
    (re.compile(r"(?<=\w\w)our(?=$|s$|ed$|ing$|ite|less|ful)"), "or"),
)
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, kana and Han: any letter may end a word
PIECE = re.compile(rf"\d+(?:[.,]\d+)*|[{UNSPACED}]|[^\W\d_{UNSPACED}]+|[^\s]|[\n\r\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class Piece:
    """A word, a numeral, a sign or a line break, and where it is in the source."""

    key: str
    start: int
    end: int
    written: str  # with its capitals and accents


def pieces(text: str) -> list[Piece]:
    folded = fold(text.translate(BEFORE_FOLDING))
    return [
        Piece(spelled(match[0]), *folded.source_span(*match.span()), match[0])
        for match in PIECE.finditer(folded.text)
    ]


@lru_cache(maxsize=REMEMBERED_WORDS)
def spelled(word: str) -> str:
    """In lower case with no accents, look-alike letters, or difference between Britain and America."""
    word = word.casefold()
    if not word.isascii():
        letters = unicodedata.normalize("NFD", word)
        word = _as_latin("".join(letter for letter in letters if not unicodedata.combining(letter)) or word)
    for variant, usual in SPELLINGS:
        word = variant.sub(usual, word)
    return word


def _as_latin(word: str) -> str:
    latin = word.translate(LOOKALIKES)
    return latin if latin.isascii() else word


def stem(word: str, language: str = "en") -> str:
    """What the forms of a word share. In a language with no stemmer, the word itself."""
    return word if len(word) > LONGEST_STEMMED else _stem(word, language)


@lru_cache(maxsize=REMEMBERED_WORDS)
def _stem(word: str, language: str) -> str:
    import snowballstemmer  # type: ignore[import-untyped]

    name = _english_name(language)
    if name not in snowballstemmer.algorithms():
        return spelled(word)
    # A stemmer keeps state as it works, so threads cannot share one.
    return spelled(snowballstemmer.stemmer(name).stemWord(word) or word)


@cache
def _english_name(language: str) -> str:
    code = re.split("[-_]", language.lower())[0]
    return "english" if code == "en" else str(Locale("en").languages.get(code, "")).lower()
