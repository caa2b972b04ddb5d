from club import Club
from endcycle.cli import main

MAP = "Place,Territory,Across,Down,Owner\nCity,Hive City,1,1,Ann\nFarm,Plains,1,2,\nMill,Plains,2,1,Dee\n"


def bring(club, text, *options):
    source = club.path.with_name("map.csv")
    source.write_text(text, encoding="utf-8")
    return main(["import", str(club.path), str(source), *options])


def test_a_clubs_own_map_replaces_the_generated_one_when_they_say_so(tmp_path, capsys):
    club = Club.start(tmp_path, "conquest", "Ann v Dee")
    assert bring(club, MAP) != 0 and len(club.rows("Places")) == 8
    assert "--replace yes" in "".join(capsys.readouterr())
    assert bring(club, MAP, "--replace", "yes") == 0
    assert club.column("Places", "Owner", key="Place") == {"City": "Ann", "Farm": "", "Mill": "Dee"}
    assert len(club.rows("Links")) == 3
    assert bring(club, "From,To\nCity,Farm\nFarm,Mill\n", "--replace", "yes") == 0
    assert [{row["From"], row["To"]} for row in club.rows("Links")] == [{"City", "Farm"}, {"Farm", "Mill"}]
