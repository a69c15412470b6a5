import hashlib
import json
import re
from collections import Counter, defaultdict
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.generated import tagger_folder
from plagscope.api import generate
from plagscope.generate.noise import Paragraph, best_places, chosen_places, swap_entities
from plagscope.generate.similarity import DiceIndex, choose_targets, content_words, dice, ranked
from plagscope.generate.tagger import Entity
from plagscope.model import Span
from plagscope.pan.files import read_annotations, read_pairs, read_text

SUMMARIES = {
    "flood.1": "A flood in Sweden closed every road, and the people who live there had to wait.",
    "flood.2": "Roads were shut by high water, and nobody could leave by car or by bus.",
    "fair.1": "La feria del pueblo reunió a muchos campesinos, que vendieron todos sus caballos.",
    "fair+flood.1": "First came the water and then the fair, and the village did well out of both.",
}
SPANISH = "Los campesinos del pueblo llevaron sus caballos a la feria durante {} días seguidos."


@pytest.fixture(scope="module")
def news(tmp_path_factory, sentences, tagger):
    folder = tmp_path_factory.mktemp("news")

    def write(path, text):
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")

    def article(seed, paragraphs, entities):
        return "\n\n".join(
            " ".join([entities.format(n + 3), *sentences(f"{seed} {n}", 9)])
            for n in range(paragraphs)
        )

    for name in ("flood", "fair"):
        text = article(name, 5, "Mary Johnson flew to Norway with {} crates on Tuesday.")
        write(f"originals/{name}.txt", text)
    for number in range(3):
        text = article(number, 7, "On  Friday ,  Peter Brown  took {} bags to  Canada .")
        write(f"candidates/{number}.txt", text)
    write("candidates/copy.txt", (folder / "originals/fair.txt").read_text() * 2)
    write("candidates/spanish.txt", " ".join(SPANISH.format(n) for n in range(50)))
    write("candidates/short.txt", "Too short.")
    for name, text in {**SUMMARIES, "flood.3": "One too many.", "lost.1": "No original."}.items():
        write(f"summaries/{name}.txt", text + "\n")
    return folder


def make(news, out, seed=0):
    folders = (news / name for name in ("originals", "summaries", "candidates"))
    return generate.summary(*folders, out, seed=seed, tagger=tagger_folder(), jobs=1)


@pytest.fixture(scope="module")
def made(news, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    return out, make(news, out)


@settings(max_examples=3)
@given(st.integers(0, 1000))
def test_annotations_slice_out_the_summary_and_its_whole_originals(news, tmp_path_factory, seed):
    out = tmp_path_factory.mktemp("out")
    make(news, out, seed)
    found = Counter()
    for case in read_annotations(out / "truth"):
        assert case.kind == "summary"
        assert case.source_span == (0, len(read_text(out / "src" / case.source)))
        found[read_text(out / "susp" / case.document)[slice(*case.span)], case.source] += 1
    assert found == Counter(
        (text, f"{original}.txt")
        for name, text in SUMMARIES.items()
        for original in name[:-2].split("+")
    )


def test_two_areas_take_the_topics_entities_and_no_spacing_shows_it(made):
    out, _ = made
    record = json.loads((out / "corpus.json").read_text())["external"]
    sources = defaultdict(set)
    for name, source in read_pairs(out / "pairs"):
        if "spanish" not in record[name]["from"]:
            sources[name].add(source)
    assert list(sources.values()).count({"flood.txt"}) == 3  # Two cases and a fake.
    original, summary = "Tuesday, Mary Johnson to Norway", "Friday, Peter Brown to Sweden"
    for name, own in sources.items():
        text = read_text(out / "susp" / name)
        assert not re.search(r"\s\s|\n| [,.]|[<>]", text)
        areas = [
            re.sub(r"On (.*?) took \d bags (to \w+)\..*", r"\1 \2", text[start:end])
            for start, end in record[name]["noisy_areas"]
        ]
        # Only the flood's summaries name anything.
        assert sorted(areas) == [summary if own == {"flood.txt"} else original, original]


def test_annotations_carry_md5_and_both_languages(made):
    out, _ = made
    languages = Counter()
    for pair in read_pairs(out / "pairs"):
        about, md5, *cases = ElementTree.parse(out / "truth" / pair.xml_name).getroot()
        assert about.get("authors") == ("originals, candidates" if cases else "candidates")
        written = (out / "susp" / pair.suspicious).read_bytes()
        assert md5.get("value") == hashlib.md5(written).hexdigest()
        for case in cases:
            languages[
                about.get("language"), case.get("this_language"), case.get("source_language")
            ] += 1
    assert languages == {("en", "en", "en"): 4, ("es", "es", "en"): 1}


def test_skipped_inputs_and_short_originals_are_reported(made):
    said = "\n".join(f"{remark.name} {remark.reason}" for remark in made[1].remarks)
    for expected in (
        "short.txt has 2 words",
        "copy.txt shares 20",
        "flood.3.txt comes after the first 2",
        "lost.1.txt is not NAME.K.txt",
        "originals/flood.txt is short of candidates: 3 of 10",
    ):
        assert expected in said


def test_a_seed_gives_the_same_bytes(news, made, tmp_path, contents):
    make(news, tmp_path)
    assert contents(tmp_path) == contents(made[0])


@pytest.mark.usefixtures("tagger")
def test_dice_counts_distinct_content_words():
    one, other = content_words("The cow, the COW's farm."), content_words("A farm isn't in Kent.")
    assert (one, other) == ({"cow", "farm"}, {"farm", "kent"})
    assert dice(one, other) == 0.5


word_sets = st.frozensets(st.sampled_from("abcdefgh"))


@given(st.lists(word_sets, min_size=1, max_size=5), word_sets)
def test_the_index_gives_each_pairs_dice(texts, words):
    assert DiceIndex(texts).similarities(words).tolist() == [dice(words, text) for text in texts]


def test_originals_get_their_ten_best_until_a_candidate_is_used_ten_times():
    ranking = ranked(np.array([0.09, *np.linspace(0.1, 0.9, 12)]))
    assert choose_targets([ranking], [10], Counter()) == [list(range(12, 2, -1))]
    targets = choose_targets([ranking] * 15, [10] * 15, Counter())
    assert Counter(one for chosen in targets for one in chosen) == dict.fromkeys(range(1, 13), 10)
    assert {len(chosen) for chosen in targets} == {8}


def paragraph(text, **kinds):
    entities = [
        Entity(Span(*found.span()), found[0], kind)
        for kind, pattern in kinds.items()
        for found in re.finditer(pattern, text)
    ]
    return Paragraph.of(text, sorted(entities))


@pytest.mark.usefixtures("tagger")
def test_entities_are_replaced_round_robin_and_type_for_type():
    host = paragraph(
        "Al met Bo and Cy in Rome at noon.", person="Al|Bo|Cy", location="Rome", time="noon"
    )
    original = paragraph("Di saw Ed in the U.S. today", person="Di|Ed", location=r"U\.S\.")
    assert swap_entities(host, original) == "Di met Ed and Di in U.S. at noon."


@pytest.mark.usefixtures("tagger")
def test_the_words_around_a_swapped_entity_are_mended():
    host = paragraph("Mars' rival, a Mars unit, left Mars. Monday came.", org="Mars", date="Monday")
    original = paragraph("Acme Inc. closed today", org=r"Acme Inc\.", date="today")
    expected = "Acme Inc.'s rival, an Acme Inc. unit, left Acme Inc. Today came."
    assert swap_entities(host, original) == expected


@pytest.mark.usefixtures("tagger")
def test_places_are_ranked_by_words_and_by_the_spread_of_entities():
    original = paragraph("Di sold cattle near Oslo", person="Di", location="Oslo")
    host = [
        paragraph("Nobody sold cattle"),
        paragraph("Al baked bread near Rome", person="Al", location="Rome"),
        paragraph("Al sold cattle near Rome", person="Al"),
        paragraph("Al sold cattle near Rome", person="Al", location="Rome"),
    ]
    assert [place.paragraph for place in best_places(host, [original])] == [3, 2, 1, 0]


@pytest.mark.usefixtures("tagger")
def test_one_area_takes_a_summarys_entities_and_either_stands_in_for_the_other():
    host = [paragraph(f"Al {deed}", person="Al") for deed in ("sold cattle", "baked bread")]
    original, summary = paragraph("Di sold cattle", person="Di"), paragraph("Ed baked", person="Ed")
    bare = paragraph("Someone sold cattle")

    def noise(*models):
        return sorted(place.noisy for place in chosen_places(host, *models))

    assert noise([original], [summary]) == ["Di sold cattle", "Ed baked bread"]
    assert (
        noise([original], [bare]) == noise([original], []) == ["Di baked bread", "Di sold cattle"]
    )
    assert noise([bare], [summary]) == noise([], [summary]) == ["Ed baked bread", "Ed sold cattle"]


def test_the_recogniser_finds_all_seven_classes(tagger):
    text = (
        "On Monday at 9 a.m., Mary Johnson of Microsoft paid $5 million, or 12 percent, in Canada."
    )
    found = {entity.kind: entity.text for entity in tagger.entities(text)}
    assert found == {
        "date": "Monday",
        "time": "9 a.m.",
        "person": "Mary Johnson",
        "organisation": "Microsoft",
        "money": "$5 million",
        "percent": "12 percent",
        "location": "Canada",
    }
