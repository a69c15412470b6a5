"""Related words, straight from WordNet's database files (see wndb(5WN)).

NLTK's reader needs files that Debian's package lacks, and a synset is one line at a known offset.
"""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from plagscope.model import PlagscopeError

PARTS = ("noun", "verb", "adj", "adv")
_USUAL_FOLDERS = (
    "/usr/share/wordnet",
    "/usr/local/WordNet-3.0/dict",
    "~/nltk_data/corpora/wordnet",
)
# Adjectives have no hierarchy: their near-synonyms are linked as "similar to".
_RELATIONS = {"&": "synonym", "!": "antonym", "~": "hyponym", "@": "hypernym"}


class _Pointer(NamedTuple):
    symbol: str
    offset: int
    from_word: int
    to_word: int
    """Counted from 1; 0 means every word of the synset."""


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._data = {part: (folder / f"data.{part}").read_bytes() for part in PARTS}
        self._index = {
            part: {
                line.partition(" ")[0]: line
                for line in (folder / f"index.{part}").read_text("utf-8").splitlines()
            }
            for part in PARTS
        }

    def related(self, lemma: str, part: str) -> dict[str, list[str]]:
        """Single words of this part of speech by relation, for the lemma's commonest sense."""
        if not lemma or lemma not in self._index[part]:
            return {}
        entry = self._index[part][lemma].split()
        words, pointers = self._synset(part, int(entry[-int(entry[2])]))
        found = {"synonym": list(words)}
        for symbol, offset, from_word, to_word in pointers:
            if symbol in _RELATIONS and (not from_word or words[from_word - 1] == lemma):
                others, _ = self._synset(part, offset)
                chosen = [others[to_word - 1]] if to_word else others
                found.setdefault(_RELATIONS[symbol], []).extend(chosen)
        usable = {
            relation: sorted(
                {word for word in others if word.isalpha() and word.islower()} - {lemma}
            )
            for relation, others in found.items()
        }
        return {relation: others for relation, others in usable.items() if others}

    def _synset(self, part: str, offset: int) -> tuple[list[str], list[_Pointer]]:
        data = self._data[part]
        fields = data[offset : data.find(b"|", offset)].decode(errors="replace").split()
        if not fields or fields[0] != f"{offset:08}":
            raise PlagscopeError(f"WordNet's data.{part} does not fit its index. Install it again.")
        at = 4 + 2 * int(fields[3], 16)
        words = [word.partition("(")[0] for word in fields[4:at:2]]
        pointers = [
            _Pointer(
                fields[field],
                int(fields[field + 1]),
                int(fields[field + 3][:2], 16),
                int(fields[field + 3][2:], 16),
            )
            for field in range(at + 1, at + 1 + 4 * int(fields[at]), 4)
        ]
        return words, pointers


def load_wordnet(folder: Path | None = None) -> WordNet:
    """The database in `folder`, else in $WNSEARCHDIR, else where it is usually installed."""
    named = folder or os.environ.get("WNSEARCHDIR")
    return _load((str(named),) if named else _USUAL_FOLDERS)


@cache
def _load(places: tuple[str, ...]) -> WordNet:
    for place in places:
        folder = Path(place).expanduser()
        if all((folder / f"{k}.{part}").is_file() for k in ("data", "index") for part in PARTS):
            return WordNet(folder)
    raise PlagscopeError(
        f"WordNet is not in {' or '.join(places)}. Install it with: sudo apt-get install "
        "wordnet-base, or name the folder that holds its data.noun with --wordnet."
    )
