"""Whole PBN files, as programs save them and as they come broken."""

import random

import pytest
from endplay.parsers import pbn as endplay

from tests.support.client import ok, refusal
from tests.support.deals import BOOK_DEAL
from whist_api import pbn
from whist_api.rules.cards import PACK
from whist_api.rules.reasons import Invalid

SOUTH, WEST = "J982.T3.A3.KT852", "QT53.A.KJ92.A763"
NORTH, EAST = "A64.J98742.T64.Q", "K7.KQ65.Q875.J94"
DEAL = f"S:{SOUTH} {WEST} {NORTH} {EAST}"
HANDS = BOOK_DEAL["hands"]
FILE = rf"""% PBN 2.1
%Font:Event "Times",20 {{ [Deal "in an escaped line"]
[Event "##Zoë's \"{{open\" pairs; [Deal]"]
[Board "1"] [Dealer "##N"] ; [Dealer "in a comment"] {{
[Deal "{DEAL}"]
{{ Notes, with a blank line.

[Deal "in a comment"] }}
[Contract "4S"]
[Auction "N"]
1S Pass 4S =1= AP
[Play "E"]
SK S2 S3 SA
*
[ScoreTable "Names\20L;Score\5R"]
"Ada {{ Bob" 420

[Board "#"]
[Deal "N:{NORTH} {EAST} {SOUTH} {WEST}"]

[Board "2"]
[Deal "#"]

[Board "3"]
[Deal "S:{SOUTH} - {NORTH} -"]

 [
 Board"4" ]
[Dealer "?"]
[Deal "S:{SOUTH} - {NORTH} {EAST}"]

[Event "No deal"]

[Board "5"]
[Deal "{DEAL[:-1]}"]
"""


def read(api, content, **headers):
    return api.post("/v1/deals/from-pbn", content=content, headers=headers)


@pytest.mark.parametrize(
    "content",
    [
        FILE.encode(),
        FILE.encode("utf-8-sig"),
        FILE.encode("latin-1"),
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("\n", "\r").encode(),
        FILE.replace("]\n", "] \r\n").rstrip().encode(),
    ],
    ids=["utf-8", "bom", "latin-1", "crlf", "cr", "mixed"],
)
def test_a_file_gives_each_whole_deal_once_and_the_line_of_each_other_game(api, content):
    answer = ok(read(api, content))
    assert answer["items"] == [
        {"board": board, "dealer": dealer, "hands": HANDS, "trump": None, "turn_up": None}
        for board, dealer in [("1", "north"), ("2", "north"), ("4", None)]
    ]
    skipped = [(at["line"], at["reason"]["code"]) for at in answer["skipped"]]
    assert skipped == [(25, "part_deal"), (32, "no_deal"), (35, "cards_missing")]


def boards(count):
    return "".join(f'[Board "{number}"]\n[Deal "{DEAL}"]\n\n' for number in range(count))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b" \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is binary"),
        (FILE.encode("utf-16"), "UTF-16"),
        (FILE[: FILE.index("blank line")].encode(), "the comment on line 6 never ends"),
        (FILE[:-9].encode(), "inside the tag on line 35"),
        (b"Dear Ada,", "no whole deal"),
        (f'\n[Deal "S:{SOUTH} - - -"]'.encode(), "line 2: This is only part of a deal"),
        (f'[Dealer "X"][Deal "{DEAL}"]'.encode(), "'X' is not a dealer"),
        (b"[\n" * 2**19, "up to line 1001, most tags are broken"),
        (boards(1001).encode(), "over 1000 boards"),
        (b'[Event ""]\n\n' * 1001, "over 1000 games to skip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_usable_deal_is_refused_with_the_cause(api, content, says):
    response = read(api, content)
    assert refusal(response) == (422, "invalid_pbn")
    assert says in response.json()["detail"]


def test_a_file_may_have_a_mebibyte_and_a_thousand_boards_under_any_type_but_json(api):
    full = (boards(1000) * 2).encode().ljust(1024 * 1024)
    assert len(ok(read(api, full, **{"Content-Type": "application/x-pbn"}))["items"]) == 1000
    assert refusal(read(api, full + b" ")) == (413, "body_too_large")
    as_json = read(api, b"{}", **{"Content-Type": "application/json"})
    assert refusal(as_json) == (415, "unsupported_media_type")


def test_broken_tags_are_passed_over_while_they_are_not_most_of_the_file(api):
    careless = boards(1000).replace("[Deal", '[Site "The "Bell""]\n[West Ada]\n[Deal')
    assert len(ok(read(api, careless))["items"]) == 1000


@pytest.mark.parametrize("unit", ["[", '[a"', '"', "\\", "{}", " ", "\n ", "[a ", '[a"\\"', "%"])
def test_a_file_built_to_make_a_reader_backtrack_is_refused(unit):
    """A reader that was not linear would not finish these."""
    with pytest.raises(Invalid):
        pbn.read_file(b'[a"' + (unit * (2**18 // len(unit))).encode())


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_file_gives_whole_deals_or_a_refusal(seed):
    rng, outcomes = random.Random(seed), set()
    pieces = [bytes([at]) for at in b'[]{}"\\%;#-.: \r\nNA1\xff\xc3'] + [b"", b'[Deal "#"]']
    for _ in range(150):
        content = bytearray(FILE.encode()[: rng.choice([None, rng.randrange(len(FILE))])])
        for _ in range(rng.randrange(8)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.randrange(3)] = rng.choice(pieces)
        try:
            file = pbn.read_file(bytes(content))
        except Invalid as refused:
            outcomes.add(str(refused).partition(":")[0])
            continue
        outcomes.add("read")
        for deal in file.boards:
            assert [len(cards) for cards in deal.hands.values()] == [13] * 4
            assert {card for cards in deal.hands.values() for card in cards} == {*PACK}
        assert all(1 <= line <= len(content.splitlines()) for line, _ in file.skipped)
    assert outcomes == {"read", "body"}


def exported(api, **body):
    game = api.create(settings={"hands": 1, "advance": "auto"}, **body)
    game.finish()
    return game.get("/hands/1/pbn").text, ok(game.get("/hands/1"))


def test_exports_can_be_joined_and_played_again(api):
    no_trump = {"deals": [{"hands": HANDS, "trump": "no_trump"}]}
    first, turned_up = exported(api, seats={"south": {"name": "#"}})
    second, named = exported(api, seats={"south": {"name": "##x"}}, setup=no_trump)
    assert "EXPORT" not in first
    assert [at.info["South"] for at in endplay.loads(first + second)] == [" #", " ##x"]

    for joined in (first + second, first.rstrip() + "\n" + second):
        items = ok(read(api, joined))["items"]
        assert items == [
            {**hand["deal"], "dealer": hand["dealer"], "board": "1"} for hand in (turned_up, named)
        ]
    for given in (items[0], {"pbn": first}):
        table = api.create(setup={"deals": [given]}).table()
        assert (table["dealer"], table["trump"]) == (turned_up["dealer"], turned_up["trump"])


def test_a_deals_pbn_takes_one_game_and_no_more(api):
    deal = {"pbn": f'[Deal "{DEAL}"]', "trump": "clubs", "dealer": "east"}
    assert api.create(setup={"deals": [deal]}).view()["legal_cards"] == HANDS["south"]
    response = api.post("/v1/matches", json={"setup": {"deals": [{**deal, "pbn": boards(2)}]}})
    assert "Must be one game, not 2" in response.json()["detail"]


def test_an_export_names_those_who_played_that_hand_until_they_are_deleted(api):
    ada = api.new_player(name="Ada Lovelace")["token"]
    game = api.create(
        settings={"hands": 4, "advance": "auto"}, seats={"north": {"controller": "open"}}
    )
    ok(game.join("north", ada))
    game.play_until(lambda table: table["hand_number"] == 2)
    for seat, name in (("north", "Bob"), ("west", "Cy")):
        ok(game.reassign(seat, controller="open"))
        ok(game.join(seat, name=name))
    game.play_until(lambda table: table["hand_number"] == 3)

    def names(number):
        [board] = endplay.loads(game.get(f"/hands/{number}/pbn").text)
        return board.info["North"], board.info["West"]

    assert (names(1), names(2)) == (("Ada Lovelace", "West"), ("Bob", "Cy"))
    api.send_as("DELETE", "/v1/players/me", ada)
    assert (names(1), names(2)) == (("?", "?"), ("Bob", "Cy"))


@pytest.mark.parametrize("place", range(1, 5))
def test_a_tag_that_comes_again_is_ignored(api, place):
    tags = ['[Event "Club"]', '[Board "7"]', '[Dealer "E"]', f'[Deal "{DEAL}"]']
    for lines in (tags, [tags[0], *tags[:0:-1]]):
        game = "\n".join([*lines[:place], '[Event "Again"]', *lines[place:]])
        answer = ok(read(api, game))
        assert [(at["board"], at["dealer"]) for at in answer["items"]] == [("7", "east")]
        assert answer["skipped"] == []


def test_a_deal_comes_once_though_a_copy_has_no_board(api):
    labelled, bare = f'[Board "7"]\n[Deal "{DEAL}"]\n\n', f'[Deal "{DEAL}"]\n\n'
    for file in (labelled + bare, bare + labelled):
        assert [at["board"] for at in ok(read(api, file))["items"]] == ["7"]
