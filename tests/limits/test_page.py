import re
from pkgutil import resolve_name

from config import ROOT
from runs.options import Option
from tests.limits.stated import PAGE, STATED, stated


def in_the_code(name):
    path, *keys = re.split(r"(?<=KINDS)\.(\w+)\.", name)
    value = resolve_name(path)
    if keys:
        return getattr(value[keys[0]], keys[1])
    return max(value.choices) if isinstance(value, Option) else value


def test_the_page_and_the_code_agree():
    assert len(STATED) == PAGE.count("` |\n")  # or a row is in a form that is not checked
    assert {name: in_the_code(name) for name in STATED} == STATED


def test_the_proxy_lets_the_largest_upload_through_and_little_more():
    assert (
        f"max_size {stated('LARGEST_TOTAL_BYTES') // 2**20 + 1}MiB" in (ROOT / "deploy/Caddyfile").read_text()
    )
