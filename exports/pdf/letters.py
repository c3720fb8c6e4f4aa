"""Which font draws each character, and what is done with one that none draws. Nothing is printed as a box."""

import re
import unicodedata
from collections.abc import Iterable

from arabic_reshaper.letters import LETTERS_ARABIC
from fontTools.unicodedata import script, script_name

from accounts.branding.fonts import check_font
from accounts.errors import Refused
from exports.pdf.fonts import bundled_characters, cut_down, machine_font_for

# Scripts whose letters can be set one after another, and Arabic, which has a code for each joined form.
PRINTABLE_SCRIPTS = {
    *("Zyyy", "Zinh", "Zzzz", "Latn", "Grek", "Cyrl", "Arab", "Hebr", "Armn", "Geor", "Ethi"),
    *("Hani", "Hira", "Kana", "Hang", "Bopo", "Cher", "Cans", "Tfng", "Yiii", "Copt", "Brai"),
}
# Controls, selectors, skin tones and the like, which only modify a neighbour. Persian needs its non-joiner.
UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200d\u202a-\u202e\u2060-\u206f\u20e3\ud800-\udfff\ufe00-\ufe0f"
    "\ufeff\U0001f3fb-\U0001f3ff\U000e0000-\U000e01ef]"
)
FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
FIRST_FLAG_LETTER = 0x1F1E6
INSTEAD = "export it as Word or HTML."


class Letters:
    def __init__(self, texts: Iterable[str], agencys_font: bytes = b"") -> None:
        """Refuses a document that cannot be printed properly."""
        wanted = {character for character in _tidy(" ".join(texts)) if not character.isspace()}
        _refuse_unshaped(wanted)
        missing = wanted - bundled_characters()
        self.other_fonts: list[bytes] = []
        face = check_font(agencys_font) if agencys_font else None
        while missing:
            if face and (drawn := {each for each in missing if ord(each) in face.unicodes}):
                self.other_fonts.append(cut_down(face, drawn))
                missing -= drawn
            if not (lacking := {each for each in _letters_in(missing) if not _in_plainer_letters(each)}):
                break
            if not (face := machine_font_for(lacking)):
                raise Refused(
                    f"No font here can print this document's {_described(lacking)}. Add a font that has "
                    f"them under Settings, Brand, or install one on the server. Otherwise, {INSTEAD}"
                )
        self._stand_ins = {ord(each): _in_plainer_letters(each) or _name_of(each) for each in missing}

    def printable(self, text: str) -> str:
        return _tidy(text).translate(self._stand_ins)


def _tidy(text: str) -> str:
    text = FLAG.sub(lambda flag: f"[{''.join(chr(ord(c) - FIRST_FLAG_LETTER + 65) for c in flag[0])}]", text)
    text = text.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}")  # or a line could break at it
    return unicodedata.normalize("NFC", UNSEEN.sub("", text))


def _refuse_unshaped(characters: set[str]) -> None:
    unshaped = {
        letter
        for letter in _letters_in(characters)
        if script(letter) not in PRINTABLE_SCRIPTS or _is_unjoinable(letter)
    }
    if unshaped:
        raise Refused(f"A PDF cannot shape this document's {_described(unshaped)} properly, so {INSTEAD}")


def _is_unjoinable(letter: str) -> bool:
    """Pashto and Sindhi, say, have letters for whose joined forms Unicode has no codes."""
    is_arabic_letter = script(letter) == "Arab" and unicodedata.category(letter) == "Lo"
    return (
        is_arabic_letter
        and not unicodedata.decomposition(letter).startswith("<")
        and (letter not in LETTERS_ARABIC)
    )


def _letters_in(characters: set[str]) -> set[str]:
    """Those that words are made of. A sign or an emoji can be named instead, and a word cannot."""
    return {c for c in characters if c.isalnum() or unicodedata.category(c) in ("Mn", "Mc")} - {
        c for c in characters if script(c) == "Zyyy" and unicodedata.category(c) != "Lm"
    }


def _described(letters: set[str]) -> str:
    scripts = sorted({script_name(script(letter)) for letter in letters} - {"Common", "Inherited"})
    examples = " ".join(sorted(letters, key=lambda letter: (not letter.isalpha(), letter))[:3])
    return f"{' and '.join(scripts)} letters, such as {examples}".lstrip()


def _in_plainer_letters(character: str) -> str:
    """A bold mathematical A is an A. Empty if there is nothing plainer that can be drawn."""
    plainer = unicodedata.normalize("NFKC", character)
    return plainer if plainer != character and bundled_characters().issuperset(plainer) else ""


def _name_of(character: str) -> str:
    return f"[{unicodedata.name(character, '').lower() or f'U+{ord(character):04X}'}]"
