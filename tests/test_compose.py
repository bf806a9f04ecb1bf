import pytest

from mmsum import Options, Product
from mmsum.compose import compose
from mmsum.copywriter import brief_for
from mmsum.engines.protocol import Draft, Line
from mmsum.text.width import width

TEXT = "静宁高山苹果，全网最甜，清甜多汁，果肉脆嫩，不打蜡，洗洗就能吃，套袋生长，自然成熟。"
TITLES = {"静宁高山苹果": 0.6, "静宁苹果": 0.3}
PHRASES = {"不打蜡": 0.9, "清甜多汁": 0.8, "果肉脆嫩": 0.4, "洗洗就能吃": 0.3, "自然成熟": 0.2}


def composed(titles=TITLES, phrases=PHRASES, **options):
    lines = ([Line(text, merit, 0.9) for text, merit in own.items()] for own in (titles, phrases))
    return compose(brief_for(Product(TEXT), Options(**options)), Draft(*lines))


def test_the_best_phrases_stand_in_the_merchants_order():
    first = composed(phrases=PHRASES | {"果肉脆嫩": 0.7})[0]

    assert (first.title, first.subtitle) == ("静宁高山苹果", "清甜多汁 果肉脆嫩 不打蜡")
    assert first.confidence == pytest.approx(0.9**4, abs=1e-3)
    assert "清甜多汁" in [TEXT[span.start : span.end] for span in first.spans]


def test_a_doubtful_third_phrase_is_left_out():
    phrases = {"清甜多汁": 0.8, "果肉脆嫩": 0.7, "自然成熟": 0.2}

    assert composed(phrases=phrases)[0].subtitle == "清甜多汁 果肉脆嫩"


@pytest.mark.parametrize("bad", ["全网最甜", "打蜡", "高山苹果", "有机种植"])
def test_the_next_best_lawful_phrase_wins(bad):
    assert composed(phrases=PHRASES | {bad: 1.0})[0] == composed()[0]


def test_a_subtitle_makes_no_point_twice():
    for candidate in composed(phrases=PHRASES | {"多汁": 0.85, "清甜": 0.85}):
        assert candidate.subtitle.count("汁") <= 1
        assert candidate.subtitle.count("甜") <= 1


def test_each_candidate_makes_a_point_that_each_earlier_one_does_not():
    points = [set(candidate.subtitle.split()) for candidate in composed()]

    assert len(points) == 3
    assert points[1] - points[0] and points[2] - points[0] and points[2] - points[1]


def test_copy_already_offered_is_not_offered_again():
    offered = tuple((candidate.title, candidate.subtitle) for candidate in composed())
    others = composed(exclude=offered)

    assert others
    assert not {(candidate.title, candidate.subtitle) for candidate in others} & set(offered)


def test_narrow_widths_choose_shorter_lines():
    for candidate in composed(title_width=5, subtitle_width=8):
        assert candidate.title == "静宁苹果"
        assert width(candidate.subtitle) <= 8


def test_no_lawful_title_means_no_candidate():
    assert composed(titles={"全网最甜苹果": 1.0}) == ()


def test_two_phrases_that_echo_each_other_are_a_last_resort_and_trusted_less():
    echoing = {"清甜多汁": 0.9, "果肉脆甜": 0.9}

    assert composed(phrases=echoing | {"自然成熟": 0.4})[0].subtitle == "清甜多汁 自然成熟"
    assert composed(phrases=echoing)[0].confidence < 0.9**3 / 2


def test_a_subtitle_is_not_trusted_less_for_filling_a_narrow_poster():
    [first, *_] = composed(phrases={"清甜多汁": 0.9, "不打蜡": 0.9}, subtitle_width=8)

    assert first.confidence == pytest.approx(0.9**3, abs=1e-3)
