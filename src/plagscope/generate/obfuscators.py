"""The three obfuscation strategies of PAN-PC-09.

Each takes a strength from 0, which changes nothing, to 1, which touches all that it can.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from plagscope.generate.prose import article_for
from plagscope.generate.tagger import Tagger, Token, from_extra, load_tagger
from plagscope.generate.wordnet import WordNet, load_wordnet
from plagscope.model import PlagscopeError

_LONGEST_PHRASE = 3
_FURTHEST_MOVE = 8
_PART_OF = {
    **dict.fromkeys(("NN", "NNS"), "noun"),
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"), "verb"),
    **dict.fromkeys(("JJ", "JJR", "JJS"), "adj"),
    **dict.fromkeys(("RB", "RBR", "RBS"), "adv"),
}


def random_operations(text: str, strength: float, seed: int = 0) -> str:
    """Shuffle, remove, insert or replace that share of the text's phrases of up to three words.

    Every word of the result is a word of the text. The first and last stay in place, so that the
    passage still begins and ends like a sentence.
    """
    random = _random(strength, seed)
    words = text.split()
    if not strength or len(words) < 3:
        return text
    phrases = []
    start = 1
    while start < len(words) - 1:
        end = min(start + random.randint(1, _LONGEST_PHRASE), len(words) - 1)
        phrases.append(" ".join(words[start:end]))
        start = end
    placed: list[tuple[float, str]] = []
    for place, phrase in enumerate(phrases):
        touched = random.random() < strength
        match random.choice(("shuffle", "remove", "insert", "replace")) if touched else "keep":
            case "keep":
                placed.append((place, phrase))
            case "shuffle":
                move = random.choice((-1, 1)) * random.uniform(1, _FURTHEST_MOVE)
                placed.append((place + move, phrase))
            case "insert":
                placed += [(place, phrase), (place + 0.5, random.choice(phrases))]
            case "replace":
                placed.append((place, random.choice(phrases)))
    return " ".join([words[0], *(phrase for _, phrase in sorted(placed)), words[-1]])


def vary_words(
    text: str,
    strength: float,
    seed: int = 0,
    tagger: Tagger | None = None,
    wordnet: WordNet | None = None,
) -> str:
    """Replace that share of the content words by a synonym, antonym, hyponym or hypernym.

    A replacement has its word's part of speech, inflection and case. Nothing else changes,
    but for "a" and "an".
    """
    random = _random(strength, seed)
    tokens = (tagger or load_tagger()).tokens(text)
    wordnet = wordnet or load_wordnet()
    words = [token.text for token in tokens]
    for place in _whole_words(tokens):
        token = tokens[place]
        if token.tag not in _PART_OF or token.is_stop_word or random.random() >= strength:
            continue
        if relations := _replacements(wordnet, token.lemma.lower(), token.tag):
            word = random.choice(random.choice(relations))
            words[place] = _cased_like(token.text, word)
            if place and words[place - 1].lower() in ("a", "an"):
                words[place - 1] = article_for(word, like=words[place - 1])
    return _joined(words, tokens)


def shuffle_by_tag(text: str, strength: float, seed: int = 0, tagger: Tagger | None = None) -> str:
    """Move that share of the words, each to the place of another with its part of speech.

    The words stay the same, and so do the sequence of their tags and the punctuation.
    """
    random = _random(strength, seed)
    tokens = (tagger or load_tagger()).tokens(text)
    places_of: dict[str, list[int]] = defaultdict(list)
    for place in _whole_words(tokens):
        if random.random() < strength:
            places_of[tokens[place].tag].append(place)
    words = [token.text for token in tokens]
    for tag, places in places_of.items():
        random.shuffle(places)
        for place, origin in zip(places, places[1:] + places[:1], strict=True):
            word = tokens[origin].text
            if _has_opening_capital(tokens, place):
                word = word[0].upper() + word[1:]
            elif _has_opening_capital(tokens, origin) and not tag.startswith("NNP") and word != "I":
                word = word.lower()
            words[place] = word
    return _joined(words, tokens)


def _has_opening_capital(tokens: Sequence[Token], place: int) -> bool:
    before = tokens[place - 1].text if place else "."
    return tokens[place].text[0].isupper() and before[-1] in ".!?\"“”'"


def _random(strength: float, seed: int) -> Random:
    if not 0 <= strength <= 1:
        raise PlagscopeError(f"A strength lies between 0 and 1, unlike {strength}.")
    return Random(seed)


def _whole_words(tokens: Sequence[Token]) -> list[int]:
    """The places of words, without the halves of "can't" or "cannot", which cannot stand alone."""

    def glued(place: int) -> bool:
        if not 0 <= place < len(tokens) - 1 or tokens[place].space:
            return False
        left, right = tokens[place : place + 2]
        return left.text[-1].isalpha() and right.text[-1].isalpha() and right.tag != "POS"

    return [
        place
        for place, token in enumerate(tokens)
        if token.text.isalpha() and not glued(place - 1) and not glued(place)
    ]


@lru_cache(maxsize=50_000)
def _replacements(wordnet: WordNet, lemma: str, tag: str) -> list[list[str]]:
    """For each relation, the related words whose form for this tag is on record."""
    inflect = from_extra("lemminflect").getInflection
    relations = [
        [form for other in others for form in inflect(other, tag, inflect_oov=False)[:1]]
        for others in wordnet.related(lemma, _PART_OF[tag]).values()
    ]
    single_words = [[form for form in forms if form.isalpha()] for forms in relations]
    return [forms for forms in single_words if forms]


def _cased_like(model: str, word: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word.capitalize() if model[0].isupper() else word.lower()


def _joined(words: Sequence[str], tokens: Sequence[Token]) -> str:
    return "".join(word + token.space for word, token in zip(words, tokens, strict=True))
