"""Directions go to a designer. The wording that they give, to be set, is copy like any other."""

import re

LABEL = r"""\b(?:headline|sub-?head|tag-?line|strap-?line|caption|small\ print|fine\ print|disclaimer
    |qualifier|legal\ line|footnote|button|call\ to\ action|cta|copy|text|wording)"""
GIVEN_WORDING = re.compile(
    rf"""["“„«][^"“”«»\n]{{1,400}}["”“»]|(?<!\w)['‘][^'‘’\n]{{1,400}}['’](?!\w)
    |{LABEL}\ ?(?::|reads|says|should\ (?:read|say))\s*.*""",
    re.IGNORECASE | re.VERBOSE,
)
BARE_LABEL = re.compile(rf"(?:\w+\ )?{LABEL}s?\ ?:?", re.IGNORECASE | re.VERBOSE)
SIZE = re.compile(r"[\d.]+ ?(?:pt|px|mm|cm)")


def labels_wording(text: str) -> bool:
    """Whether it only announces wording, as "Headline:" or a column headed "Small print" does."""
    return bool(BARE_LABEL.fullmatch(text.strip()))
