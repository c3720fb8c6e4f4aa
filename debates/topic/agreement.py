"""Only code reports agreement, from the closings. A model's own report of one is struck out."""

import re

from debates.topic.citing import SENTENCE_BREAK

_PEOPLE = r"sides?|personas?|panell?ists?|speakers?|panel"
_ALL = (
    rf"every(?:one|body)|(?:they|we) (?:all|both)|(?:all|both|every) (?:\w+ )?(?:{_PEOPLE})"
    r"|all (?:three|four|five|of them|of us)|the (?:whole )?(?:panel|panell?ists|personas|speakers)"
)
_AGREE = (
    r"agree[sd]?|accept(?:s|ed)?|concur(?:s|red)?|converge[sd]?|endorse[sd]?"
    r"|(?:is|are|was|were) (?:agreed|united|in agreement)"
)
# English only. Elsewhere the prompt forbids such a claim, and the count of sides is printed beside it.
CLAIM = re.compile(
    rf"(?i)\b(?:(?:{_ALL})(?: (?:now|also|broadly|largely|ultimately|has|have))* (?:{_AGREE})"
    r"|all agreed?|(?:is|was|are|were) unanimous|unanimously|it (?:is|was) agreed|the consensus (?:is|was)"
    r"|no(?:body| one) (?:dispute[sd]|disagree[sd]|contest(?:s|ed))"
    r"|(?:reached|there is|there was) (?:an? )?(?:broad |clear |full )?(?:consensus|agreement))\b"
)
NOT_ASSERTED = re.compile(r"(?i)\b(?:not|if|unless|whether|until|once) $")


def _is_asserted(claim: re.Match[str]) -> bool:
    return not NOT_ASSERTED.search(claim.string, max(0, claim.start() - len(" whether ")), claim.start())


def without_claims(text: str) -> tuple[str, list[str]]:
    """The sentences that report no agreement, and the words by which each of the others did."""
    kept, claims = [], []
    for sentence in SENTENCE_BREAK.split(text):
        found = [claim[0] for claim in CLAIM.finditer(sentence) if _is_asserted(claim)]
        claims += found
        if not found:
            kept.append(sentence)
    return " ".join(kept), claims
