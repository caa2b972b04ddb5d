import pytest

from endcycle.actions import printing


@pytest.fixture
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr(printing, "open_file", paths.append)
    return paths
