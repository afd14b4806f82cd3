from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whist_api.rules.names import clean_name

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "Ada Lovelace",
        "Nguye\u0302\u0303n",
        "👩\u200d👩\u200d👧\u200d👦 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 👍🏽 🇯🇵",
        f"Mo {SCOTLAND}",
        "علی\u200cرضا",  # noqa: RUF001
        "山田\u3000太郎",
        "葛\U000e0100城 \ufa19",
        "ശ്രീധരന്\u200d",
        "<b>&\"'",
    ],
)
def test_real_names_stay_whole(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("given_name", "shown"),
    [
        ("\u200b", None),
        (" \u3000\u00a0", None),
        ("\u3164\u2800\u200d\ufe0f\u0301", None),
        ("Ada\nLovelace", "Ada Lovelace"),
        (" Ada \u200b \r\n\u2028 L\t", "Ada L"),
        ("\u202eadA\u202c\u2067", "adA"),
        ("S\u200dam\u00ad\ufeff\U000e0041", "Sam"),
        ("\x1b[31mRed\x7f\ud800", "[31mRed"),
        ("Z" + "\u0301" * 60, "Z" + "\u0301" * 6),
    ],
)
def test_what_hides_or_misleads_is_removed(given_name, shown):
    assert clean_name(given_name) == shown


@given(st.text(st.characters() | st.sampled_from(f" \n\u200b\u200d\u0301\u3000aع{SCOTLAND}")))
def test_a_clean_name_is_one_visible_line_and_stays_as_it_is(name):
    cleaned = clean_name(name)
    assert clean_name(cleaned) == cleaned
    if cleaned is not None:
        assert cleaned.splitlines() == [cleaned.strip()]
        assert category(cleaned[0])[0] not in "MZ"
        assert len(cleaned) <= len(name)
