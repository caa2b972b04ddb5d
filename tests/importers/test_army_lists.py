import csv
import io
import json
import zipfile

import pytest

from endcycle import limits
from endcycle.importers.source import from_bytes
from endcycle.refusal import Refusal
from importers.sources import bring, refusal, told


def selection(name, points=0, kind="unit", number=1, inside=(), cost="pts", **more):
    costs = [{"name": cost, "value": points}, {"name": " PL", "value": 7}, {"name": " Cabal Points", "value": 3}]
    return {"name": name, "type": kind, "number": number, "costs": costs, "selections": list(inside), **more}


def new_recruit(*selections, stated=0):
    roster = {"costs": [{"name": "pts", "value": stated}], "forces": [{"forces": [{"selections": list(selections)}]}]}
    return json.dumps({"roster": roster})


def zipped(content, name="list.ros"):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


def read(content, name="list.txt"):
    (army,) = from_bytes(name, content.encode() if isinstance(content, str) else content).lists
    return army


def units(content):
    return [entry[:3] for entry in read(content).entries]


ROS = """<?xml version="1.0" encoding="UTF-8"?>
<roster name="Åsa's" xmlns="http://www.battlescribe.net/schema/rosterSchema">
  <costs><cost name=" Points" value="130.0"/></costs><costLimits><costLimit name=" Points" value="3000"/></costLimits>
  <forces><force><selections>
    <selection name="Battle Size" type="upgrade" number="1"/>
    <selection name="Scouts" customName="Åsa's Own" type="upgrade" number="1">
      <categories><category name="Infantry (1)"/></categories>
      <selections><selection name="Scout" type="model" number="5"><costs><cost name=" Points" value="130.0"/></costs>
      </selection></selections>
    </selection>
  </selections></force></forces>
</roster>"""


@pytest.mark.parametrize(
    "data",
    [ROS.encode(), zipped(ROS), ROS.encode("utf-8-sig"), ROS.replace("UTF-8", "UTF-16").encode("utf-16")],
    ids=["plain", "zipped", "marked", "wide"],
)
def test_a_battlescribe_roster_is_known_by_its_content(data):
    army = read(data, "list.rosz")
    assert (army.entries, army.stated) == ([("Åsa's Own", 130, 5, "Infantry")], 130)


def test_each_nested_upgrade_counts_once():
    gun = selection("Gun", 10, "upgrade", 2, [selection("Sight", 3, "upgrade")])
    assert units(new_recruit(selection("Squad", 20, inside=[selection("Trooper", 50, "model", 5, [gun])]))) == [
        ("Squad", 83, 5)
    ]


def test_no_unit_vanishes_whatever_its_type_says():
    kinds = [selection("Squad", 90, "upgrade"), selection("Hero", 60, "model"), selection("Free", 0, "model")]
    assert [name for name, *_ in units(new_recruit(selection("Allegiance", 0, "upgrade"), *kinds))] == [
        "Squad",
        "Hero",
        "Free",
    ]


def test_number_counts_identical_models_and_is_already_in_the_cost():
    assert units(new_recruit(selection("Rhino", 40, "model", 4))) == [("Rhino", 40, 4)]


def test_legions_imperialis_hides_its_points_behind_marks_and_its_models_in_names():
    pack = selection("2 Tactical Legionaries", kind="upgrade", number=3)
    pack["costs"] = [{"name": "\u200f\u200epoints", "typeId": "ee95-a20e-f9ff-e2c2", "value": 36}]
    detachment = selection("Tactical Detachment", 11, inside=[pack], cost="\u200f\u200f points")
    detachment["costs"].append({"name": "Break Point", "value": 6})
    assert units(new_recruit(detachment)) == [("Tactical Detachment", 47, 6)]


def legion_list(name="Sons"):
    return {
        "name": name,
        "points": 3000,
        "detachments": [
            {"slot_id": "a", "name": "Legion Predator Squadron", "slot_type": "Battle Tank", "cost": 115, "size": 3},
            {"slot_id": "b", "name": "", "slot_type": "Core", "cost": 0, "size": 0},
        ],
        "upgrades": [{"slot_id": "a", "upgrades": [{"number": 2, "cost": 70, "size": 2}]}],
        "loadouts": [{"slot_id": "a", "loadouts": [{"number": 4, "weapons": [{"cost": 2}, {"cost": 3}]}]}],
    }


def test_legion_builder_adds_upgrades_as_they_stand_and_loadouts_by_their_number():
    army = read(json.dumps(legion_list()))
    assert (army.entries, army.stated) == ([("Legion Predator Squadron", 115 + 70 + 4 * 5, 5, "Vehicle")], None)


def test_json_in_a_chats_code_block_is_still_json():
    assert units(f"```json\n{json.dumps(legion_list(), indent=1)}\n```\n") == [("Legion Predator Squadron", 205, 5)]


def test_a_file_of_several_lists_asks_which(club):
    both = json.dumps([legion_list("Sons"), legion_list("Daughters")])
    assert "Sons or Daughters? Say which with --from" in refusal(club, both, "all.json", player="Ann")
    assert "205 points" in bring(club, both, "all.json", player="Ann", part="daughters").message


TEXTS = {
    "app": "Big Push (1,000 Points)\n\nOrks\nIncursion (1,000\xa0Points)\n\nCHARACTERS\n\nBoss (800 Points)\n"
    "  • Warlord\n  • 1x Klaw\n\nBATTLELINE\n\nBoyz (200 Points)\n"
    "  • 1x Nob\n     ◦ 1x Klaw\n  • 9x Boy\n     ◦ 9x Choppa\n",
    "newer app": "Big Push (1000 points)\nOrks\nIncursion (1000 points)\nCHARACTERS\nBoss (800 points)\n  • 1x Klaw\n"
    "    1x Slugga\nBATTLELINE\nBoyz (200 points)\n"
    "  • 1x Nob\n    • 1x Klaw\n      1x Slugga\n  • 9x Boy\n    • 9x Choppa",
    "battlescribe": "++ Patrol Detachment 0CP (Orks) [50 PL, 2CP, 1,000pts] ++\n+ Configuration +\n"
    "Battle Size [6CP]: 2. Incursion (51-100 Total PL / 501-1000 Points)\n+ HQ [800pts] +\n"
    "Boss [40 PL, -1CP, 800pts]: Klaw [10pts]\n+ Troops +\nBoyz [10 PL, 200pts]\n. Nob [20pts]: Klaw\n"
    ". 9x Boy [180pts]: 9x Choppa\n++ Total: [50 PL, 2CP, 1,000pts] ++\nCreated with BattleScribe",
    "new recruit": "Xenos - Orks - Big Push - [1000 pts]\n# ++ Army Roster ++ [1000 pts]\n## Configuration\n"
    "Battle Size: Incursion (1000 Point limit)\nDetachment [2 Detachment Points]: Horde\n## Character [800 pts]\n"
    "Boss [800 pts]: Follow Me [25 pts], Klaw\n## Battleline [200 pts]\nBoyz [200 pts]:\n"
    "• 1x Nob: Klaw\n• 9x Boy: Choppa",
    "tournament": "++++++++\n+ FACTION KEYWORD: Orks\n+ TOTAL ARMY POINTS: 1000pts\n+ NUMBER OF UNITS: 2\n++++++++\n"
    "Char1: 1x Boss (800 pts): Klaw\nEnhancement: Follow Me (+25 pts)\n10x Boyz (200 pts)\n• 1x Nob: Klaw\n• 9x Boy",
    "sizes after": "Boss x1 [800pts]\nBoyz [10] [200pts]\n++ Total: [1000pts] ++",
    "compact": "Big Push [1000 pts]\n===\n1 Boss, Klaw, Slugga - 800\n10 Boyz, Choppas, Nob (champion) - 200",
    "typed": "1x Boss - 800 pts\r\n10x Boyz: 200 points\r\nTotal: 1 000 pts\r\n",
    "bulleted": "**Big Push (1000 pts)**\n- 1x Boss (800 pts)\n- 10x Boyz (200 pts)\n",
    "points first": "Orks\n800 - 1 Boss, Klaw\n200 - 10 Boyz, Choppas\nTotal: 1000 pts",
    "bare numbers": "Big Push 1000/1000 pts\n\nRegiment\n1x Boss (800)\n • General\n10x Boyz (200)\n",
}


@pytest.mark.parametrize("form", TEXTS)
def test_a_text_export_gives_its_units_and_not_its_headings(form):
    assert units(TEXTS[form]) == [("Boss", 800, 1), ("Boyz", 200, 10)]
    assert read(TEXTS[form]).stated == 1000


def test_a_first_unit_that_costs_most_is_not_taken_for_a_title():
    assert len(units("Warlord Titan (600 pts)\nRhinos (40 pts)\nPredators (115 pts)")) == 3


def test_a_list_that_does_not_sum_to_its_total_is_imported_with_that_said(club):
    outcome = bring(club, new_recruit(selection("Hero", 65), stated=480), "a.json", player="Ann")
    assert "states 480 points, but its units sum to 65" in outcome.message
    assert club.column("Rosters", "Points") == [65]


def test_a_discount_stays_in_the_total(club):
    outcome = bring(club, new_recruit(selection("Hero", 65), selection("Oath", -5, "upgrade")), "a.json", player="Ann")
    assert club.column("Rosters", "Points") == [60]
    assert "Oath costs -5 points" in told(outcome)


def test_a_list_with_no_units_or_no_points_is_refused_with_the_cause(club):
    assert "has no units" in refusal(club, new_recruit(), "a.json", player="Ann")
    assert "1 unit but no points" in refusal(club, new_recruit(selection("Hero")), "a.json", player="Ann")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<!DOCTYPE roster [<!ENTITY a "aaaa">]><roster name="&a;"/>', "DOCTYPE"),
        (b"<roster>" + b"<forces><force>" * 5000, "nested more than 100"),
        (b'{"roster":' + b"[" * 100_000, "nested more than 100"),
        (b'{"roster":' + b"[" * 200 + b"]" * 200 + b"}", "nested more than 100"),
        (zipped(b" " * (limits.SOURCE_BYTES + 1)), "more than 20 MB"),
        (b"<roster>" + b"<a/>" * limits.LIST_NODES, "more than 200,000 parts"),
        (zipped(b""), "is empty"),
        (zipped(ROS)[:-30], "cut short"),
        (ROS.encode()[:-30], "cut short"),
        (b"<catalogue/>", "catalogue where a roster should be"),
        (b'<?xml version="1.0" encoding="utf-7"?><roster/>', "damaged"),
        (b'{"roster": {"forces": [3]}}', "its forces are not laid out"),
        (new_recruit(selection("Hero", float("inf"))).encode(), "the cost of Hero is inf"),
        (b'{"name": "x"}', "neither New Recruit's nor Legion Builder's"),
        (bytes(range(256)) * 4, "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_broken_or_past_a_limit_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        from_bytes("list.rosz", content)


def test_every_list_in_the_corpus_comes_to_its_summed_points_or_is_refused(club, corpus):
    with (corpus / "rosters" / "SOURCES.tsv").open(encoding="utf-8") as file:
        lists = list(csv.DictReader(file, delimiter="\t"))
    assert lists
    for each in lists:
        path, summed = corpus / "rosters" / each["file"], int(each["summed_points"])
        if not summed:
            assert " no " in refusal(club, path, player="Ann")
            continue
        outcome = bring(club, path, player="Ann")
        assert sum(club.column("Rosters", "Points", Left="")) == summed, path.name
        assert ("states" in outcome.message) == (int(each["stated_points"]) != summed), path.name
