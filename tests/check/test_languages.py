"""Rewording outside English, in languages that no model here was fitted on."""

import pytest

from benchmarks import scripts
from plagscope.align.analysed import analysed
from plagscope.align.languages import name_of
from plagscope.engine.engine import REWORDING_NOT_CHECKED, UNKNOWN_LANGUAGE
from plagscope.learned import multilingual
from plagscope.model import PlagscopeError
from tests.check.checking import check

ORIGINAL = (
    "Ogni scuola dovrebbe avere un orto. Quando avevo nove anni, il bidello scavò metà del "
    "parcheggio e diede a ogni classe una striscia di terra. Non avevo mai mangiato un pomodoro, "
    "ma mangiai quelli che avevo annaffiato io. L'orto ci insegnò anche a fare i conti, perché "
    "dovevamo misurare le file e calcolare quanti semi comprare. Il mio amico Omar, che in aula "
    "non stava mai fermo, si rivelò il più bravo. Alcuni genitori protestarono per il fango sui "
    "grembiuli. La preside rispose chiedendo stivali usati, e in una settimana ne arrivarono "
    "quaranta paia. L'unico vero problema furono le vacanze estive, quando non venne nessuno e i "
    "fagioli morirono."
)
REWRITE = (
    "In tutti gli istituti servirebbe uno spazio da coltivare. Da bambino vidi il custode "
    "trasformare parte del posteggio in aiuole, una per ciascuna sezione. Pur rifiutando da sempre "
    "la verdura, assaggiai volentieri i frutti delle mie cure. Ne guadagnò pure l'aritmetica, dato "
    "che occorreva prendere misure e stimare la semente necessaria. Un compagno irrequieto durante "
    "le lezioni mostrò all'aperto un talento inatteso. Certe famiglie si lamentarono dei vestiti "
    "sporchi di terra. La dirigente lanciò allora una raccolta di vecchie calzature, che ebbe "
    "subito successo. Il solo inconveniente serio fu l'estate, durante la quale le piante "
    "abbandonate seccarono."
)
HONEST = (
    "Un orto a scuola è una bella idea, ma qualcuno deve pagarlo. Il nostro tetto perde e la "
    "biblioteca non compra un libro da tre anni. Gli insegnanti restano già fino a tardi, e pochi "
    "di loro sanno coltivare la verdura. Il suolo di città può contenere piombo, quindi va "
    "analizzato prima che i bambini mangino qualcosa. Una gita all'anno in una fattoria costa meno "
    "e insegna di più."
)
SWAHILI = (
    "Wavuvi wa kijiji chetu huondoka pwani kabla ya jua kuchomoza na hurudi na samaki wengi wakati "
    "wa mchana. Wake zao huwauza sokoni kwa bei nafuu ili kupata pesa za kulipia ada ya shule ya "
    "watoto wao na kununua mafuta ya taa.",
    "Mvua ilipokosa kunyesha kwa miezi mitatu, wakulima walilazimika kuchimba visima virefu karibu "
    "na mto uliokauka. Serikali iliahidi kuleta mahindi, lakini barabara ilikuwa mbaya sana.",
    "Dada yangu anasoma uuguzi katika mji mkuu na huja nyumbani mara mbili tu kwa mwaka. Kila "
    "anapokuja hutuletea vitabu vya hadithi na kutufundisha jinsi ya kunawa mikono vizuri.",
)
HEBREW = (
    "הדייגים מהכפר יוצאים לים לפנות בוקר וחוזרים בצהריים כשסירותיהם עמוסות. נשותיהם מוכרות "
    "בשוק ובכספים שמרוויחות משלמות שכר לימוד לילדיהן. כשהסערות מתחזקות בחורף נשארים בבתיהם "
    "ומתקנים רשתות שנקרעו."
)


@pytest.mark.parametrize("as_source", [False, True])
def test_an_italian_rewrite_is_found_and_an_honest_essay_is_not(
    multilingual_engine, write, as_source
):
    write({"new/honest.txt": HONEST, "new/rewrite.txt": REWRITE, "original.txt": ORIGINAL})
    report = check("new", sources="original.txt") if as_source else check(["new", "original.txt"])
    honest, rewrite = report.documents[:2]
    assert (rewrite.similarity > 0.6, honest.matches, report.complete) == (True, (), True)


def test_without_the_multilingual_model_only_wording_counts_and_the_report_says_so(
    write, monkeypatch
):
    def offline(_):
        raise PlagscopeError("no network")

    monkeypatch.setattr(multilingual, "fetch_encoder", offline)
    write({"new/copy.txt": ORIGINAL, "new/rewrite.txt": REWRITE, "original.txt": ORIGINAL})
    report = check("new", sources="original.txt", peers=False)
    assert [document.similarity for document in report.documents] == [1, 0]
    [gap] = report.documents[1].unchecked
    assert gap.startswith(REWORDING_NOT_CHECKED) and gap.endswith("no network")


def test_in_a_language_that_no_encoder_knows_only_shared_wording_counts(write):
    edited = " ".join(word for n, word in enumerate(SWAHILI[0].split()) if n % 7 != 6)
    write({"a.txt": f"{SWAHILI[1]} {edited}", "b.txt": f"{SWAHILI[2]} {SWAHILI[0]}"})
    [document] = check("a.txt", sources="b.txt").documents
    assert [match.text for match in document.matches] == [edited]
    assert document.unchecked == (UNKNOWN_LANGUAGE.format("sw"),)


def test_a_language_that_joins_its_function_words_to_others_is_not_taken_for_english():
    assert [name_of(code) for code in analysed(HEBREW).languages.present] == ["he"]


@pytest.mark.parametrize("language", ["arb", "jpn", "tur"])
def test_unrelated_articles_score_nothing_and_a_copy_does_not_spread(
    multilingual_engine, corpus, language
):
    folder = corpus("scripts") / language
    passage = scripts.copied_passage(folder)
    for document in scripts.reports(multilingual_engine, folder):
        assert bool(document.counted) == document.name.endswith("copier.txt")
        assert all(
            match.span.overlap(passage) > 0.9 * match.span.length for match in document.counted
        )
