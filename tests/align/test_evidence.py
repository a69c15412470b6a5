"""Each named column of a sentence's evidence against its plain definition."""

from collections import Counter

import numpy as np

from plagscope.align import evidence
from tests.align.cases import assert_named, at, case, plain, seeds, sentence_boxes, top, unit

IN_CONTEXT = ["exact", "echo", "pairs", "fresh_near", "overlap", "lead", "cosine_box", "own_words"]


def is_opening(sentence, box):
    return sentence < np.mean(box)


def coverage(this, other, sentence, box, their_box):
    words, (start, end) = this.sentences[sentence], (their_box.start, their_box.stop)
    there, near = other.words(start, end), other.words(start - 2, end + 2)
    theirs, theirs_near = Counter(at(other.stems, there)), Counter(at(other.stems, near))
    own = Counter(this.stems[w] for w in this.words(box.start, box.stop) if w not in words)
    mass = this.weights[words].sum() + 0.3

    def share(holds):
        return sum(this.weights[word] * holds(this.stems[word]) for word in words) / mass

    def echoed(part, reach=0):
        return sum(this.weights[w] * top(this.echo[w], start - reach, end + reach) for w in part)

    def fraction(name, places):
        held = set(at(getattr(other, name), places))
        return np.mean([value in held for value in at(getattr(this, name), words)])

    halves = words[: (len(words) + 1) // 2], words[(len(words) + 1) // 2 :]
    breaks = this.breaks[words.start], this.breaks[words.stop]
    outer, inner = (0, 1) if is_opening(sentence, box) else (1, 0)
    return {
        "exact": share(lambda stem: stem in theirs),
        "exact_near": share(lambda stem: stem in theirs_near),
        "exact_anywhere": share(lambda stem: stem in other.stems),
        "fresh": share(lambda stem: theirs[stem] > own[stem]),
        "fresh_near": share(lambda stem: theirs_near[stem] > own[stem]),
        "own_words": share(lambda stem: stem in own),
        "echo": echoed(words) / mass,
        "echo_near": echoed(words, 2) / mass,
        "echo_inner_half": echoed(halves[inner]) / (this.weights[halves[inner]].sum() + 0.15),
        "echo_outer_half": echoed(halves[outer]) / (this.weights[halves[outer]].sum() + 0.15),
        "plain": fraction("stems", there),
        "pairs": fraction("pairs", there),
        "pairs_near": fraction("pairs", near),
        "fours": fraction("fours", there),
        "words": len(words),
        "mass": mass,
        "inward_break": breaks[inner],
        "outward_break": breaks[outer],
    }


def pooled(side, sentences):
    lengths = np.diff(side.bounds)[sentences]
    return np.sqrt(lengths) @ side.vectors[sentences]


def likeness(this, other, sentence, box, their_box, window):
    words, vector = this.sentences[sentence], this.vectors[sentence]
    overlap, cosine, weights = this.overlap[sentence], this.cosine[sentence], this.weights[words]
    start, end, count = their_box.start, their_box.stop, len(other.sentences)
    opening = is_opening(sentence, box)
    inward = 1 if opening else -1
    partner = max(range(max(start - 4, 0), min(end + 4, count)), key=overlap.__getitem__)
    rival = max([0, *(this.overlap[each, partner] for each in window if each != sentence)])
    edge, their_edge = (box[0], start) if opening else (box[-1], end - 1)
    diagonal = their_edge + sentence - edge
    rest = pooled(this, [each for each in box if each != sentence])

    def beside(step):
        exists = 0 <= sentence + step < len(this.sentences)
        return vector @ this.vectors[sentence + step] if exists else -1

    found = {
        "overlap_elsewhere": max(top(overlap, 0, start - 4), top(overlap, end + 4, count)),
        "lead": overlap[partner] - rival,
        "partner_depth": (partner - their_edge) * inward,
        "partner_shift_from_diagonal": (partner - diagonal) * inward,
        "echo_partner": weights @ this.echo[words, partner] / (weights.sum() + 0.3),
        "cosine_box": vector @ unit(pooled(other, their_box)),
        "own_cosine": vector @ rest / np.sqrt(rest @ rest + 0.1),
        "inward_cosine": beside(inward),
        "outward_cosine": beside(-inward),
    }
    for name, values in (("overlap", overlap), ("cosine", cosine)):
        found[name] = top(values, start, end)
        found[f"{name}_around"] = max(top(values, start - 4, start), top(values, end, end + 4))
        found[f"{name}_diagonal"] = values[diagonal] if 0 <= diagonal < count else -1
    return found


def place(this, other, sentence, box, their_box):
    opening = is_opening(sentence, box)
    now, theirs = this.words(box.start, box.stop), other.words(their_box.start, their_box.stop)
    moved = range(sentence, box.stop) if opening else range(box.start, sentence + 1)
    then = this.words(moved.start, moved.stop)
    return {
        "is_opening": opening,
        "sentences_gained": len(moved) - len(box),
        "words_gained": len(then) - len(now),
        "room": min(300, then.start if opening else len(this.stems) - then.stop),
        "their_room": min(60, theirs.start if opening else len(other.stems) - theirs.stop),
        "box_words": len(now),
        "their_box_words": len(theirs),
        "balance": len(now) / len(theirs),
        "balance_with_sentence": len(then) / len(theirs),
        "balance_without_sentence": (len(then) - len(this.sentences[sentence])) / len(theirs),
    }


def context(measured, sentence, box, name):
    def mean(sentences):
        rows = [measured[each] for each in sentences if each in measured]
        words = [row["words"] for row in rows]
        return np.average([row[name] for row in rows], weights=words) if rows else -1

    inward, edge = (1, box[0]) if is_opening(sentence, box) else (-1, box[-1])
    steps_to_box = (edge - sentence) * inward
    return {
        f"{name}_next_inward": mean([sentence + inward]),
        f"{name}_next_outward": mean([sentence - inward]),
        f"{name}_stretch_inward": mean(
            sentence + inward * step for step in range(1, max(4, steps_to_box))
        ),
        f"{name}_stretch_outward": mean(sentence - inward * step for step in range(1, 6)),
        f"{name}_box_mean": mean(box),
        f"{name}_above_box_mean": measured[sentence][name] - mean(box),
    }


def expected_rows(sides, box, window):
    ranges = range(*box[:2]), range(*box[2:])
    for side, sentences in enumerate((range(*window[:2]), range(*window[2:]))):
        both, boxes = (sides[side], sides[1 - side]), (ranges[side], ranges[1 - side])
        measured = {
            sentence: coverage(*both, sentence, *boxes)
            | likeness(*both, sentence, *boxes, sentences)
            | place(*both, sentence, *boxes)
            for sentence in sentences
        }
        for sentence, row in measured.items():
            for name in IN_CONTEXT:
                row = row | context(measured, sentence, boxes[0], name)
            yield row | {"is_source": side}


@seeds
def test_every_column_of_a_sentence_means_what_it_is_called(seed):
    grid, boxes = case(seed).grid, sentence_boxes(seed)
    grown = evidence.windows(*grid, boxes)
    expected = [
        row
        for box, window in zip(boxes.tolist(), grown.tolist(), strict=True)
        for row in expected_rows(plain(seed), box, window)
    ]
    for row, wanted in zip(evidence.sentence_evidence(*grid, boxes, grown), expected, strict=True):
        assert_named(evidence.COLUMNS, row, wanted)


@seeds
def test_a_window_grows_with_its_box_and_far_in_a_summarys_source(seed):
    (text, source), boxes = plain(seed), sentence_boxes(seed)
    for box, window in zip(boxes.tolist(), evidence.windows(*case(seed).grid, boxes), strict=True):
        first, last, start, end = box
        reach = far = 4 + (last - first) // 5
        if last - first > 1 and len(source.words(start, end)) > 1.8 * len(text.words(first, last)):
            far = min(4 + end - start, 40)
        limits = np.repeat([len(text.sentences), len(source.sentences)], 2)
        assert window.tolist() == np.add(box, [-reach, reach, -far, far]).clip(0, limits).tolist()
