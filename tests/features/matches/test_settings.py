import pytest

from tests.support.client import FOUR_CLIENTS, ok, refusal

VARIANT = ("trump", "target", "hands", "honours", "rubber")


def variant(settings):
    return tuple(settings[name] for name in VARIANT)


def test_the_presets_are_those_of_the_rules(api):
    presets = {
        item["name"]: variant(item["settings"]) for item in ok(api.get("/v1/presets"))["items"]
    }
    assert presets == {
        "standard": ("turn_up", 5, None, "none", False),
        "traditional_honours": ("turn_up", 5, None, "traditional", False),
        "capped_honours": ("turn_up", 5, None, "capped", False),
        "rotation_4_hands": ("rotation", None, 4, "none", False),
        "rubber": ("turn_up", 5, None, "none", True),
    }


@pytest.mark.parametrize(
    ("given", "filled"),
    [
        ({}, ("turn_up", 5, None, "none", False)),
        ({"preset": "capped_honours", "target": 10.0}, ("turn_up", 10, None, "capped", False)),
        ({"preset": "rubber", "hands": 8}, ("turn_up", None, 8, "none", False)),
        ({"preset": "traditional_honours", "hands": 1}, ("turn_up", None, 1, "none", False)),
        ({"preset": "rotation_4_hands", "target": 7}, ("rotation", 7, None, "none", False)),
        ({"preset": "rotation_4_hands", "rubber": True}, ("rotation", 5, None, "none", True)),
        (
            {"preset": "rotation_4_hands", "honours": "capped"},
            ("rotation", 5, None, "capped", False),
        ),
        ({"preset": "rotation_4_hands", "hands": None}, ("rotation", 5, None, "none", False)),
        ({"preset": "rotation_4_hands", "rubber": False}, ("rotation", None, 4, "none", False)),
        ({"preset": "rubber", "rubber": False}, ("turn_up", 5, None, "none", False)),
    ],
)
def test_omitted_settings_are_filled_in_to_fit_and_can_be_sent_back(api, given, filled):
    settings = api.create(settings=given).table()["settings"]
    assert variant(settings) == filled
    assert api.create(settings=settings).table()["settings"] == settings


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"hands": 4, "target": 5}, {"hands", "target"}),
        ({"hands": 4, "honours": "capped"}, {"hands", "honours"}),
        ({"hands": 1, "rubber": True}, {"hands", "rubber"}),
        ({"honours": "traditional", "target": 7}, {"honours", "target"}),
        ({"preset": "traditional_honours", "target": 10}, {"honours", "target"}),
        ({"target": None}, {"target"}),
    ],
)
def test_contradictory_settings_are_refused_by_name(api, given, named):
    response = api.post("/v1/matches", json={"settings": given})
    assert refusal(response) == (422, "conflicting_settings")
    assert {fault["field"] for fault in response.json()["errors"]} == {
        f"settings.{n}" for n in named
    }


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, ("manual", True, True)),
        ({"settings": {"advance": "auto"}}, ("auto", False, True)),
        ({"settings": {"advance": "auto", "undo": True}}, ("auto", True, True)),
        ({"seats": FOUR_CLIENTS}, ("auto", False, False)),
        ({"seats": {"west": {"controller": "open"}}}, ("auto", False, False)),
        ({"seats": FOUR_CLIENTS, "settings": {"advance": "manual"}}, ("manual", False, False)),
    ],
)
def test_the_tables_habits_depend_on_how_many_people_sit_at_it(api, body, expected):
    settings = api.create(**body).table()["settings"]
    assert (settings["advance"], settings["undo"], settings["hints"]) == expected


def test_difficulty_sets_the_opponents_and_not_the_partner(api):
    def levels(**seats):
        table = api.create(settings={"difficulty": "easy"}, seats=seats).table()
        return [seat["difficulty"] for seat in table["seats"].values()]

    assert levels() == [None, "easy", "normal", "easy"]
    assert levels(north={"difficulty": "easy"}, west={"difficulty": "normal"}) == [
        *(None, "normal", "easy", "easy")
    ]
    assert levels(west={"controller": "client"}) == [None, None, "normal", "normal"]
