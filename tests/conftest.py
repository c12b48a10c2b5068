import pytest

from crawler.tui import gate


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real saves or the user's own maps."""
    monkeypatch.setenv("CRAWLER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def deliberate_keys(monkeypatch):
    """A test presses keys faster than a held key repeats, and means each of them."""
    monkeypatch.setattr(gate, "QUIET_SECONDS", 0)
