"""Text that is nearly right: what models wrote in the examples, with a few things done to it."""

import re
from functools import cache

from saved.examples import examples
from saved.file import unpack

MARKUP = [
    *"{}[]()<>|*_`#>-=:;,.!?\"'\\/&%$€†§",
    *(
        "{{",
        "}}",
        "**",
        "```",
        "~~~",
        "\n",
        "\n\n",
        "\r",
        "\t",
        "    ",
        "\n> ",
        "\n- ",
        "\n1. ",
        "\n# ",
        "\n---\n",
    ),
    *(
        "|---|",
        "<br>",
        "![",
        "](",
        "&#0;",
        "&#xD800;",
        "&amp;",
        "[K1]",
        "[L1]",
        "\\u0000",
        "\\ud800",
        "\\u202e",
    ),
    *(
        "{A1}",
        "{B1|",
        "{= ",
        "{not A1|7}",
        "{A1.low}",
        "{N1}",
        "{= B1 / A3}",
        "{= B1 * 0.5|",
        "{Z999999}",
        "{A99.low}",
    ),
    *("POSITION:", "CONFIDENCE:", "\nArgument: ", "\nIDEA 1 ", "/10", "floor(", "min(", " * ", " / ", " + "),
    *("EUR ", " million", " to ", " per ", "x", "k", "e", "½", "²", "٣", "İ", "ß", "ﬁ", "😀", " "),
    *("\u200b", "\u202e", "\u2028", "\xa0", "\x85", "\x0c", "\x1b", "\ufffc", "\ue000", "\u0301", "\uffff"),
]
NUMBERS = [
    *("0", "-1", "-0", "0.0", "101", "1e9", "1e17", "1e999", "1e-999", "1e99999999999999999999", "0e999999"),
    *("0e-999999", "NaN", "Infinity", "0.000000001", "9" * 17, "9" * 40, "9" * 5_000, "0." + "0" * 40 + "1"),
    *(
        "1,000",
        "1.000,5",
        "1_000",
        "٣",
        "²",
        "null",
        "true",
        '""',
        '" "',
        "[]",
        "{}",
        '"' + "word " * 150 + '"',
    ),
]
UNSTORABLE = ["\0", "\ud800"]  # a person's text may hold these; a reply has lost them before it is read

VALUE = re.compile(r'-?\d+(?:\.\d+)?|"[^"\n]*"(?!:)|\[[^][]*\]|true|false|null')
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@cache
def replies():
    """(format, step, reply) for every call of every example."""
    runs = [unpack(example.path.read_bytes()) for example in examples()]
    return [
        (r.run["format"], c["step"], c["reply"]) for r in runs for c in r.tables["runs.Call"] if c["reply"]
    ]


def replies_to(step):
    return [reply for _, key, reply in replies() if re.search(step, key)]


def mutant(text, chance, pieces=MARKUP):
    for _ in range(chance.choice((1, 1, 2, 3, 6))):
        text = _changed(text, chance, pieces)
    return text


def _changed(text, chance, pieces):
    start = chance.randint(0, len(text))
    end = min(len(text), start + chance.choice((1, 3, 20, 200)))
    kind = chance.randrange(8)
    if kind < 4 and (values := list((VALUE if kind % 2 else NUMBER).finditer(text))):
        start, end = chance.choice(values).span()
        new = chance.choice(values)[0] if kind == 3 else chance.choice(NUMBERS)
    elif kind == 4:
        new = text[start:end] * chance.choice((0, 0, 2, 30))
    elif kind == 5:
        new, end = chance.choice(pieces) * chance.choice((2, 25, 1_200)), start
    else:
        new, end = chance.choice(pieces), start
    return text[:start] + new + text[end:]
