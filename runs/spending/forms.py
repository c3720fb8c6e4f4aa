from collections.abc import Mapping
from typing import Any

from django import forms

from accounts.forms import text_field
from providers.types import Role

JOBS: dict[Role, str] = {
    "builder": "Grounds the brief and debates. It makes most of the calls.",
    "adversary": "Audits the debate. Best from another vendor than the builder.",
    "synthesiser": "Weighs the debate and decides.",
    "utility": "Does small jobs, such as reading a brief.",
}


class ModelsForm(forms.Form):
    def __init__(self, data: Any, chosen: Mapping[str, str], usual: Mapping[Role, str]) -> None:
        super().__init__(data, initial=dict(chosen))
        for role, job in JOBS.items():
            field = text_field(
                role.capitalize(), usual.get(role, "VENDOR:NAME"), required=False, help_text=job
            )
            field.widget.attrs |= {"list": "model-names", "spellcheck": "false"}
            self.fields[role] = field


class LimitsForm(forms.Form):
    run_limit_usd = text_field("For each run, in dollars", help_text="An admin can raise it for one run.")
    month_limit_usd = text_field("For each month, in dollars", help_text="A calendar month, in UTC.")
