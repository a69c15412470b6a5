"""Keys and votes against plain sets and counters."""

import math
from collections import Counter, defaultdict
from random import Random

import pytest

from plagscope.align.fingerprints import (
    BLOCK_WORDS,
    PAIR,
    PHRASE,
    SINGLE,
    block_count,
    build_postings,
    fingerprints,
)
from plagscope.align.hits import MOST_HITS_A_BLOCK, find_hits
from plagscope.text.analysis import analyse
from tests.align.cases import WORDS, case, reworded, seeds


def keys(text):
    return [divmod(entry, 1 << 32) for entry in fingerprints(text).tolist()]


def holders_by_shard(shards):
    holders, first = [defaultdict(list) for _ in shards], 0
    for own, shard in zip(holders, shards, strict=True):
        for key, block in keys(shard):
            own[key].append(first + block)
        first += block_count(len(shard))
    return holders, first


def expected_hits(text, shards, closed):
    holders, blocks = holders_by_shard(shards)
    asked = Counter(row for _, row in keys(text))
    votes, phrases = defaultdict(Counter), set()
    for key, row in keys(text):
        count, kind = sum(len(own[key]) for own in holders), key & 3
        least = 0.6 * (max(1, 70 / asked[row]) if row < max(asked) else 1)
        worth = max(math.log((blocks + 3000) / max(count, 1)) - 3, least)
        for own in holders:
            held = [block for block in own[key] if block not in closed]
            for block in held if count <= 250 else [] if kind == SINGLE else held[:40]:
                votes[row][block] += worth if kind == SINGLE else 0.55 * worth
            phrases.update((row, block) for block in held[:6] if kind == PHRASE)
    return votes, phrases


@pytest.mark.parametrize(("seed", "copies"), [(0, 0), (1, 3), (2, 20), (3, 300), (4, 300)])
def test_hits_are_the_open_blocks_with_the_most_votes(seed, copies):
    random = Random(seed)
    names = ["".join(random.choices("bcdfgklmnprstvz", k=6)) for _ in range(300)]
    common, *others = (random.choices(WORDS + names, k=BLOCK_WORDS) for _ in range(40))
    blocks = others + [reworded(common, random) for _ in range(copies)] + [common] * copies
    random.shuffle(blocks)
    cut = random.randrange(1, len(blocks))
    shards = [analyse(" ".join(map(" ".join, part))) for part in (blocks[:cut], blocks[cut:])]
    words = [*common, *others[0][20:], *reworded(others[1], random), *names[:3] * 50, *others[2]]
    text, ends = analyse(" ".join(words)), sorted(random.sample(range(len(blocks) // 2), 4))
    skipped = [(ends[0], ends[1]), (ends[2], ends[3]), (cut - 1, cut + 1)][:seed]
    closed = {block for ends in skipped for block in range(*ends)}

    postings = [build_postings([fingerprints(shard)]) for shard in shards]
    best, phrases = find_hits(text, postings, [cut, len(blocks) - cut], skipped)
    votes, expected_phrases = expected_hits(text, shards, closed)
    assert set(map(tuple, phrases.tolist())) == expected_phrases
    assert len(best.cells) == len(set(map(tuple, best.cells.tolist()))) > 0
    for row in range(block_count(len(text))):
        own = best.cells[:, 0] == row
        strongest = [vote for _, vote in votes[row].most_common(MOST_HITS_A_BLOCK) if vote > 10]
        assert best.strengths[own] + 8 == pytest.approx(strongest, rel=1e-4)
        found = [votes[row][block] for block in best.cells[own, 1].tolist()]
        assert found == pytest.approx(strongest, rel=1e-4)


@seeds
def test_a_block_has_a_key_for_each_rare_stem_and_each_pair_of_nearby_content_stems(seed):
    text = case(seed).texts[1]
    stems, expected = text.stems.tolist(), defaultdict(set)
    content = [word for word in range(len(text)) if text.weights[word] >= 0.35]
    for number, word in enumerate(content):
        if text.weights[word] >= 0.5:
            expected[SINGLE, stems[word]].add(word // BLOCK_WORDS)
        for earlier in content[max(0, number - 2) : number]:
            if stems[earlier] != stems[word]:
                expected[PAIR, frozenset((stems[earlier], stems[word]))].add(word // BLOCK_WORDS)
    found = defaultdict(set)
    for key, block in keys(text):
        if key & 3 != PHRASE:
            found[key & 3, key].add(block)

    def without_keys(blocks_by_key):
        return sorted((kind, sorted(blocks)) for (kind, _), blocks in blocks_by_key.items())

    assert without_keys(found) == without_keys(expected)


@seeds
def test_any_twelve_words_share_a_phrase_key_with_their_source(seed):
    words = Random(seed).choices(WORDS, k=40)
    held = {key for key, _ in keys(analyse(" ".join(words))) if key & 3 == PHRASE}
    for first in range(len(words) - 11):
        assert held & {key for key, _ in keys(analyse(" ".join(words[first : first + 12])))}
