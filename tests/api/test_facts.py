import pytest

CARD = [
    {"statement": "Meta CPM", "value": "EUR 7.50", "source": "Rate card"},
    {"statement": "Click rate", "value": 0.8, "unit": "%", "source": "Last campaign"},
    {"statement": "Cost per click", "value": 1.125, "unit": "EUR", "source": "Rate card"},
]


@pytest.fixture
def facts(agency):
    return f"clients/{agency.client.id}/facts/"


def test_a_rate_card_is_added_as_one_list(api, agency, facts):
    added = api.post(facts, CARD, 201)["results"]

    assert [fact["text"] for fact in added] == ["EUR 7.50", "0.8%", "EUR 1.125"]
    assert api.all_of(f"{facts}?limit=2") == added
    assert api.all_of(f"clients/{agency.other_client.id}/facts/") == []


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ({**CARD[0], "statement": "Radio", "value": "cheap"}, "Item 4: 'cheap' is not one value"),
        ({**CARD[0], "value": "EUR 9"}, "Item 4: Item 1 already gives 'Meta CPM'"),
        ({"statement": "Radio", "value": 9}, "3.source: This field is required"),
    ],
)
def test_one_bad_rate_leaves_the_facts_as_they_were(api, facts, last, cause):
    earlier = api.post(facts, {**CARD[0], "value": "EUR 6"}, 201)

    assert cause in api.post(facts, [*CARD, last], 400)["message"]
    assert api.all_of(facts) == [earlier]


def test_a_fact_is_retired_only_through_its_own_client(api, agency, facts):
    fact = api.post(facts, CARD[0], 201)

    api.delete(f"clients/{agency.other_client.id}/facts/{fact['id']}/", 404)
    api.delete(f"{facts}{10**30}/", 404)
    api.delete(f"{facts}{fact['id']}/")

    assert api.all_of(facts) == []
    api.delete(f"{facts}{fact['id']}/", 404)
