import pytest

from plagscope.learned import multilingual
from plagscope.model import PlagscopeError


@pytest.mark.parametrize("name", ["modle", "./modle", "models/modle", "/srv/modle", "a/b/modle"])
def test_a_mistyped_folder_is_not_sent_as_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models").mkdir()
    monkeypatch.setattr(multilingual, "download", lambda *_: pytest.fail("The name was sent."))
    with pytest.raises(PlagscopeError, match="no folder"):
        multilingual.fetch(name)
