"""A person's browser. It finds things by role and name, as a screen reader does."""

import json
import re
from copy import copy

from playwright.sync_api import expect

from tests.support.people import ENDINGS

PHONE = {"width": 360, "height": 640}
_RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
BUTTONS = {"ready": "Ready", "chance": "Take a chance", "pickup": "Pick up"}
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def tap_through(game, *players):
    """Play the advice by tapping. Each player is a person and their device, in seat order."""
    host = players[0][0]
    view = host.look(game)
    while view["status"] not in ENDINGS:
        if (seat := view["to_act"][0]) < len(players):
            person, device = players[seat]
            device.make(person.look(game)["you"]["legal_moves"][0])
        before = view["version"]
        view = host.look(game, since=before, wait=30)
        assert view["version"] > before, "The game is stuck."
    return view


def card_name(card):
    if card[0] == "X":
        return {"R": "red joker", "B": "black joker"}[card[1]]
    return f"{_RANKS.get(card[0], card[0])} of {_SUITS[card[1]]}"


class Device:
    def __init__(self, browser, url, person=None, *, pace="instant", **options):
        stored = {"palace pace": pace}
        if person:
            player = {"id": person.id, "name": person.name, "token": person.token}
            stored[f"palace player {url}"] = player
        items = [{"name": name, "value": json.dumps(value)} for name, value in stored.items()]
        self.context = browser.new_context(
            **{"viewport": PHONE, "reduced_motion": "reduce"} | options,
            storage_state={"origins": [{"origin": url, "localStorage": items}]},
        )
        self.url, self.faults = url, []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, route="/"):
        self.page.goto(f"{self.url}/#{route}")
        return self

    def table(self, index=0):
        """The same browser, looking only into one of the tables that its page embeds."""
        inner = copy(self)
        inner.page = self.page.locator("palace-table iframe").nth(index).content_frame
        return inner

    def sit_at(self, game):
        self.open(f"/game/{game['id']}")
        expect(self.pile).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name, exact=True)

    def seat(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def card(self, card):
        return self.page.get_by_role("button", name=card_name(card))

    def choose(self, group, choice):
        radios = self.page.get_by_role("group", name=group, exact=True)
        radios.get_by_role("radio", name=choice, exact=True).check()

    def play(self, *cards):
        for card in cards:
            self.card(card).click()
        self.page.get_by_role("button", name=re.compile("^Play")).first.click()

    def make(self, move):
        """Make the first of `legal_moves` by tapping."""
        if move["type"] == "play" and len(move["cards"]) > 2:
            self.card(move["cards"][0]).click()
            self.button(f"Play all {len(move['cards'])}").click()
        elif move["type"] == "play":
            self.play(*move["cards"])
        elif move["type"] == "flip":
            self.button(f"Face-down card {move['position'] + 1}").click()
        else:
            self.button(BUTTONS[move["type"]]).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def does_not_see(self, text):
        expect(self.page.get_by_text(text)).to_have_count(0)

    def double_tap(self, target):
        """With a pause in which a quick server has answered, and the screen is redrawn."""
        target.hover()
        for _ in range(2):
            self.page.mouse.down()
            self.page.mouse.up()
            self.page.wait_for_timeout(200)

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    @property
    def game(self):
        """Enough of the game in the address bar to ask the API about it."""
        self.page.wait_for_url(re.compile("#/game/"))
        return {"id": self.page.url.split("/game/")[1].split("/")[0]}

    @property
    def hand(self):
        return self.page.get_by_role("group", name="Hand").get_by_role("button")

    @property
    def pile(self):
        return self.page.get_by_role("img", name="Pile")

    @property
    def log(self):
        return self.page.get_by_role("log")
