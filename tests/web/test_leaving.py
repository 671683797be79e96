"""A screen that the player has left does not take them anywhere else."""

import pytest
from playwright.sync_api import expect

from tests.support.tournaments import organise

pytestmark = pytest.mark.slow

# The browser fires `hashchange` a moment after the address changes. This script leaves for the
# help just as the screen gets its reply, so that the screen goes on within that moment.
LEAVE_AT_THE_REPLY = """path => {
  const json = Response.prototype.json;
  Response.prototype.json = async function () {
    const body = await json.call(this);
    if (new URL(this.url).pathname === path) {
      Response.prototype.json = json;
      location.hash = "/help";
    }
    return body;
  };
}"""


def lobby(person):
    game = person.create(seat_count=2)
    return f"/game/{game['id']}", f"/v1/games/{game['id']}"


def own_invitation(person):
    code = person.create(seat_count=2)["code"]
    return f"/join/{code}", f"/v1/codes/{code}"


def tournament(person):
    cup = organise(person)
    return f"/tournament/{cup['id']}", f"/v1/tournaments/{cup['id']}"


@pytest.mark.parametrize("screen", [lobby, own_invitation, tournament])
def test_a_reply_that_comes_as_the_player_leaves_does_not_bring_them_back(new_device, ada, screen):
    route, path = screen(ada)
    phone = new_device(ada).open()
    expect(phone.button("Play the computer")).to_be_visible()
    phone.page.evaluate(LEAVE_AT_THE_REPLY, path)
    phone.open(route)
    expect(phone.heading("How to play")).to_be_visible()
