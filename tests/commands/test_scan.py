import json

import pytest

from tests.config.processes import assert_refused, run_obelus


@pytest.fixture
def scan(tmp_path):
    def run(content, *arguments, **env):
        (tmp_path / "text.txt").write_bytes(content)
        done = run_obelus(
            "scan", tmp_path / "text.txt", *arguments, env={"OBELUS_HOME": str(tmp_path), **env}
        )
        assert not (tmp_path / "postgres/data").exists()
        return done

    return run


def test_every_line_has_its_object_and_its_number(scan):
    text = "\nOnly 60% stay.\r\n\r\nIn March\x0c2027\u2028we pay €1,800–2,000.\r  \nNo end of line: 3.5x"

    lines = list(map(json.loads, scan(text.encode(), "--json").stdout.splitlines()))

    assert [{"line": line["line"], "figures": line["figures"]} for line in lines] == [
        {"line": 1, "figures": []},
        {"line": 2, "figures": [{"text": "60%", "value": 60, "high": None}]},
        {"line": 3, "figures": []},
        {"line": 4, "figures": [{"text": "€1,800–2,000", "value": 1800, "high": 2000}]},
        {"line": 5, "figures": []},
        {"line": 6, "figures": [{"text": "3.5x", "value": 3.5, "high": None}]},
    ]


def test_each_line_lists_its_claims(scan):
    lines = scan(b"Come and see.\nIt is the fastest. Patent pending.", "--json").stdout.splitlines()

    assert [json.loads(line)["claims"] for line in lines] == [
        [],
        [{"text": "the fastest", "kind": "superlative"}, {"text": "Patent pending", "kind": "process"}],
    ]


def test_for_a_person_only_the_figures_and_claims_are_listed(scan):
    text = "Come and see.\nYours for €64.90, in a box."

    listing = scan(text.encode(), PYTHONIOENCODING="ascii").stdout

    assert [row.split() for row in listing.splitlines()] == [
        ["2", "€64.90", "money", "64.9"],
        ["2", "€64.90", "claim", "financial"],
    ]


def test_an_empty_file_gives_nothing(scan):
    done = scan(b"", "--json")

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_file_far_longer_than_any_brief_is_read_to_its_end(scan):
    done = scan((("x" * 9 + " ") * 100 + "\n").encode() * 1000 + b"EUR 7")

    assert done.stdout.split()[:3] == ["1001", "EUR", "7"]


def test_a_binary_file_is_refused(scan):
    assert_refused(scan(b"5%\n\x00"), "binary", "line 2")
