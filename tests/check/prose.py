"""Any amount of English-looking prose, of which no two seeds share a subject."""

import random

_FRAMES = (
    "the {n} of {n} was {v}ed by {a} {n}s when they {v}ed through their {n}",
    "although {n}s often {v} with {a} {n}, nothing would {v} the {n} before {n}",
    "some {a} {n}s have been {v}ing around that {n}, which {v}s every {n}",
    "what {v}ed his {n} most was how {a} the {n}s had become without {n}",
    "we should {v} those {n}s because a {n} can only {v} while {n} is {a}",
    "after {v}ing her {a} {n}, she {v}ed into another {n} and {v}ed there",
    "there were {a} {n}s under each {n}, but they {v}ed neither {n} nor {n}",
)
_ONSETS = ("bl", "br", "cr", "dr", "fl", "gl", "gr", "sh", "sl", "sn", "sp", "st", "th", "tw", "wh")
_VOWELS = ("a", "e", "i", "o", "u", "ea", "oo", "ow")
_CODAS = ("ck", "ff", "ght", "ll", "mp", "nd", "nk", "rn", "rth", "sk", "tch", "zz", "lb", "rv")
_ENDINGS = {"{n}": ("er", "ing", "ment", "ship", "wood"), "{v}": ("", "en"), "{a}": ("ish", "ful")}


def sentences(seed, count):
    chance = random.Random(seed)

    def fill(part):
        for slot, endings in _ENDINGS.items():
            if slot in part:
                word = "".join(map(chance.choice, (_ONSETS, _VOWELS, _CODAS, endings)))
                return part.replace(slot, word)
        return part

    frames = (chance.choice(_FRAMES) for _ in range(count))
    return [" ".join(map(fill, frame.split())).capitalize() + "." for frame in frames]


def paragraph(seed, count=5):
    """About fourteen words a sentence."""
    return " ".join(sentences(seed, count))


def essay(seed, *borrowed):
    """Paragraphs of this seed's own, with the borrowed ones between them."""
    own = [paragraph(f"{seed} {number}") for number in range(len(borrowed) + 2)]
    inside = [part for pair in zip(borrowed, own[1:], strict=False) for part in pair]
    return "\n\n".join([own[0], *inside, own[-1]])
