import pytest

from prose.claims import find_phrases


@pytest.mark.parametrize(
    ("phrase", "typed"),
    [
        ("longest-lasting", "Longest lasting"),
        ("longest-lasting", "LONGEST  –\nLASTING"),
        ("longest-lasting", "longestlasting"),
        ("longest-lasting", "Longest. Lasting"),
        ("longest-lasting", "l o n g e s t-lasting"),
        ("longest-lasting", "lon\u200bgest\u00ad-**lasting"),
        ("longest-lasting", "lоngеst-lаsting"),
        ("longest-lasting", "l0ngest-1asting"),
        ("longest-lasting", "ｌóngest-lasting"),
        ("longest-lasting", "lasts longest"),
        ("the longest-lasting in Europe", "longest lasting in Europe"),
        ("the longest-lasting in Europe", "lasts longest in Europe"),
        ("clinically proven", "proved clinically"),
        ("cures acne", "curing acne"),
        ("is reviewing these results", "is reviewing these result"),
        ("ecofriendly", "eco-friendly"),
        ("outlasts", "out-lasting"),
        ("neutralises odours", "neutralized odors"),
        ("doctor's choice", "doctors’ choice"),
        ("No. 1", "#1"),
        ("#1", "number one"),
        ("100% safe & sound", "100 per cent safe and sound"),
        ("10,000 nights", "10000 nights"),
    ],
)
def test_a_phrase_is_found_however_it_is_typed(phrase, typed):
    (match,) = find_phrases(f"Ours: {typed}™, really.", [phrase])

    assert (match.text, match.start, match.phrase) == (typed, 6, phrase)


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("cure", "A secure manicure for the curious, and a curry."),
        ("free", "Freedom from the freezer, carefree."),
        ("car", "We care."),
        ("the best", "Best wishes."),
        ("longest-lasting", "A lasting memory of the longest day."),
        ("#1", "Step 1 of 10, and No. 12."),
        ("100%", "100 nights."),
        ("4.5 stars", "45 stars."),
        ("", "Anything."),
        (" - ", "Any - thing."),
    ],
)
def test_unrelated_words_do_not_match(phrase, text):
    assert find_phrases(text, [phrase]) == []


@pytest.mark.parametrize(
    ("language", "phrase", "text", "typed"),
    [
        ("de", "größte Auswahl", "Mit der GRÖSSTEN Auswahl.", "GRÖSSTEN Auswahl"),
        ("de-AT", "Testsieger", "Der Test-Sieger.", "Test-Sieger"),
        ("fr", "prouvé cliniquement", "Efficacité prouvée cliniquement.", "prouvée cliniquement"),
        ("ru", "лучший матрас", "Это ЛУЧШИЕ матрасы.", "ЛУЧШИЕ матрасы"),
        ("tr", "en iyi", "EN İYİ yatak.", "EN İYİ"),
        ("ar", "الأفضل", "هو الأفـضل هنا", "الأفـضل"),
        ("zh", "最耐用", "欧洲最耐用的床垫", "最耐用"),
        ("unheard of", "más duradero", "El MAS-DURADERO.", "MAS-DURADERO"),
    ],
)
def test_other_languages(language, phrase, text, typed):
    assert [match.text for match in find_phrases(text, [phrase], language)] == [typed]


def test_every_place_is_reported_once_and_in_order():
    matches = find_phrases("Safe. Proven safe.", ["proven", "safe", "safe"])

    assert [(match.start, match.phrase) for match in matches] == [(0, "safe"), (6, "proven"), (13, "safe")]
