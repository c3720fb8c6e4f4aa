"""The limits that guard memory and time, through the command line, under a cap on both."""

import gzip
import io
import json
import subprocess
import sys
import zipfile
import zlib

from config import ROOT
from saved.examples import FOLDER
from tests.briefs.documents import docx, links, office, paragraph, pdf, xml
from tests.cast import BRIEF
from tests.limits.stated import stated

MB = 2**20
EXAMPLE = gzip.decompress((FOLDER / "judged.obelus").read_bytes())


def packed(text):
    return gzip.compress(text, 1)


def with_values(count):
    """Of the kind that takes most memory, under a name that the loader passes over."""
    lacking = count - sum(map(EXAMPLE.count, (b",", b"[", b"{"))) - 2
    return packed(
        b'{"more": [' + b"{}," * (lacking // 2 - 1) + b"0," * (lacking % 2 + 2) + b"0]," + EXAMPLE[1:]
    )


def unpacking_to(size):
    """A Word file. XML may end in any amount of space, but a parser takes only so much of it in one piece."""
    main = xml("document", f"<body>{paragraph(BRIEF)}</body>").encode()
    room = size - len(links(["officeDocument"])) - len(links([])) - len(main)
    filler = b"<!---->".ljust(MB)
    return office(main + filler * (room // MB) + b" " * (room % MB))


def zip_bomb():
    """It unpacks to a gigabyte. Deflate's blocks can be repeated, so only a megabyte is ever packed."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(b" " * MB) + packer.flush(zlib.Z_FULL_FLUSH)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("_rels/.rels", block * 1024 + packer.flush())
        (part,) = archive.infolist()
        part.compress_type, part.file_size = zipfile.ZIP_DEFLATED, 1024 * MB
    return file.getvalue()


def cases():
    """The command, its file, and why it is refused, if it is."""
    unpacked, values, pages = stated("LARGEST_UNPACKED_BYTES"), stated("MOST_VALUES"), stated("MOST_PAGES")
    yield "read", unpacking_to(unpacked), ""
    yield "read", unpacking_to(unpacked + 1), "unpacks to more than 50 MB"
    yield "read", zip_bomb(), "unpacks to more than 50 MB"
    yield "read", pdf(*["Words"] * pages), ""
    yield "read", docx("<sdt><sdtContent>" * 5_000 + "</sdtContent></sdt>" * 5_000), "is damaged"
    yield "debate", b"1 " * (stated("LONGEST_BRIEF") // 2), "more than 3,000 figures"

    room = stated("LARGEST_UNPACKED_MB") * MB
    yield "load", packed(EXAMPLE.ljust(room)), ""
    yield "load", packed(EXAMPLE.ljust(room + 1)), "unpacks to at most 50 MB"
    yield "load", gzip.compress(bytes(MB)) * 9_000, "unpacks to at most 50 MB"
    yield "load", packed(EXAMPLE).ljust(stated("saved.file.LARGEST_BYTES"), b"\0"), ""
    yield "load", with_values(values), ""
    yield "load", with_values(values + 1), "at most 1,000,000 values"
    yield "load", packed(b'{"obelus_run": 1, "more": [' + b"{}," * (room // 4) + b"0]}"), "1,000,000 values"


def test_the_heaviest_files_are_read_or_refused_within_the_cap(agency, tmp_path):
    commands, expected = [], []
    for number, (command, content, refusal) in enumerate(cases()):
        (file := tmp_path / str(number)).write_bytes(content)
        commands.append([command, str(file), *["--agency", str(agency.id)] * (command != "read")])
        expected.append(refusal)
    with (endless := tmp_path / "endless").open("wb") as file:
        file.truncate(2**32)  # it takes no room on the disk
    commands += [["read", str(endless)], ["load", str(endless), "--agency", str(agency.id)]]
    expected += ["the limit is 25 MB", "at most 10 MB"]

    capped = [sys.executable, "-m", "tests.limits.capped"]
    child = subprocess.run(
        capped, input=json.dumps(commands), capture_output=True, text=True, cwd=ROOT, check=False
    )

    assert child.returncode == 0, child.stderr
    outcomes = json.loads(child.stdout.splitlines()[-1])
    seen = [
        (status, why if why in said else said) for why, (status, said) in zip(expected, outcomes, strict=True)
    ]
    assert seen == [(2 if why else 0, why) for why in expected]


def test_a_rate_card_is_read_to_its_last_byte_and_no_further(obelus, tmp_path):
    card, most = tmp_path / "card.csv", stated("LARGEST_CARD_BYTES")
    blank_lines = (b" " * 999 + b"\n") * (most // 1000)
    card.write_bytes((blank_lines + b"statement,value\nCPM,EUR 7\n")[-most:])
    assert len(obelus("facts", "Douro Wheels", "--import", card, "--json").json) == 1

    card.write_bytes(b" " + card.read_bytes())
    assert f"{most:,} bytes" in obelus("facts", "Douro Wheels", "--import", card, status=2).err


def test_a_brief_too_long_for_the_model_fails_its_run_whole(obelus, simulator, tmp_path):
    (brief := tmp_path / "brief.txt").write_text(f"{BRIEF} {'a' * 190_000} The last words.")
    simulator.fail("intake", "prompt_too_long")

    run = obelus("debate", brief, "--json", status=1).json

    assert "The prompt is too long for claude" in run["error"]
    (request,) = simulator.requests  # neither tried again nor shortened
    assert f"{'a' * 190_000} The last words." in str(request.body)
