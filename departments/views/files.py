"""A package's downloads, told from its standing alone so that a page need not read the document."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse

from departments.package import Standing
from departments.parts import NOT_APPROVED, PARTS, press_kit
from exports.files import TYPES
from exports.views.downloads import FOR_A_PART, Download, downloads
from runs.models import Run


class Files(NamedTuple):
    title: str
    about: str
    downloads: list[Download]
    why_not: str = ""


def files_of(run: Run, standing: Standing) -> list[Files]:
    def links(types: Iterable[str], **query: str) -> list[Download]:
        return downloads(types, lambda name: reverse("download", args=[run.id, name], query=query))

    offered = [Files("Whole package", "With its registers, for the agency.", links(TYPES))]
    for part in PARTS:
        why_not = NOT_APPROVED.get(standing, "") if part.cut is press_kit else ""
        offered.append(Files(part.title, part.about, links(FOR_A_PART, part=part.name), why_not))
    return offered
