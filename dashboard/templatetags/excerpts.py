import re

from django import template
from django.utils.safestring import SafeString

from exports.html.elements import joined
from exports.html.figures import mark_element

register = template.Library()

MARKS = re.compile(r"((?:[†‡§¶][ADSF]\d+)+)")


@register.filter
def with_raised_marks(text: str) -> SafeString:
    """Sets figures' marks as a document does, so that "2,909§D19" is not read as one number."""
    return joined(mark_element(part) if n % 2 else part for n, part in enumerate(MARKS.split(text)))
