from dataclasses import replace

import pytest
from django.db import connection

from briefs.actions import add_brief
from briefs.versions import settle_points
from tests.api.calling import Api
from tests.web.visiting import SCRIPT, visitor, words

TEXTS = {
    "pt": "Uma promoção de verão em São Brás.",
    "de": "Die Eröffnung in der Hauptstraße.",
    "ru": "Запуск проката велосипедов в Казани.",
    "ar": "إطلاق حَمْلَة جديدة في دبي",
    "hi": "दिल्ली में किराये की साइकिलें",
    "zh": "我们在上海推出电动自行车租赁服务。",
    "ja": "東京でレンタルサービスを始めます。",
}


def add(agency, text, **more):
    with agency.planner.tenant():
        return add_brief(agency.planner, text, **more)


def found(actor, query):
    return Api(actor).get(f"search/?q={query}")["results"]


def marked(hit):
    return [piece["text"] for piece in hit["excerpt"] if piece["is_match"]]


def test_it_finds_the_start_of_a_word_in_any_language_whatever_its_accents(agency):
    for language, text in TEXTS.items():
        add(agency, text, title=language)
    asked = {
        "PROMOCAO sao": ("pt", ["promoção", "São"]),
        "hauptstrasse": ("de", ["Hauptstraße"]),
        "велосипед": ("ru", ["велосипедов"]),
        "حملة": ("ar", ["حَمْلَة"]),
        "साइकिल": ("hi", ["साइकिलें"]),
        "自行车": ("zh", ["自行车"]),
        "サービス": ("ja", ["サービス"]),
    }
    for query, expected in asked.items():
        assert [(hit["title"], marked(hit)) for hit in found(agency.viewer, query)] == [expected]
    assert found(agency.viewer, "promoção Казани") == []


def test_a_document_is_found_at_its_section_with_the_marks_of_its_figures(finished, database):
    agency, edition = finished
    statement = edition.sheet.spell(edition.sheet.entries["A1"].validate_by)
    hit = found(agency.viewer, statement[:150])[0]
    assert (hit["kind"], hit["run"]) == ("document", str(edition.run.id))
    assert f'id="{hit["url"].partition("#")[2]}"' in visitor(agency.viewer).get(hit["url"]).text
    assert hit["section"]
    assert marked(hit)


def test_titles_come_first_then_the_newest_and_pages_neither_repeat_nor_skip(agency):
    add(agency, "Nothing else.", title="Kayaks")
    for number in range(11):
        add(agency, "We hire out kayaks.", title=f"Brief {number}")
    titles = [hit["title"] for hit in Api(agency.viewer).all_of("search/?q=kayak")]
    assert titles == ["Kayaks", *(f"Brief {number}" for number in reversed(range(11)))]


def test_an_unfinished_run_and_a_new_version_are_found_at_once(agency):
    run = agency.start(title="Bikes", client=agency.client)
    assert [(hit["kind"], hit["run"]) for hit in found(agency.viewer, "douro strat")] == [
        ("run", str(run.id))
    ]
    with agency.planner.tenant():
        settle_points(agency.planner, run.brief_version.brief_id, {"market": "Guimarães"})
    assert [hit["kind"] for hit in found(agency.viewer, "guimaraes")] == ["brief"]


def test_the_function_that_reads_past_the_policies_keeps_to_them(agency, rival):
    for client in (agency.client, agency.other_client, None):
        add(agency, "Quokka rides.", client=client)

    def matches(actor):
        with actor.tenant(), connection.cursor() as cursor:
            cursor.execute("SELECT dashboard_matches('quokka', 0, 10)")
            return len(cursor.fetchall())

    limited = replace(agency.planner, only_clients=frozenset({agency.client.id}))
    assert list(map(matches, (agency.viewer, limited, agency.client_user, rival.owner))) == [3, 1, 0, 0]
    with connection.cursor() as cursor:
        cursor.execute("SELECT dashboard_matches('quokka', 0, 10)")
        assert cursor.fetchall() == []


def test_an_excerpt_is_short_and_stays_text(agency):
    add(agency, f"{'Filler words. ' * 200}Beware {SCRIPT} here. {'More filler. ' * 200}", title=SCRIPT)
    page = visitor(agency.viewer).get("/search/", {"q": "<script>beware"})
    assert "<mark>Beware</mark> &lt;<mark>script</mark>&gt;" in page.text
    assert "<script>alert" not in page.text
    assert words(page).count("iller") < 20


@pytest.mark.parametrize(
    ("asked", "status", "says"),
    [
        ({"q": "' & !( :* \\ \0"}, 200, "Nothing holds"),
        ({"q": "x" * 201}, 400, "at most 200 characters"),
        ({"q": "x", "page": "0"}, 400, "pages 1 to 100"),
        ({"q": "x", "page": "two"}, 400, "is a number"),
    ],
)
def test_an_odd_query_gets_a_plain_answer(finished, database, asked, status, says):
    assert says in words(visitor(finished[0].viewer).get("/search/", asked), status)
