"""Hints, the review, and the help at the table."""

import pytest
from playwright.sync_api import expect

from tests.support.people import ENDINGS, NO_SETUP, at
from tests.support.servers import eventually
from tests.web.deals import SHORT, duel

pytestmark = pytest.mark.slow


def test_a_hint_names_its_price_and_raises_its_cards(new_device, ada):
    game = ada.create(computers=["easy"], rules=NO_SETUP)
    game = ada.look(game, wait=20, until="turn") if game["to_act"] != [0] else game
    phone = new_device(ada).sit_at(game)
    phone.button("Hint").click()
    phone.button("Cancel").click()
    assert not ada.look(game)["assisted"]
    phone.button("Hint").click()
    phone.button("Show the hint").click()
    eventually(lambda: ada.look(game)["assisted"])
    hint = ada.post(at(game, "hint"))
    phone.sees(hint["detail"])
    raised = phone.page.get_by_role("button", pressed=True)
    expect(raised).to_have_count(len(hint["move"].get("cards", [])))


def test_the_review_leads_to_the_worst_move_in_the_replay(new_device, ada):
    view = ada.create(computers=["medium"], deck=SHORT, rules=NO_SETUP, seed=1)
    while view["status"] not in ENDINGS:
        moves = view["you"]["legal_moves"]
        view = ada.move(view, moves[-1], wait=20) if moves else ada.look(view, wait=20)
    phone = new_device(ada).sit_at(view)
    phone.link("Review").click()
    expect(phone.page.get_by_role("img", name="Your chances went")).to_be_visible()
    phone.sees("Accuracy shows how close your moves came")
    slips = [d for d in ada.get(at(view, "review"))["decisions"] if d["label"] != "good"]
    worst = max(slips, key=lambda each: each["loss"])
    events = ada.look(view, since=0)["events"][: worst["n"] - 1]

    phone.link("Show").first.click()
    phone.sees(f"Move {sum(each['type'] == 'move' for each in events)} of")
    phone.sees(f"{worst['label'].title()} You chose to ")
    phone.sees("Better: ")
    better = phone.page.locator(".near [data-better]")
    assert (
        better.evaluate_all("all => all.map(each => each.dataset.card)") == worst["best"]["cards"]
    )
    expect(phone.page.locator(".marks button")).to_have_count(len(slips))
    phone.button("To the end").click()
    phone.does_not_see("Better: ")


def test_the_help_has_the_rules_of_this_table(new_device, ada, bo):
    phone = new_device(ada)
    phone.open("/help").sees("Stacking: before play")
    phone.sit_at(duel(ada, bo, rules=NO_SETUP | {"skip_rank": "8", "burn_rank": "2"}))
    phone.button("How to play").click()
    phone.sees("Skip card: 8")
    phone.sees("2s burn the pile, and you play again. 2s go on anything.")
    phone.sees("one player for each card. 8s have to fit")
    expect(phone.page.locator("dialog .card[data-effect]")).to_have_count(3)
    phone.sees("The chance card")
    phone.does_not_see("Stacking")
