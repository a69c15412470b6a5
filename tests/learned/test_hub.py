"""What the real client sends to a hub on this machine."""

import re

from plagscope.learned import encoder, multilingual
from plagscope.learned import hub as downloads
from plagscope.model import PlagscopeError

FIRST_COMMIT, OTHER_COMMIT = f"{1:040x}", "ab" * 20


def test_only_pinned_names_are_sent_and_later_runs_do_not_load_the_client(hub):
    opening = """
        import sys
        print(Engine.open().without_encoder, translation.model_failure(None))
        print(Engine.open().signature())
        print("huggingface_hub.file_download" in sys.modules)
    """
    failures, signature, has_client = hub.run(opening)
    assert (failures, has_client) == ("None None", "True")
    translator = multilingual.DEFAULT_MODEL, multilingual.DEFAULT_REVISION
    assert {path for path, _ in hub.requests} == {
        f"/{name}/resolve/{revision}/{file}"
        for name, revision, files in (
            (encoder.MODEL, encoder.REVISION, encoder.FILES),
            (*translator, ("tokenizer.json", "model.safetensors")),
        )
        for file in files
    }
    for _, headers in hub.requests:
        assert "Authorization" not in headers and "hf_made_up" not in str(headers)
        assert re.fullmatch(r"unknown/None; hf_hub/\S+; python/\S+", headers["User-Agent"])
    assert f"encoder {encoder.MODEL}@{encoder.REVISION};" in signature
    assert signature.endswith(f"translation model {'@'.join(translator)}")

    hub.requests.clear()
    assert hub.run(opening) == [failures, signature, "False"]
    assert hub.requests == []


def test_a_named_model_stays_at_one_commit_which_the_signature_gives(hub):
    loading = f"""
        for model in ("some/model@main", "some/model@{OTHER_COMMIT}", "some/model@v2"):
            assert translation.model_failure(model) is None
            print(Engine(translation_model=model).signature().partition("translation model ")[2])
    """
    unpinned, pinned, tagged = named = hub.run(loading)
    assert (unpinned, pinned) == (f"some/model@{FIRST_COMMIT}", f"some/model@{OTHER_COMMIT}")
    assert re.fullmatch("some/model@[0-9a-f]{40}", tagged) and tagged != unpinned
    paths = {path.removeprefix("/some/model/resolve/") for path, _ in hub.requests}
    assert "v2/tokenizer.json" in paths
    assert {path for path in paths if path.endswith("safetensors")} == {
        f"{name.partition('@')[2]}/model.safetensors" for name in named
    }

    hub.requests.clear()
    assert hub.run(loading) == named
    assert hub.requests == []


def test_failed_downloads_are_tried_again_in_the_same_process(hub):
    hub.refusals = 2
    failed, fetched = hub.run("""
        for _ in range(2):
            print(Engine.open().without_encoder, translation.model_failure(None))
    """)
    assert failed.count("could not be fetched") == 2
    assert fetched == "None None"


def test_work_pair_by_pair_tries_again_after_a_pause(monkeypatch):
    answers = iter(["Failed", "Failed again", None])

    def fetch(_):
        if answer := next(answers):
            raise PlagscopeError(answer)

    for now, expected in ((0, "Failed"), (59, "Failed"), (61, "Failed again"), (200, "None")):
        monkeypatch.setattr(downloads, "monotonic", lambda now=now: now)
        assert str(downloads.recent_failure(fetch, None)) == expected


def test_a_comparison_fetches_the_model_that_an_earlier_one_could_not(hub):
    hub.refusals = 1
    failed, fetched = hub.run("""
        from plagscope.engine import compare
        from plagscope.learned import hub
        hub._PAUSE_SECONDS = 0
        english = "The miller lived by the moon and not by the sun, as the tide drove his wheel. "
        german = "Der Müller lebte nach dem Mond und nicht nach der Sonne, denn die Flut kam. "
        for _ in range(2):
            print(compare(Engine(), english * 4, german * 4).unchecked)
    """)
    assert "could not be fetched" in failed
    assert fetched == "()"
