"""Every screen but the table: it fits each size, and axe-core finds nothing serious on it."""

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, SIDEWAYS, SMALLEST, TABLET
from tests.support.client import Api, ok
from tests.support.tournaments import Club, Entrant

LONG_NAME = "W" * 64

# Whatever a player cannot read or reach, in the dialog or screen on top.
MISFITS = """() => {
    const top = [...document.querySelectorAll("main:not([hidden]), dialog[open]")].at(-1);
    const ruler = document.createElement("canvas").getContext("2d");
    const fault = (part) => {
        const style = getComputedStyle(part), box = part.getBoundingClientRect();
        const hasText = [...part.childNodes].some((node) => node.data?.trim());
        if (hasText && parseFloat(style.fontSize) < 11) return "under 11 px";
        if (box.left < -0.5 || box.right > innerWidth + 0.5) return "off the side";
        ruler.font = `${style.fontSize} ${style.fontFamily}`;
        const tooLong = (option) => ruler.measureText(option.text).width > box.width - 24;
        if ([...(part.options ?? [])].some(tooLong)) return "cut off";
        if (!part.matches("a, button, input, select")) return null;
        part.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = part.getBoundingClientRect();
        const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
        return part.contains(onTop) ? null : "covered";
    };
    return [...top.querySelectorAll(":not(svg *, option)")]
        .filter((part) => part.checkVisibility())
        .map((part) => [fault(part), part.outerHTML.slice(0, 100)])
        .filter(([found]) => found);
}"""


def test_each_fits_every_size_and_has_no_serious_fault(new_visitor, server):
    ada = new_visitor(SMALLEST)

    def audit(sign, fragment=None):
        if fragment:
            ada.page.goto(f"{ada.url}/play#{fragment}")
        expect(ada.page.get_by_text(sign).locator("visible=true").first).to_be_visible()
        expect(ada.page.locator(".gated")).to_have_count(0)
        for size in (DESKTOP, TABLET, SIDEWAYS, SMALLEST):
            ada.page.set_viewport_size(size)
            assert ada.page.evaluate(MISFITS) == [], (sign, size)
        assert ada.faults() == [], sign

    ada.become_a_player(LONG_NAME)
    token = ada.api.headers["Authorization"].split()[1]
    with Api(server.url) as api:
        played = api.create(token, settings={"hands": 4, "advance": "auto"}, setup={"seed": 5})
        played.play_until(lambda table: table["hand_number"] == 3)
        api.create(token, settings={"hands": 1, "advance": "auto"}).finish()
        seats = {"south": {"name": LONG_NAME}, "west": {"controller": "open"}}
        friends = api.create(seats=seats, settings={"rubber": True, "turn_seconds": 60})
        duplicate = Club(api, token, name=LONG_NAME, format="duplicate", boards=2)
        Entrant(duplicate, token, ok(duplicate.enter(token))["id"]).play_board()
        drive = Club(api, token, format="drive", boards=2, settings={"turn_seconds": 600})
        drive.entrant(LONG_NAME)
        ok(drive.post("/start"))
        anothers = Club(api, name=LONG_NAME, format="drive", boards=2)
    ada.page.add_init_script(f"localStorage['whist.tournament.{duplicate.id}'] = 'invite'")

    audit("Your record", "start")
    ada.press("Settings")
    audit("Preset")
    ada.page.get_by_role("radio", name="This device").check()
    audit("Four-colour pack")
    ada.press("Cancel")
    ada.press("How to play")
    audit("Trump, and ruffing")
    audit("kept a seat", f"match={friends.id}&seat=west&invite={friends.invites['west']}")
    audit("Make a link", "devices")
    audit("Use this player", f"player={anothers.host}")
    audit("Try again from here", f"review={played.id}&seat=south&hand=2")
    audit("Your tournaments", "tournaments")
    audit("Create the tournament", "host")
    ada.page.get_by_role("radio", name="Duplicate").check()
    audit("PBN file")
    audit("Enter the tournament", f"tournament={anothers.id}&invite={anothers.invite}")
    audit("Play board 2", f"tournament={duplicate.id}")
    audit("Everyone sat south", f"tournament={duplicate.id}&board=1")
    audit("Table 1", f"tournament={drive.id}")
    audit("Part of it is missing", "match=")
