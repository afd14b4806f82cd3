"""A person with a browser of their own."""

import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[1] / "node/node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 640}
SMALLEST = {"width": 320, "height": 568}
SIDEWAYS = {"width": 568, "height": 320}
TABLET = {"width": 768, "height": 1024}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 60_000  # only keeps a broken test from hanging
FAILED_REQUEST = "Failed to load resource"

# The page's timers run fast, but one of eight seconds, as for a summary, never runs out. A test can
# also hold back the timers of one length, to make a moment last for as long as it needs.
SHORT_RESTS = """
    window.heldTimers = [];
    window.timersSet = {};
    window.setTimeout = (task, ms) => {
        timersSet[ms] = (timersSet[ms] ?? 0) + 1;
        const timer = setInterval(() => {
            if (heldTimers.includes(ms)) return;
            clearInterval(timer);
            task();
        }, ms >= 8000 ? ms * 50 : ms / 50);
        return timer;
    };
"""
GATE_MS, CARD_REST_MS, DEAL_MS = 350, 550, 1100

expect.set_options(timeout=PATIENCE_MS)


def suit(letter):
    return [rank + letter for rank in "AKQJT98765432"]


# North leads a heart, and south must follow with the two. South then holds only trumps.
FOLLOW_SUIT = {
    "first_dealer": "west",
    "deals": [
        {
            "hands": {
                "south": [*suit("S")[:12], "2H"],
                "west": ["2S", *suit("C")[:12]],
                "north": [*suit("H")[:12], "2D"],
                "east": [*suit("D")[:12], "2C"],
            },
            "turn_up": "2S",
        }
    ],
}


def one_suit_each(trump, **setup):
    """South leads and holds the spades, west the hearts. The holder of trump takes every trick."""
    hands = {"south": suit("S"), "west": suit("H"), "north": suit("D"), "east": suit("C")}
    return {"first_dealer": "east", "deals": [{"hands": hands, "trump": trump}], **setup}


class Visitor:
    def __init__(self, context, url):
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(SHORT_RESTS)
        self.url, self.page = url, context.new_page()
        self.api = httpx.Client(base_url=f"{url}/v1", timeout=60, verify=False)
        self.errors, self._forgiven = [], []
        self.translate = lambda name: name  # from English to what the page says
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_if_error)

        find = self.page.locator
        self.cards, self.playable = find("#hand button"), find("#hand .playable")
        self.trick, self.status = find("#trick .card"), find("#status")
        self.panel, self.dialog = find("#panel"), find("dialog[open]")
        self.log = self.page.get_by_role("log")

    def _note_if_error(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def forgive_failed_requests(self):
        """Chromium logs each one, so a test that causes some must say so."""
        assert any(FAILED_REQUEST in error for error in self.errors), "no request failed"
        self.forgive(FAILED_REQUEST)

    def forgive(self, pattern):
        """It holds until the browser closes, since a poll may still be on its way."""
        self._forgiven.append(pattern)

    def unforgiven_errors(self):
        return [e for e in self.errors if not any(re.search(p, e) for p in self._forgiven)]

    def arrive(self):
        self.page.goto(self.url)
        expect(self.button("New match")).to_be_visible()

    def sit(self, **match):
        """Open a match that is made through the API, where it can be given a deal."""
        self.become_a_player()
        created = self.call("POST", "matches", json=match)
        self.open_table(created["id"])
        return created

    def take_seat(self, created, seat, name):
        self.become_a_player(name)
        invite = created["invites"][seat]
        self.call("POST", f"matches/{created['id']}/seats/{seat}/join", json={"invite": invite})
        self.open_table(created["id"], seat)

    def become_a_player(self, name=None):
        token = self.call("POST", "players", json={"name": name})["token"]
        self.api.headers["Authorization"] = f"Bearer {token}"
        self.page.add_init_script(f"localStorage.setItem('whist.player', '{token}')")
        return token

    def open_table(self, match_id, seat="south", tournament=None):
        self.match = f"matches/{match_id}"
        more = f"&tournament={tournament}" if tournament else ""
        self.page.goto(f"{self.url}/play#match={match_id}&seat={seat}{more}")
        expect(self.page.locator("#table")).to_be_visible()

    def call(self, method, path, **options):
        return self.api.request(method, path, **options).raise_for_status().json()

    def own_plays(self):
        events = self.call("GET", f"{self.match}/events")["items"]
        return [e["card"] for e in events if e["type"] == "card_played" and e["seat"] == "south"]

    def finish_hand_elsewhere(self):
        """Play the hand out as another tab of this browser might."""
        seat = f"{self.match}/seats/south"
        view = self.call("GET", seat)
        number = view["hand_number"]
        while (view["last_result"] or {}).get("number") != number:
            if view["legal_cards"]:
                view = self.call("POST", f"{seat}/plays", json={"card": view["legal_cards"][0]})
            else:
                view = self.call("POST", f"{seat}/advance")

    def button(self, name):
        return self.page.get_by_role("button", name=self.translate(name))

    def press(self, name):
        """Playwright waits until the button is no longer `aria-disabled`."""
        self.button(name).click()

    def key(self, key):
        """Press a key once the gate for input is open."""
        expect(self.page.locator(".gated")).to_have_count(0)
        self.page.keyboard.press(key)

    def confirm(self, name):
        self.dialog.get_by_role("button", name=self.translate(name)).click()

    def new_link(self, seat):
        self.page.get_by_role("listitem", name=seat).get_by_role("button", name="New link").click()
        self.confirm("New link")
        return self.page.get_by_label(f"Link for {seat}").input_value()

    def hold(self, *lengths):
        """Keep the timers of just these lengths from running out."""
        self.page.evaluate("(lengths) => { heldTimers = lengths; }", list(lengths))

    def choose_from_menu(self, name):
        self.press("Menu")
        self.dialog.get_by_text(self.translate(name), exact=True).click()

    def play_a_card(self):
        expect(self.playable.first).to_be_visible()
        held = self.cards.count()
        self.playable.first.click()
        expect(self.cards).to_have_count(held - 1)

    def hand(self):
        return self.cards.evaluate_all("cards => cards.map((card) => card.value)")

    def leave_the_tab(self):
        """A headless tab is never hidden, so this tells the page what a browser would."""
        self.page.evaluate("""() => {
            Object.defineProperty(document, "hidden", { value: true, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
            delete document.hidden;
        }""")

    def faults(self):
        """What axe-core finds serious on the screen, and whether it needs scrolling sideways."""
        if not AXE.exists():
            pytest.skip("axe-core is not installed. Run: npm ci --prefix tests/node")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        faults = [
            f"{violation['id']}: {node['html']}"
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        too_wide = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return [*faults, "wider than the screen"] if too_wide else faults
