"""A client's brand notes and standing banned phrases, which are for the agency's staff and its runs."""

import re
from collections.abc import Sequence
from uuid import UUID

from accounts.actors import Actor, record
from accounts.agencies import client_for
from accounts.branding.models import Guidance
from accounts.errors import Refused
from accounts.models import Client

LONGEST_NOTES = 4_000  # a page and a half, which every call of a run pays to read
MOST_PHRASES = 100
LONGEST_PHRASE = 100
FEWEST_LETTERS = 3  # a shorter phrase would bar half the language
NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def guidance_in_force(client_id: UUID | None) -> Guidance | None:
    return Guidance.objects.filter(client=client_id).order_by("pk").last() if client_id else None


def guidance_for(actor: Actor, client_id: UUID) -> Guidance:
    """Empty if nobody has written any."""
    return guidance_in_force(client_for(actor, client_id).id) or Guidance()


def set_guidance(
    actor: Actor, client_id: UUID, notes: str | None = None, banned_phrases: Sequence[str] | None = None
) -> None:
    """What is left out stays as it is. Runs that have started keep what they started with."""
    client = client_for(actor, client_id)
    actor.require("write")
    Client.objects.select_for_update(no_key=True).get(pk=client_id)  # so that two changes at once both count
    was = guidance_for(actor, client_id)
    notes = was.notes if notes is None else _tidy_notes(notes)
    phrases = was.banned_phrases if banned_phrases is None else _tidy_phrases(banned_phrases)
    if (notes, phrases) != (was.notes, was.banned_phrases):
        Guidance.objects.create(client=client, notes=notes, banned_phrases=phrases)
        record(actor, "client.guidance_set", client, notes_changed=notes != was.notes, banned=phrases)


def _tidy_notes(notes: str) -> str:
    notes = "\n".join(notes.strip().splitlines())
    if len(notes) > LONGEST_NOTES:
        raise Refused(
            f"Brand notes have at most {LONGEST_NOTES:,} characters, and these have {len(notes):,}."
        )
    if NOT_TEXT.search(notes):
        raise Refused("The brand notes hold characters that are not text.")
    return notes


def _tidy_phrases(typed: Sequence[str]) -> list[str]:
    phrases: dict[str, str] = {}
    for phrase in filter(None, (" ".join(line.split()) for line in typed)):
        if NOT_TEXT.search(phrase):
            raise Refused("A banned phrase holds characters that are not text.")
        if len(phrase) > LONGEST_PHRASE:
            raise Refused(f"A banned phrase has at most {LONGEST_PHRASE} characters. Give each on its own.")
        if sum(map(str.isalnum, phrase)) < FEWEST_LETTERS:
            raise Refused(f"{phrase!r} is too short to ban. A phrase has at least {FEWEST_LETTERS} letters.")
        phrases.setdefault(phrase.casefold(), phrase)
    if len(phrases) > MOST_PHRASES:
        raise Refused(f"A client has at most {MOST_PHRASES} banned phrases.")
    return list(phrases.values())
