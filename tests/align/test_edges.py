"""Each named column of a cut's evidence against its plain definition."""

from collections import Counter
from itertools import product

from plagscope.align import edges
from plagscope.text.tokens import SPACE, STOP
from tests.align.cases import assert_named, at, boxes, case, plain, seeds, top

REACH = 36


def around(side, first, last):
    return range(max(first, 0), min(last, len(side.stems)))


def tracks_of(this, other, seen, words, there):
    """Each track's value for each word in `seen`."""
    near = around(other, there.start - 12, there.stop + 12)
    stems, pairs = set(at(other.stems, near)), set(at(other.pairs, near))
    theirs = Counter(at(other.stems, there))
    touched = [n for n, sentence in enumerate(other.sentences) if set(sentence) & set(there)]

    def is_fresh(word):
        stem = this.stems[word]
        return theirs[stem] > sum(this.stems[each] == stem for each in words if each != word)

    def echo(word):
        return top(this.echo[word], touched[0], touched[-1] + 1)

    return {
        "shared": {w: this.stems[w] in stems for w in seen},
        "echoed": {w: this.weights[w] * (echo(w) - 0.35) for w in seen},
        "paired": {w: not pairs.isdisjoint(this.pairs[max(w - 1, 0) : w + 1]) for w in seen},
        "fresh": {w: this.weights[w] * is_fresh(w) for w in seen},
    }


def partner_of(this, other, word, expected):
    """The same stem nearby, if it is rare or has the same neighbour."""

    def merit(place):
        same_before = word and place and this.stems[word - 1] == other.stems[place - 1]
        paired = bool(same_before or this.pairs[word] == other.pairs[place])
        return paired + this.weights[word] - 0.3 - abs(place - expected) / 200

    near = around(other, expected - REACH, expected + REACH)
    twins = [place for place in near if other.stems[place] == this.stems[word] and merit(place) > 0]
    return max(twins, key=merit, default=None)


def words_to_stop(side, cut, step):
    for words in range(1, REACH):
        place = cut + words * step
        if not 0 < place < len(side.stems) or side.breaks[place] == STOP:
            return words
    return REACH


def expected_cuts(this, other, words, there, end):
    edge, their_edge, inward = (words.stop, there.stop, -1) if end else (words[0], there[0], 1)
    seen = around(this, edge - 2 * REACH, edge + 2 * REACH)
    tracks = tracks_of(this, other, seen, words, there)
    partners = {word: partner_of(this, other, word, their_edge + word - edge) for word in seen}
    for cut in range(max(0, edge - REACH), min(len(this.stems), edge + REACH) + 1):
        kept = range(words.start, cut) if end else range(cut, words.stop)
        ahead, behind = range(cut, seen.stop), range(cut - 1, seen.start - 1, -1)
        inner, outer = (behind, ahead) if end else (ahead, behind)
        if 2 * len(kept) < len(words):
            continue
        if cut != edge and this.breaks[cut] <= SPACE:
            within_a_phrase = all(tracks["paired"].get(word) for word in (cut - 1, cut))
            if within_a_phrase or not tracks["shared"][inner[0]]:
                continue
        row = {
            "is_end": end,
            "words_moved_inward": len(words) - len(kept),
            "break_at_cut": this.breaks[cut],
            "words_to_stop_inward": words_to_stop(this, cut, inward),
            "words_to_stop_outward": words_to_stop(this, cut, -inward),
            "balance_if_cut": len(kept) / len(there),
            "balance": len(words) / len(there),
            "break_at_their_edge": other.breaks[their_edge],
            "paired_fraction_near_edge": sum(tracks["paired"].values()) / len(seen),
            "box_words": len(words),
            "words_to_document_edge": min(len(this.stems) - cut if end else cut, REACH),
        }
        anchor = next((word for word in inner if partners[word] is not None), None)
        mirror = their_edge if anchor is None else partners[anchor] + cut - anchor
        mirror = min(max(mirror, 0), len(other.stems))
        mirrored = {
            "mirror_moved_inward": (mirror - their_edge) * inward,
            "mirror_break": other.breaks[mirror],
            "mirror_to_stop_inward": words_to_stop(other, mirror, inward),
            "mirror_to_stop_outward": words_to_stop(other, mirror, -inward),
        }
        row |= dict.fromkeys(mirrored, 0) if anchor is None else mirrored
        row["words_to_anchor"] = 2 * REACH if anchor is None else inner.index(anchor)
        for (name, track), width in product(tracks.items(), (1, 2, 4, 8, 20)):
            row[f"{name}_{width}_words_inward"] = sum(at(track, inner[:width])) / width
            row[f"{name}_{width}_words_outward"] = sum(at(track, outer[:width])) / width
        yield cut, row


@seeds
def test_every_column_of_a_cut_means_what_it_is_called(seed):
    (texts, _, grid), sides = case(seed), plain(seed)
    for box, side, end in product(boxes(seed, list(map(len, texts)), 2), (0, 1), (0, 1)):
        ranges = [range(*ends) for ends in box.reshape(2, 2).tolist()]
        expected = dict(
            expected_cuts(sides[side], sides[1 - side], ranges[side], ranges[1 - side], end)
        )
        cuts, rows = edges.cut_evidence(grid[side], grid[1 - side], box, side, end)
        assert cuts.tolist() == list(expected)
        for row, wanted in zip(rows, expected.values(), strict=True):
            assert_named(edges.COLUMNS, row, wanted | {"is_source": side})
