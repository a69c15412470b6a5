"""`plagscope generate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plagscope.cli import options, printable
from plagscope.cli.strict import StrictCommand
from plagscope.cli.switches import Group
from plagscope.generate.settings import Settings

if TYPE_CHECKING:
    from plagscope.api.generate import Generated

app = typer.Typer(cls=Group, help="Make a test corpus with exact truth.", no_args_is_help=True)

_REMARKS_SHOWN = 20
_DEFAULT = Settings()

Out = Annotated[Path, typer.Argument(help="A new or empty folder for the corpus.")]
Seed = Annotated[int, typer.Option(metavar="N", min=0, help="The same seed gives the same bytes.")]
TaggerFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A spaCy model's folder, in place of en_core_web_sm."),
]


@app.command(cls=StrictCommand)
def artificial(
    books_dir: Annotated[Path, typer.Argument(help="A folder of books, as .txt files.")],
    out_dir: Out,
    seed: Seed = 0,
    document_words: Annotated[
        tuple[int, int], typer.Option(metavar="MIN MAX", help="The length of a document.")
    ] = _DEFAULT.document_words,
    case_words: Annotated[
        tuple[int, int], typer.Option(metavar="MIN MAX", help="The length of a case.")
    ] = _DEFAULT.case_words,
    plagiarised_share: Annotated[
        tuple[float, float], typer.Option(metavar="MIN MAX", help="Of a document that has cases.")
    ] = _DEFAULT.plagiarised_share,
    mix: Annotated[
        str, typer.Option(help="none, random, semantic or pos, each as METHOD:STRENGTH=WEIGHT.")
    ] = _DEFAULT.mix,
    clean_share: Annotated[
        float, typer.Option(help="Suspicious documents with no case.")
    ] = _DEFAULT.clean_share,
    intrinsic_share: Annotated[
        float, typer.Option(help="Books that go to the intrinsic part.")
    ] = _DEFAULT.intrinsic_share,
    translations: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Line-aligned files such as a.de.txt and a.en.txt."),
    ] = None,
    translated_share: Annotated[
        float, typer.Option(help="External cases that come from --translations.")
    ] = _DEFAULT.translated_share,
    overlap_words: Annotated[
        int, typer.Option(help="No host keeps a run of this many words that a source has.")
    ] = _DEFAULT.overlap_words,
    documents_per_book: Annotated[
        int, typer.Option(help="Excerpts to take from a book that is long enough.")
    ] = _DEFAULT.documents_per_book,
    max_books: Annotated[int | None, typer.Option(help="Use a random sample of the books.")] = None,
    language: Annotated[
        str, typer.Option(help="Books in any other language are skipped.")
    ] = _DEFAULT.language,
    tagger: TaggerFolder = None,
    wordnet: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder with WordNet's data.noun.")
    ] = None,
    jobs: options.Jobs = None,
) -> None:
    """Put obfuscated passages of some books into others, as PAN-PC-09 does."""
    from plagscope.api import generate

    settings = Settings(
        document_words=document_words,
        case_words=case_words,
        plagiarised_share=plagiarised_share,
        mix=mix,
        clean_share=clean_share,
        intrinsic_share=intrinsic_share,
        translated_share=translated_share,
        overlap_words=overlap_words,
        documents_per_book=documents_per_book,
        max_books=max_books,
        language=language.lower(),
    )
    _finish(
        generate.artificial(
            books_dir,
            out_dir,
            seed=seed,
            settings=settings,
            translations=translations,
            tagger=tagger,
            wordnet=wordnet,
            jobs=jobs,
        )
    )


@app.command(cls=StrictCommand)
def summary(
    originals_dir: Annotated[Path, typer.Argument(help="Articles, as text or DUC's SGML.")],
    summaries_dir: Annotated[Path, typer.Argument(help="NAME.1.txt, NAME.2.txt for each NAME.")],
    candidates_dir: Annotated[Path, typer.Argument(help="Other articles, to serve as hosts.")],
    out_dir: Out,
    seed: Seed = 0,
    tagger: TaggerFolder = None,
    jobs: options.Jobs = None,
) -> None:
    """Hide summaries in similar articles, among decoys that only share names and dates."""
    from plagscope.api import generate

    folders = originals_dir, summaries_dir, candidates_dir, out_dir
    _finish(generate.summary(*folders, seed=seed, tagger=tagger, jobs=jobs))


def _finish(result: "Generated") -> None:
    unreadable = [remark for remark in result.remarks if remark.unreadable]
    others = [remark for remark in result.remarks if not remark.unreadable]
    for remark in unreadable + others[:_REMARKS_SHOWN]:
        typer.echo(printable(f"{remark.name}: {remark.reason}"), err=True)
    if len(others) > _REMARKS_SHOWN:
        typer.echo(f"The statistics page lists {len(others) - _REMARKS_SHOWN} more.", err=True)
    typer.echo(
        f"Wrote {result.suspicious} suspicious documents with {result.cases} cases, "
        f"and {result.sources} sources.\nStatistics: {printable(str(result.statistics))}"
    )
    if unreadable:
        raise typer.Exit(1)
