import pytest

from plagscope.learned import multilingual
from plagscope.model import PlagscopeError


@pytest.mark.parametrize(
    "name",
    [
        *("modle", "./modle", "models/modle", "/srv/modle", "a/b/modle", "~/modle", "C:/modle"),
        *("a\\modle", "a/modle/", "models/modle@2", "a/modle@b/c", "a/my modle", "modles/mine"),
    ],
)
def test_a_mistyped_folder_is_not_sent_as_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models").mkdir()
    monkeypatch.setattr(multilingual, "download", lambda *_: pytest.fail("The name was sent."))
    with pytest.raises(PlagscopeError, match="no folder"):
        multilingual.fetch(name)


@pytest.mark.parametrize("model", [None, multilingual.DEFAULT_MODEL])
def test_the_compact_form_of_the_first_release_is_used_as_it_is(model_folder, monkeypatch, model):
    released = model_folder.with_name("assets") / "plagscope" / "29b8f30a5db271e7"
    released.mkdir(parents=True)
    monkeypatch.setattr(multilingual, "download", lambda *_: pytest.fail("It was fetched again."))
    assert multilingual.fetch(model) == released
