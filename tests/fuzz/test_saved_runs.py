"""A saved run is anybody's JSON. With any value in it changed, however deep, it is refused or it opens."""

import gzip
import json
import random
from contextlib import suppress

from accounts.errors import Refused
from saved.actions import load_run
from saved.examples import examples
from tests.fuzz.mutants import MARKUP, UNSTORABLE, mutant
from tests.fuzz.opening import assert_it_opens

ODD = [
    None,
    True,
    0,
    -1,
    2**31,
    10**40,
    1e308,
    float("nan"),
    "",
    "x",
    "NaN",
    "1e999",
    "0e999999",
    [],
    {},
    [{}],
]


def spoilt(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.93:
        place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chance.random() < 0.1:
            del value[place]
        else:
            value[place] = spoilt(value[place], chance)
        return value
    if isinstance(value, str) and value[:1] in ("{", "["):  # a document or a step's output
        with suppress(ValueError):
            return json.dumps(spoilt(json.loads(value), chance))
    if isinstance(value, str) and chance.random() < 0.5:
        return mutant(value, chance, [*MARKUP, *UNSTORABLE])
    return chance.choice(ODD)


def test_a_spoilt_file_is_refused_or_opens(agency, effort):
    chance = random.Random(effort.seed)
    for number in range(effort(4, 150)):
        saved = json.loads(gzip.decompress(chance.choice(examples()).path.read_bytes()))
        label = chance.choice(list(saved["tables"]))
        saved["tables"][label] = spoilt(saved["tables"][label], chance)
        try:
            with agency.owner.tenant():
                run = load_run(agency.owner, gzip.compress(json.dumps(saved).encode(), 1))
        except Refused:
            continue
        print("Loaded with a change in", label)
        assert_it_opens(agency, run, in_every_type=effort.is_long and number % 25 == 0)
