import pytest

from tests.api.calling import Api, expect


@pytest.fixture
def original(finished, database):
    """(the API, the run's address, its JSON)"""
    agency, edition = finished
    api, address = Api(agency.viewer), f"runs/{edition.run.id}/"
    return api, address, api.get(address)


def test_doubling_a_unit_cost_halves_what_its_channel_buys(original):
    api, address, before = original
    channels = before["result"]["media_plan"]["channels"]
    index, channel = next((i, c) for i, c in enumerate(channels) if c["impressions"] and not c["bookings"])
    entry = channel["rates"]["unit_cost"]

    after = api.post(f"{address}whatif/", {"values": {entry: channel["unit_cost"] * 2}})

    changed = after["result"]["media_plan"]["channels"][index]
    assert changed["impressions"] == pytest.approx(channel["impressions"] / 2, rel=0.002)
    assert changed["amount"] == channel["amount"]
    assert after["what_if"]["values"] == {entry: channel["unit_cost"] * 2}
    assert any("original values" in notice for notice in after["notices"])
    assert api.get(address) == before
    assert after["calls"] == before["calls"]


def test_the_budget_can_be_given_in_words_and_checks_flip_with_it(original):
    api, address, _ = original

    lean, lavish = (api.post(f"{address}whatif/", {"values": {"budget": b}}) for b in ("EUR 1k", "€900m"))

    assert [run["result"]["media_plan"]["budget"] for run in (lean, lavish)] == [1_000, 900_000_000]
    assert lean["what_if"]["flipped"] or lavish["what_if"]["flipped"]


def test_a_number_keeps_digits_that_a_float_would_lose(original):
    api, address, _ = original

    after = api.post(f"{address}whatif/", b'{"values": {"budget": 9007199254740993.01}}')

    assert "EUR 9,007,199,254,740,993.01" in " ".join(after["notices"])


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"A999": 1}, "no entry A999"),
        ({"C1": 1}, "no entry C1"),
        ({"budget": -1}, "negative"),
        ({"budget": "USD 280k"}, "is no value"),
        ({"budget": 1e300}, "'1E+300' is no value"),
        ({"budget": True}, "values.budget: This must be a number"),
        ([19], "values: Expected a dictionary"),
    ],
)
def test_a_value_that_fits_nothing_is_refused(original, values, cause):
    api, address, _ = original

    assert cause in api.post(f"{address}whatif/", {"values": values}, 400)["message"]


@pytest.mark.parametrize(
    "number", ["0", "-0.0", "0e-999999999", "1e-9", "99.999999999999999999999999999999999", "9.99e17"]
)
def test_every_entry_at_an_extreme_still_recomputes(original, number):
    api, address, before = original
    refs = [a["id"] for a in before["assumptions"] if a["unit"] != "%" or float(number) <= 100]

    for changed in (refs, refs[::2], refs[1::3], ["budget"]):
        pairs = ", ".join(f'"{ref}": {number}' for ref in changed)
        after = expect(api.send("POST", f"{address}whatif/", f'{{"values": {{{pairs}}}}}'.encode()), 200)
        assert list(after["what_if"]["values"].values()) == [pytest.approx(float(number))] * len(changed)


def test_a_run_that_has_not_delivered_has_nothing_to_recompute(api, agency):
    error = api.post(f"runs/{agency.start().id}/whatif/", {"values": {"A1": 1}}, 400)

    assert "it is queued" in error["message"]
