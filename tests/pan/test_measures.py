import math
from dataclasses import astuple
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagscope.model import Span
from plagscope.pan.annotations import Annotation
from plagscope.pan.evaluation import bootstrap, by_kind
from plagscope.pan.measures import Scores, overall_tasks, score

# Potthast et al. 2009, the three result tables: overall, F, precision, recall, granularity.
EXTERNAL = """
    0.6957 0.6976 0.7418 0.6585 1.0038    0.6093 0.6192 0.5573 0.6967 1.0228
    0.6041 0.6491 0.6727 0.6272 1.1060    0.3045 0.5286 0.6689 0.4370 2.3317
    0.1885 0.4603 0.6051 0.3714 4.4354    0.1422 0.6190 0.7473 0.5284 19.4327
    0.0649 0.1736 0.6552 0.1001 5.3966    0.0264 0.0265 0.0136 0.4586 1.0068
    0.0187 0.0553 0.0290 0.6048 6.7780    0.0117 0.0226 0.3684 0.0116 2.8256
"""
INTRINSIC = """
    0.2462 0.3086 0.2321 0.4607 1.3839    0.1955 0.1956 0.1091 0.9437 1.0007
    0.1766 0.2286 0.1968 0.2724 1.4524    0.1219 0.1750 0.1036 0.5630 1.7049
"""
OVERALL = """
    0.4871 0.4884 0.5193 0.4610 1.0038    0.4265 0.4335 0.3901 0.4877 1.0228
    0.4229 0.4544 0.4709 0.4390 1.1060    0.2131 0.3700 0.4682 0.3059 2.3317
    0.1833 0.4001 0.4826 0.3417 3.5405    0.0996 0.4333 0.5231 0.3699 19.4327
    0.0739 0.0926 0.0696 0.1382 1.3839    0.0586 0.0587 0.0327 0.2831 1.0007
    0.0454 0.1216 0.4586 0.0701 5.3966    0.0366 0.0525 0.0311 0.1689 1.7049
    0.0184 0.0185 0.0095 0.3210 1.0068    0.0131 0.0387 0.0203 0.4234 6.7780
    0.0081 0.0157 0.2579 0.0081 2.8256
"""
A_CASE = Annotation("a", Span(0, 1))


def rows_of(table):
    figures = [float(figure) for figure in table.split()]
    return [figures[at : at + 5] for at in range(0, len(figures), 5)]


@pytest.mark.parametrize("row", rows_of(EXTERNAL + INTRINSIC + OVERALL))
def test_the_overviews_tables_follow_from_their_other_columns(row):
    overall, f, precision, recall, granularity = row
    scores = Scores.combining(precision, recall, granularity)
    # The inputs are rounded to four places too, and F can double their error.
    assert (scores.plagdet, scores.f) == pytest.approx((overall, f), abs=1.5e-4)


# For each rank overall, the participant's ranks in the external and the intrinsic task.
RANKS = [(1, None), (2, None), (3, None), (4, None), (5, 3), (6, None), (None, 1), (None, 2)]
RANKS += [(7, None), (None, 4), (8, None), (9, None), (10, None)]


@pytest.mark.parametrize(("row", "ranks"), list(zip(rows_of(OVERALL), RANKS, strict=True)))
def test_the_overall_tasks_table_follows_from_the_two_others(row, ranks):
    tables = {"external": EXTERNAL, "intrinsic": INTRINSIC}
    s = overall_tasks(
        {
            task: Scores.combining(*rows_of(table)[rank - 1][2:]) if rank else score([A_CASE], [])
            for (task, table), rank in zip(tables.items(), ranks, strict=True)
        }
    )
    assert [s.plagdet, s.f, s.precision, s.recall, s.granularity] == pytest.approx(row, abs=1.5e-4)


def test_no_detection_in_either_task_scores_nothing_overall():
    nothing = score([A_CASE], [])
    assert overall_tasks({"external": nothing, "intrinsic": nothing}) == nothing


spans = st.builds(lambda at, size: Span(at, at + size), st.integers(0, 30), st.integers(1, 20))
names = st.sampled_from("ab")
annotations = st.lists(
    st.builds(Annotation, names, spans) | st.builds(Annotation, names, spans, names, spans),
    max_size=8,
)


def suspicious_side(annotation):
    return {("suspicious", annotation.document, at) for at in range(*annotation.span)}


def source_side(annotation):
    return {("source", annotation.source, at) for at in range(*annotation.source_span or (0, 0))}


def characters(annotation):
    return suspicious_side(annotation) | source_side(annotation)


def shared(one, other):
    if not suspicious_side(one) & suspicious_side(other):
        return set()
    if one.source and other.source and not source_side(one) & source_side(other):
        return set()
    return characters(one) & characters(other)


def counted_recall(targets, attempts, micro):
    found = [set().union(*(shared(t, a) for a in attempts)) for t in targets]
    wanted = [characters(target) for target in targets]
    if micro:
        return len(set().union(*found)) / len(set().union(*wanted))
    return mean(len(part) / len(whole) for part, whole in zip(found, wanted, strict=True))


@given(annotations.filter(bool), annotations.filter(bool), st.booleans())
def test_measures_equal_a_count_of_single_characters(cases, detections, micro):
    scores = score(cases, detections, micro)
    cases, detections = list(set(cases)), list(set(detections))
    recall = counted_recall(cases, detections, micro)
    precision = counted_recall(detections, cases, micro)
    repeats = [sum(bool(shared(case, d)) for d in detections) for case in cases]
    granularity = mean([count for count in repeats if count] or [1])
    f = 2 / (1 / recall + 1 / precision) if recall else 0
    expected = (f / math.log2(1 + granularity), precision, recall, granularity, f)
    assert astuple(scores) == pytest.approx(expected)


def case(start, end, kind="", document="a", source="s"):
    return Annotation(document, Span(start, end), source, Span(start, end), kind)


@pytest.mark.parametrize("micro", [False, True])
def test_silence_is_right_only_where_there_is_nothing_to_find(micro):
    assert score([], [], micro).plagdet == 1
    assert score([case(0, 9)], [], micro).plagdet == 0
    assert score([], [case(0, 9)], micro).plagdet == 0


def test_an_intrinsic_detection_finds_only_the_suspicious_side_of_an_external_case():
    scores = score([case(0, 10)], [Annotation("a", Span(0, 10))])
    assert (scores.precision, scores.recall) == (1, 0.5)


def test_an_empty_detection_is_a_false_one():
    scores = score([case(0, 10)], [case(0, 10), case(5, 5)])
    assert (scores.precision, scores.recall, scores.granularity) == (0.5, 1, 1)


def test_a_miss_counts_against_the_kinds_in_its_pair_only():
    cases = [case(0, 10, "low"), case(20, 30, "high", source="t")]
    misses = [case(50, 60, source="t"), case(0, 10, document="clean")]
    kinds = by_kind(cases, cases + misses)
    assert kinds["low"].scores.precision == 1
    assert kinds["high"].scores.precision == 0.5


def test_intervals_have_the_width_of_a_binomial_sample():
    cases = [case(0, 10, document=str(number)) for number in range(400)]
    low, high = bootstrap(cases, cases[:200])["recall"]
    margin = 1.96 * math.sqrt(0.25 / 400)
    assert (low, high) == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.007)
