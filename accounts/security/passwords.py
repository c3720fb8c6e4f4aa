"""A password validator. Few of Django's common passwords are long enough for its list to matter."""

import re
from typing import Any

from django.core.exceptions import ValidationError

PRODUCT = "obelus"
OUR_WORDS = ("agency", "marketing", "campaign", "strategy", "operator")
LEAST_SCORE = 4  # ten billion guesses: zxcvbn gives a 3 to any three pieces, as in Summer2027!!
JUDGED_LENGTH = 72  # the most that it takes; the password itself is never cut


class HardToGuess:
    def validate(self, password: str, user: Any = None) -> None:
        from zxcvbn import zxcvbn

        email = getattr(user, "email", "")
        known = [*OUR_WORDS, email, *email.split("@"), *re.findall(r"\w+", email)]
        if PRODUCT in password.lower():
            raise ValidationError("A password that holds “Obelus” is easy to guess.", "easy_to_guess")
        if password and zxcvbn(password[:JUDGED_LENGTH], known)["score"] < LEAST_SCORE:
            raise ValidationError(
                "This password is easy to guess. Add another word or two, of your own.", "easy_to_guess"
            )

    def get_help_text(self) -> str:
        return "Use a few unrelated words, and not your address or “Obelus”."
