"""The models that every entry point is given."""

from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path

from plagscope.align import forests
from plagscope.align.aligner import Aligner
from plagscope.learned import encoder, hub, multilingual
from plagscope.learned.digests import digest, shipped_digest
from plagscope.learned.vectors import shipped_vectors
from plagscope.model import PlagscopeError
from plagscope.weigh import weigher
from plagscope.weigh.units import Reader
from plagscope.weigh.weigher import Weigher


@dataclass(frozen=True)
class Engine:
    """Names its models and loads them where it runs, so it is small enough to go with any task."""

    encoder: Path | None = None
    without_encoder: str | None = None
    """Why there is no encoder, as the report says it."""
    translation_model: str | None = None
    # Benchmarks name forests that were fitted without the texts that they measure.
    aligner_forests: Path = forests.SHIPPED / forests.ONE_LANGUAGE
    translator_forests: Path = forests.SHIPPED / forests.TRANSLATION
    weigher_forests: Path = weigher.SHIPPED

    @classmethod
    def open(
        cls, model: str | None = None, encoder_folder: str | PathLike[str] | None = None
    ) -> "Engine":
        """Fetches the encoder if need be. The translation model waits for a second language."""
        if model and Path(model).is_dir():
            model = str(Path(model).resolve())
        engine = cls(translation_model=model)
        try:
            return replace(engine, encoder=encoder.fetch(encoder_folder))
        except PlagscopeError as error:
            return replace(engine, without_encoder=_not_checked(error))

    def aligner(self) -> Aligner:
        return Aligner(_aligner_forests(self.aligner_forests), shipped_vectors())

    def translator(self) -> Aligner:
        vectors = multilingual.load(self.translation_model).vectors
        return Aligner(_aligner_forests(self.translator_forests), vectors)

    def weigher(self, english: bool) -> Weigher:
        """The encoder knows only English. Other texts are weighed by their words' vectors."""
        if english and self.encoder:
            reader = Reader(shipped_vectors(), encoder.OnnxEncoder(self.encoder))
            return Weigher(reader, _weigher_forests(self.weigher_forests / weigher.ENCODER))
        folder = self.weigher_forests / weigher.WORD_VECTORS
        return Weigher(Reader(shipped_vectors()), _weigher_forests(folder))

    def translation_weigher(self) -> Weigher:
        return self.weigher(english=False)._replace(reader=Reader(self.translator().vectors))

    def gaps(self, english: bool) -> tuple[str, ...]:
        """What this engine cannot check in a text."""
        return (self.without_encoder,) if english and self.without_encoder else ()

    def signature(self) -> str:
        """Changes whenever a shipped data file, a forest or a downloaded model does."""
        models = shipped_digest()
        folders = self.aligner_forests, self.translator_forests, self.weigher_forests
        if folders != (Engine.aligner_forests, Engine.translator_forests, Engine.weigher_forests):
            models += "+" + digest(path for f in folders for path in sorted(f.rglob("*.npz")))
        if self.encoder is None:
            encoding = "off"
        elif self.encoder == hub.snapshot(encoder.MODEL, encoder.REVISION):
            encoding = f"{encoder.MODEL}@{encoder.REVISION}"
        else:
            encoding = f"{self.encoder.name}@{digest(self.encoder / f for f in encoder.FILES)}"
        translating = multilingual.described(self.translation_model)
        return f"models {models}; encoder {encoding}; translation model {translating}"


def _not_checked(error: PlagscopeError) -> str:
    return f"Thorough rewriting was not checked, as there is no sentence encoder: {error}"


_aligner_forests = cache(forests.Forests.load)
_weigher_forests = cache(weigher.WeighingForests.load)
