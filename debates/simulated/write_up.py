"""The register's write-up of the seats' own estimates."""

import re

from debates.seats import SEATS
from debates.simulated.prompt import LISTED, Record
from debates.write_up import Note, Notes


def write_up(record: Record) -> Notes:
    speakers = {
        ref: SEATS[seat] for _, seat, said in reversed(record.turns()) for ref in re.findall(r"D\d+", said)
    }
    return Notes(
        entries=[
            Note(
                id=line["ref"],
                statement=f"An estimate from the {speakers.get(line['ref'], 'panel')} seat",
                if_wrong="The argument that it supports is weaker than it sounded.",
                validate_by="Compare it with the first fortnight's results.",
            )
            for line in LISTED.finditer(record.block("estimates"))
        ]
    )
