import pytest

from club import Club


@pytest.fixture
def siege(tmp_path):
    club = Club.start(tmp_path, "siege", [])
    for n in (1, 2, 3):
        club.add("Units", Unit=f"Squad {n}", Side="Loyalist", Pioneer="Yes", Starts="On the table")
    return club
