import pytest

from endcycle import udfs
from udf_cases import CASES


@pytest.mark.parametrize(("name", "arguments", "expected"), CASES)
def test_each_function_gives_what_the_rules_say(name, arguments, expected):
    assert getattr(udfs, name)(*arguments) == expected


def test_every_function_has_a_case_and_help():
    names = {function.__name__ for function in udfs.FUNCTIONS}
    assert names == {name for name, _, _ in CASES} == set(udfs.HELP)
    # Excel shows no more than 255 characters of either.
    for description, arguments in udfs.HELP.values():
        assert all(0 < len(text) <= 255 for text in (description, *(help for _, help, _ in arguments)))


def test_a_range_of_single_values_gives_a_range_of_answers():
    assert udfs.ec_requisition([["Win"], ["Loss"]], [[2.0], [3.0]], [[10.0]]) == [[40], [40]]
    assert udfs.ec_requisition([["Win"], ["Loss"]], [[1.0, 2.0, 3.0]]) == "#The ranges differ in size."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Win", 7), "#die: 7 is out of range"),
        (("Wun", 1), "Did you mean Win?"),
        (("Win", None), "#die: This is blank"),
    ],
)
def test_bad_input_gets_a_short_message(arguments, message):
    assert message in udfs.ec_requisition(*arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("ec_honour_cost", ("Masters of Defence", 6), "#count: Masters of Defence costs 1 for each Point Defence"),
        ("ec_honour_cost", ("Steel Falanx", 6), "#honour: Steel Falanx is not one of the choices. Did you mean Steel"),
        ("ec_salvage", (850, [1, 2]), "#dice: Give four faces"),
        ("ec_recovered", ([7],), "#faces: A D6 shows 1 to 6."),
        ("ec_rest_turns", (100, 101), "#strength: 101 is more than"),
        ("ec_revenue_dice", (2, 2, True), "#facilities: There are not enough"),
    ],
)
def test_arguments_that_do_not_fit_together_are_named(name, arguments, message):
    assert getattr(udfs, name)(*arguments).startswith(message)
