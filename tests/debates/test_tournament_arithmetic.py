"""The draw, the list of topics and the intervals."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from accounts.errors import Refused
from config import ROOT
from debates.tournament.draw import Tournament, Variant, rotation
from debates.tournament.intervals import mean_of, rate_of, t_critical, topic_means
from debates.tournament.playing import Played
from debates.tournament.standings import standings
from debates.tournament.topics import read_topics
from providers.types import Model

MODELS = [Model("local", name) for name in "abcde"]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_every_model_takes_every_role_on_each_topic_and_meets_every_other(count):
    models, pairs = MODELS[:count], Counter()
    for topic in range(12):
        casts = list(rotation(models, topic))
        for seat in casts[0]:
            assert sorted(cast[seat].name for cast in casts) == [model.name for model in models]
        assert all(len(set(cast.values())) == min(count, 3) for cast in casts)
        pairs.update((cast["proponent"], cast["opponent"]) for cast in casts)
    assert len(pairs) == max(1, count * (count - 1))
    assert len(set(pairs.values())) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_topics_are_read_as_people_save_them(encoding, newline):
    lines = [
        "# Ethics",
        "",
        "1. Cafés’ tips?",
        "• #MeToo worked ",
        '"Say ""no"", then?"',
        "---",
        "cafés’  TIPS?",
    ]
    topics = read_topics(newline.join(lines).encode(encoding), "topics.txt")
    assert topics == ["Cafés’ tips?", "#MeToo worked", 'Say "no", then?']


@pytest.mark.parametrize(("content", "message"), [(b"# Soon\n\n", "no topics"), (b"PK\x03\x04", "zip file")])
def test_a_file_with_no_topics_is_refused(content, message):
    with pytest.raises(Refused, match=message):
        read_topics(content, "topics.txt")


def test_thirty_topics_are_shipped():
    assert len(read_topics((ROOT / "samples/topics.txt").read_bytes(), "topics.txt")) == 30


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (29, 2.045), (1000, 1.962)]
)
def test_students_t_agrees_with_the_tables(freedom, tabled):
    assert t_critical(freedom) == pytest.approx(tabled, abs=0.0005)


@pytest.mark.parametrize("topics", [3, 10, 30])
def test_intervals_cover_the_truth_when_debates_on_a_topic_are_alike(topics):
    lot, scores, rates = Random(topics), [], []
    for _ in range(1000):
        levels = [lot.gauss(15, 2) for _ in range(topics)]
        seen = [(str(n), lot.gauss(level, 0.5)) for n, level in enumerate(levels) for _ in range(6)]
        score = mean_of(topic_means(seen).values(), 0, 25)
        rate = rate_of(topic_means((topic, float(value > 15)) for topic, value in seen).values())
        scores.append(score.low <= 15 <= score.high)
        rates.append(rate.low <= 0.5 <= rate.high)
        assert 0 <= score.low <= score.mean <= score.high <= 25
        assert 0 <= rate.low <= rate.mean <= rate.high <= 1
    assert 0.93 <= fmean(scores) <= 0.97
    assert fmean(rates) >= 0.93


def test_little_evidence_gives_no_false_certainty():
    assert mean_of([17.0], 0, 25).low is None
    assert rate_of([1.0, 1.0, 1.0]).low == pytest.approx(0.4385, abs=0.0001)


def test_scores_are_credited_to_the_model_that_held_the_seat():
    variants = [Variant(1, advocate=False), Variant(3, advocate=False)]
    tournament = Tournament(["easy", "hard"], MODELS[:2], variants, MODELS[4], MODELS[4], "", False)

    def played(fixture):
        rounds, level = fixture.variant.rounds + 2, {"easy": 16, "hard": 10}[fixture.topic]
        totals = {
            seat: rounds * (level + 2 * (model.name == "b") + (seat == "opponent"))
            for seat, model in fixture.cast.items()
        }
        baseline = {"outcome": "debate" if rounds == 5 else "tie"}
        return Played(fixture, result={"totals": totals, "possible": 25 * rounds, "baseline": baseline})

    tables = {t.key: t.rows for t in standings(tournament, list(map(played, tournament.fixtures())))}
    means = {key: {label: round(row.mean, 6) for label, row in rows.items()} for key, rows in tables.items()}
    assert means["by_model"] == {"b": 15.5, "a": 13.5}
    assert means["by_role"] == {"Proponent": 14, "Opponent": 15}
    assert means["by_model_and_role"]["a, Opponent"] == 14
    assert list(means["by_variant"].values()) == [14.5, 14.5]
    assert list(means["against_single"].values()) == [0.75, 0.5, 1]
    assert tables["by_model"]["b"].low < tables["by_model"]["a"].mean
    assert tables["between_models"]["b over a"].low == pytest.approx(2)
