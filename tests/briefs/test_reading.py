import pytest

TEXT = "Wärmepumpe für 24.900 €\n\n“Budget”: £185,000"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_brief_reads_the_same_however_it_was_saved(obelus, tmp_path, encoding, line_end):
    (tmp_path / "brief.txt").write_bytes(f"{TEXT}\n".replace("\n", line_end).encode(encoding))
    assert obelus("read", tmp_path / "brief.txt", as_agency=False).out == f"{TEXT}\n"
