"""A user whom a site has sent to /#/site/TOKEN."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import Backend, path_of
from tests.web.portal import expire

pytestmark = pytest.mark.slow

RETURN_URL = 'https://games.example/?from="><b>palace'


@pytest.fixture
def site(stack):
    return Backend(stack)


@pytest.mark.parametrize("when", ["before", "during"])
@pytest.mark.parametrize("ending", ["banned", "expired"])
def test_a_visit_that_has_ended_says_why_and_leads_on(new_device, stack, site, ada, ending, when):
    site.configure(return_url=RETURN_URL, language="sv", theme={"accent": "#ff0000"})
    user, phone = site.user(name="Visitor"), new_device(ada)
    if when == "during":
        expect(phone.open(f"/site/{user.token}").link("Visitor")).to_be_visible()
    if ending == "banned":
        site.call("PATCH", path_of(user.external_id), {"banned": True})
    else:
        expire(stack, user.token)
    phone.open("/friends" if when == "during" else f"/site/{user.token}")
    for _ in range(2):
        phone.sees("stängts av" if ending == "banned" else "inte längre inloggad")
        expect(phone.link("Tillbaka till sajten")).to_have_attribute("href", RETURN_URL)
        expect(phone.link("Tillbaka till sajten")).to_have_css("color", "rgb(0, 0, 0)")
        phone.page.reload()

    phone.button("Spela utan sajten").click()
    expect(phone.link("Ada")).to_be_visible()
    expect(phone.button("Play the computer")).to_have_css("color", "rgb(43, 29, 2)")


def test_a_new_token_starts_a_new_visit_in_the_same_tab(new_device, stack, site):
    user = site.user("u", name="Visitor")
    expire(stack, user.token)
    phone = new_device().open(f"/site/{user.token}")
    phone.sees("Your visit has ended.")
    expect(phone.open(f"/site/{site.user('u', name='Back').token}").link("Back")).to_be_visible()


def test_a_sites_users_share_codes_and_ids_instead_of_links(new_device, site):
    ada, bo = site.user(name="Ada"), site.user(name="Bo")
    game = ada.create(seat_count=3)
    hers = new_device().open(f"/site/{ada.token}/game/{game['id']}")
    hers.sees("Others on this site can enter the code")
    expect(hers.page.get_by_role("textbox")).to_have_count(0)
    his = new_device().open(f"/site/{bo.token}")
    his.fill("Table code", hers.page.locator(".code").text_content())
    his.button("Find table").click()
    expect(his.button("Take a seat")).to_be_visible()

    shared = hers.open("/friends").page.get_by_label("Your id").input_value()
    assert shared == ada.id
    his.open("/friends").fill("A friend's id", shared)
    his.button("Find").click()
    expect(his.heading("Ada")).to_be_visible()


def test_a_device_link_warns_of_losing_the_browsers_own_player(new_device, site, ada, cy):
    link = f"/device/{cy.post('/v1/players/me/tokens')['token']}"
    phone = new_device(ada).open(f"/site/{site.user(name='Visitor').token}")
    expect(phone.link("Visitor")).to_be_visible()
    phone.open(link).sees("This device plays as Ada.")
    phone.button("Cancel").click()
    expect(phone.link("Visitor")).to_be_visible()
    phone.open(link).button("Switch player").click()
    expect(phone.link("Cy 0 XP")).to_be_visible()
