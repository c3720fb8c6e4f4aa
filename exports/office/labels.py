"""What a single page, slide or sheet must say of itself, since it may be passed on without the rest."""

from collections.abc import Iterable, Mapping

from exports.editions import MODEL_WRITTEN, Edition
from prose.segments import Prose
from provenance.figures import GLYPHS, NO_GUESS_MARK, Origin
from provenance.sheet import Sheet


def notice_labels(edition: Edition, words: Mapping[str, str]) -> dict[str, str]:
    """The gravest notices in a word or two, by their kind."""
    kinds = {notice.kind: f"label_{notice.kind}" for notice in edition.notices()}
    # By its notice, since a client's copy knows nothing of its run.
    if any(notice.text == Prose.of(MODEL_WRITTEN) for notice in edition.notices()):
        kinds["simulated"] = "label_model_written"
    return {kind: words[key] for kind, key in kinds.items() if key in words}


def key_to_marks(sheet: Sheet, refs: Iterable[str], words: Mapping[str, str]) -> dict[str, str]:
    """What each sign means, of those that these figures carry."""
    used = "".join(map(sheet.mark, refs))
    signs = GLYPHS | {Origin.PLANNED: NO_GUESS_MARK, Origin.DANGLING: "?"}
    return {sign: words[f"origin_{origin}"] for origin, sign in signs.items() if sign in used}
