import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real saves or the user's own maps."""
    monkeypatch.setenv("CRAWLER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
