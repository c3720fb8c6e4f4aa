import pytest

CLIENT = "Douro Wheels"
RATES = [("Meta CPM, feed", "EUR 7.50"), ("Click rate", "0.8%"), ("Café reach", "900,000")]
CARDS = {
    "plain": 'statement,value\n"Meta CPM, feed",EUR 7.50\nClick rate,0.8%\nCafé reach,"900,000"'.encode(),
    "continental spreadsheet": (
        "sep=;\r\nRate card;;\r\n;;\r\nUnit;Statement;Value\r\n"
        "€;Meta CPM, feed;7,50\r\n%;Click rate;0,8\r\n;;\r\npeople;Café reach;900\xa0000\r\n"
    ).encode("cp1252"),
    "copied from a chat": (
        "```csv\nstatement|value\nMeta CPM, feed|EUR 7.50\nClick rate|0.8%\nCafé reach|900,000 people\n```\n"
    ).encode(),
    "unicode text": (
        "statement\tvalue\tunit\tnotes\nMeta CPM, feed\t€7.50\tper 1,000\tnew\n"
        "Click rate\t0.80%\t%\nCafé reach\t9.00E+05\nTotal\t900008.3\n"
    ).encode("utf-16"),
}


@pytest.fixture
def imported(obelus, tmp_path):
    def run(content, *arguments, status=0):
        (tmp_path / "card.csv").write_bytes(content)
        return obelus("facts", CLIENT, "--import", tmp_path / "card.csv", "--json", *arguments, status=status)

    return run


def test_a_fact_is_added_replaced_and_retired(obelus):
    obelus("facts", CLIENT, "--add", "Meta CPM", "EUR 6", "--source", "Old card")
    (fact,) = obelus("facts", CLIENT, "--add", "meta cpm", "€7.50", "--source", "[b]New", "--json").json

    row = obelus("facts", CLIENT.lower()).out.splitlines()[-1].split()
    assert row[:-1] == [str(fact["id"]), "meta", "cpm", "EUR", "7.50", "rate", "[b]New"]
    assert "no fact" in obelus("facts", "Ribeira Bakery", "--retire", fact["id"], status=2).err
    assert "Nothing is known" in obelus("facts", CLIENT, "--retire", fact["id"]).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Douro"], "This agency has: Douro Wheels, Ribeira Bakery"),
        ([CLIENT, "--add", "CPM", "EUR 7"], "--source"),
        ([CLIENT, "--source", "Card"], "goes with --add"),
        ([CLIENT, "--add", "CPM\udcff", "EUR 7", "--source", "Card"], "not text"),
        ([CLIENT, "--import", "missing.csv"], "Cannot read missing.csv"),
    ],
)
def test_a_request_that_makes_no_sense_says_why(obelus, arguments, cause):
    assert cause in obelus("facts", *arguments, status=2).err


@pytest.mark.parametrize("saved_as", CARDS)
def test_a_rate_card_reads_the_same_however_it_was_saved(imported, saved_as):
    assert [(fact["statement"], fact["text"]) for fact in imported(CARDS[saved_as]).json] == RATES


def test_a_line_without_a_source_takes_the_one_given_or_the_files_name(imported):
    card = b"statement,value,source\nCPM,EUR 7,Invoice\nCPC,EUR 1,\n"

    assert [fact["source"] for fact in imported(card).json] == ["Invoice", "card.csv"]
    assert [fact["source"] for fact in imported(card, "--source", "Email").json] == ["Invoice", "Email"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Radio,#DIV/0!,EUR", "not one value"),
        ("Radio,5-7,EUR", "not one value"),
        ("Radio,7 or 8,EUR", "not one value"),
        ("Radio,(7),EUR", "not one value"),
        ("Radio,7,$", "several currencies"),
        ("Radio,USD 7,EUR", "not in 'EUR'"),
        ("Radio,7,EUR thousands", "not a unit"),
        ("Radio,EUR 1,200", "not a unit"),
        ("Radio,1,200,EUR", "more cells than the header"),
        ("Radio,1.250,EUR", "Write 1.2500 or 1250"),
        ('Radio,"1,250",EUR', "Write 1,2500 or 1250"),
        ('"Radio,7,EUR', "quotes"),
        (",7,EUR", "what it measures"),
        ("meta cpm,8,EUR", "Line 2 already gives"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(obelus, imported, line, cause):
    card = f'statement,value,unit\n"Meta\nCPM","7,50",EUR\n\n{line}\n'

    message = imported(card.encode(), status=2).err

    assert message.startswith("Line 5: ")
    assert cause in message
    assert obelus("facts", CLIENT, "--json").json == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "has no header"),
        (b"Meta CPM,EUR 7\n", "statement,value,unit,source"),
        (b"statement,value\n", "no rates"),
        (b"statement,value,value\nCPM,1,2\n", "two columns"),
        (b"PK\x03\x04", "not plain text"),
    ],
)
def test_a_file_that_is_no_rate_card_is_refused(imported, content, cause):
    assert cause in imported(content, status=2).err
