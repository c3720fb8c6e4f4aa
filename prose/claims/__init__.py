"""The checks that code makes on public copy before any model does.

`find_claims` finds English wording that needs substantiation, `find_phrases` banned phrases, and
`find_figures` figures that must stay inside. Each looks a bounded way from a word, so time is linear.
"""

from prose.claims.banned import find_phrases
from prose.claims.found import EVIDENCE, ClaimFound, ClaimKind, FigureFound, PhraseFound
from prose.claims.internal import find_figures
from prose.claims.wording import find_claims

__all__ = [
    "EVIDENCE",
    "ClaimFound",
    "ClaimKind",
    "FigureFound",
    "PhraseFound",
    "find_claims",
    "find_figures",
    "find_phrases",
]
