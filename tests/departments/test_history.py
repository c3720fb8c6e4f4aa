import random

from departments.history import Piece, Stretch, diff


def side(stretches, leave_out):
    return "".join(text for stretch in stretches for op, text in stretch.pieces if op != leave_out)


def test_a_diff_holds_both_texts_exactly():
    rng = random.Random(5)
    for _ in range(300):
        old = rng.choices(
            ["bed", "nuit", "眠り", "a", " ", " ", " ", "\n", "\n\n", "\t"], k=rng.randrange(60)
        )
        new = [rng.choice(["", "new", "\n"]) if rng.random() < 0.15 else piece for piece in old]
        stretches = diff("".join(old), "".join(new))
        assert (side(stretches, "added"), side(stretches, "removed")) == ("".join(old), "".join(new))


def test_only_the_words_that_changed_are_marked():
    assert diff("Title\n\nSlept on for years.\n\nEnd", "Title\n\nSlept on by you.\n\nEnd") == [
        Stretch(False, [Piece("same", "Title\n\n")]),
        Stretch(
            True, [("same", "Slept on"), ("removed", " for years."), ("added", " by you."), ("same", "\n\n")]
        ),
        Stretch(False, [Piece("same", "End")]),
    ]


def test_a_passage_written_afresh_is_replaced_whole():
    old, new = "Nobody knows the price of good sleep", "Wake up before the alarm has even rung"
    assert diff(old, new) == [Stretch(True, [("removed", old), ("added", new)])]
