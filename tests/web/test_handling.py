"""Fingers, keys and small screens."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import play
from tests.support.people import NO_SETUP, Person, play_together
from tests.support.positions import deck_for
from tests.web.deals import BRISK, duel, huge_hand

pytestmark = pytest.mark.slow

OUTSIDE = """all => all.filter(each => {
    const box = each.getBoundingClientRect();
    return box.left < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).length"""
# Each card shows a corner of 24 px square, which is enough to read and to tap.
COVERED = """all => all.filter(each => {
    const { x, y } = each.getBoundingClientRect();
    return [4, 24].some(by => !each.contains(document.elementFromPoint(x + by, y + by)));
}).length"""
OVERLAPS = """all => {
    const boxes = all.map(each => each.getBoundingClientRect());
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter(a => boxes.some(b => a !== b && meet(a, b))).length;
}"""
SMALLEST_TYPE = "all => Math.min(...all.map(each => parseFloat(getComputedStyle(each).fontSize)))"


@pytest.mark.parametrize(("seats", "cards"), [(5, 32), (8, 60)])
@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=str)
def test_a_full_table_and_a_huge_hand_fit_a_small_phone(new_device, stack, size, seats, cards):
    people = [Person(stack.url, letter * 32) for letter in "MWWWWWWW"[:seats]]
    game = huge_hand(people, cards)
    phone = new_device(people[0], viewport={"width": size[0], "height": size[1]}).sit_at(game)
    find = phone.page.locator
    expect(phone.hand).to_have_count(len(game["you"]["hand"]))
    page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert phone.page.evaluate(page_size) == list(size)
    assert find(".card, .seat, button").evaluate_all(OUTSIDE) == 0
    assert phone.hand.evaluate_all(COVERED) == 0
    assert find(".positions .slot, .heap, .hand, .actions, .nameplate").evaluate_all(OVERLAPS) == 0
    assert find(".seat :is(bdi, small, b)").evaluate_all(SMALLEST_TYPE) >= 11

    play_together(game, *people)
    phone.page.reload()
    expect(phone.button("Add friend")).to_have_count(seats - 1)
    assert find(".result .buttons > *").evaluate_all(OUTSIDE) == 0
    assert find(".result").evaluate("each => each.scrollHeight <= each.clientHeight")


@pytest.mark.parametrize("seats", [2, 5])
def test_a_huge_hand_fits_the_smallest_frame_in_swedish(new_device, portal, seats):
    people = [portal.site.user(name=letter * 32) for letter in "MWWWW"[:seats]]
    game = huge_hand(people)
    phone = new_device()
    phone.page.goto(portal.page(portal.table(people[0], game, lang="sv")))
    table = phone.table()
    find = table.page.locator
    expect(table.hand).to_have_count(len(game["you"]["hand"]))
    page_size = "page => [page.scrollWidth, page.scrollHeight]"
    assert find("html").evaluate(page_size) == [320, 480]
    assert find(".card, .seat, button").evaluate_all(OUTSIDE) == 0
    assert find(".positions .slot, .heap, .hand, .actions, .nameplate").evaluate_all(OVERLAPS) == 0
    assert find(".seat :is(bdi, small)").evaluate_all(SMALLEST_TYPE) >= 11


def test_a_double_tap_on_play_does_not_pick_up(new_device, ada):
    deck = deck_for("2C 2D 2H  AC AD AH  3C 4C 5C", "JC JD JH  QC QD QH  KC KD KH", stock="6C")
    game = ada.create(computers=["medium"], deck=deck, rules=NO_SETUP | {"chance": False})
    phone = new_device(ada).sit_at(game)
    phone.card("3C").click()
    phone.double_tap(phone.button("Play"))
    expect(phone.button("Pick up")).to_be_visible()
    assert ada.look(game)["you"]["seq"] == 1


def test_the_keys_work_after_the_menu(new_device, ada, bo):
    laptop = new_device(ada).sit_at(duel(ada, bo))
    laptop.button("Menu").click()
    laptop.press("Escape")
    expect(laptop.card("3C")).to_be_focused()


def test_the_focus_moves_on_after_a_blind_card_that_fits(new_device, ada, bo):
    view = duel(ada, bo, deck=BRISK)
    while (view := ada.look(view))["to_act"] != [0] or "position" not in view["you"]["legal_moves"][
        0
    ]:
        (ada, bo)[view["to_act"][0]].advised_move(view)
    laptop = new_device(ada).sit_at(view)
    laptop.button("Face-down card 1").press("Space")
    expect(laptop.log).to_contain_text("The 2 of spades fits.")
    while (view := bo.look(view))["to_act"] == [1]:
        bo.advised_move(view)
    expect(laptop.button("Face-down card 2")).to_be_focused()


def test_a_chance_at_will_is_offered_but_not_pressed_on_the_player(new_device, ada, bo):
    game = duel(ada, bo, rules=NO_SETUP | {"chance_anytime": True})
    ada.move(game, play("3C"))
    phone = new_device(bo).sit_at(game)
    phone.sees("Your turn. Play a 3 or higher")
    expect(phone.button("Take a chance")).to_be_visible()
    expect(phone.page.locator("[data-inviting]")).to_have_count(0)
