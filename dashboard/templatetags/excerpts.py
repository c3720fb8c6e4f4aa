import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

MARKS = re.compile(r"((?:[†‡§¶][ADSF]\d+)+)")


@register.filter
def with_raised_marks(text: str) -> SafeString:
    """Sets figures' marks as a document does, so that "2,909§D19" is not read as one number."""
    parts = (
        format_html("<sup>{}</sup>", part) if n % 2 else part for n, part in enumerate(MARKS.split(text))
    )
    return format_html_join("", "{}", ((part,) for part in parts))
