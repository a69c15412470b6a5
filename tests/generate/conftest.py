from random import Random

import pytest

from benchmarks.generated import tagger_folder
from plagscope.generate.tagger import load_tagger
from plagscope.generate.wordnet import load_wordnet
from plagscope.model import PlagscopeError

NOUNS = """farmer sailor teacher doctor painter child horse river garden letter window bridge
    village market basket candle ladder wagon forest kitchen mirror blanket harbour soldier"""
VERBS = """watched carried painted followed opened visited crossed bought found mended praised
    described cleaned passed remembered sold"""
ADJECTIVES = "old quiet heavy bright narrow cold happy strange small distant empty careful"
LINKS = "near behind beside under before after without beyond"


@pytest.fixture(scope="session")
def tagger():
    try:
        return load_tagger(tagger_folder())
    except PlagscopeError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def wordnet():
    try:
        return load_wordnet()
    except PlagscopeError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def sentences():
    """Make grammatical English that is different for each seed."""

    def made_up(seed, count):
        random = Random(seed)
        slots = [ADJECTIVES, NOUNS, VERBS, "the", ADJECTIVES, NOUNS, LINKS, "the", NOUNS]
        return [
            f"The {' '.join(random.choice(slot.split()) for slot in slots)}." for _ in range(count)
        ]

    return made_up


@pytest.fixture(scope="session")
def contents():
    def of(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder): path.read_bytes() for path in files}

    return of
