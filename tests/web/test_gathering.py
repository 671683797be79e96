"""Getting to a table: the start page, forms, codes, friends and public games."""

from playwright.sync_api import expect

from tests.support.people import NO_SETUP, Person, seated


def test_a_newcomer_types_a_name_and_plays(new_device):
    phone = new_device().open()
    phone.fill("Your name", "   ")
    phone.button("Play the computer").click()
    expect(phone.page.get_by_role("alert")).to_contain_text("1 to 32")

    phone.fill("Your name", "Åsa")
    phone.button("Play the computer").click()
    expect(phone.hand).to_have_count(3)
    expect(phone.seat("Your seat")).to_contain_text("Åsa")
    expect(phone.seat("Computer")).to_be_visible()


def test_a_custom_game_gets_the_chosen_opponents_and_rules(new_device, ada):
    phone = new_device(ada).open("/computer")
    phone.choose("Opponents", "4")
    phone.choose("Level", "Easy")
    phone.choose("Rules", "Classic")
    phone.page.get_by_text("House rules").click()
    phone.page.get_by_label("Reverse card").select_option("9")
    skip = phone.page.get_by_label("Skip card")
    expect(skip.get_by_role("option", name="9")).to_be_disabled()
    skip.select_option("7")
    phone.page.get_by_label("Seven goes lower").check()  # which takes the seven back
    phone.button("Deal").click()

    game = ada.look(phone.game)
    assert [seat["computer"] for seat in game["seats"]] == [None, *["easy"] * 4]
    classic = next(each for each in ada.get("/v1/rules")["presets"] if each["name"] == "classic")
    assert game["rules"] == classic["rules"] | {"reverse_rank": "9", "seven_lower": True}


def test_a_guest_joins_by_link_and_by_code(new_device, ada):
    host = new_device(ada).open("/host")
    host.choose("Seats", "5")
    host.button("Open the table").click()

    newcomer = new_device()
    newcomer.page.goto(host.page.get_by_label("Link to this table").input_value())
    newcomer.fill("Your name", "Di")
    newcomer.button("Take a seat").click()
    host.button("Remove Di").click()
    newcomer.sees("You are no longer at that table.")

    newcomer = new_device()  # whoever was removed would need an invitation
    newcomer.open().fill("Table code", ada.look(host.game)["code"].lower())
    newcomer.button("Find table").click()
    newcomer.fill("Your name", "Di")
    newcomer.button("Take a seat").click()
    expect(host.button("Remove Di")).to_be_visible()
    host.button("+ Hard").click()
    expect(host.button("Remove Computer")).to_be_visible()
    host.button("Start now").click()
    expect(newcomer.hand).to_have_count(3)
    expect(newcomer.seat("Computer")).to_contain_text("Hard")


def test_a_wrong_code_is_explained(new_device):
    new_device().open("/join/ZZZZZZ").sees("No table has this code.")


def test_making_a_friend_and_inviting_them(new_device, ada, cy):
    hers, theirs = new_device(ada).open("/friends"), new_device(cy)
    theirs.page.goto(hers.page.get_by_label("Your friend link").input_value())
    theirs.button("Add friend").click()
    hers.button("Accept").click()
    expect(hers.heading("Your friends")).to_be_visible()

    theirs.link("Start page").click()
    hers.open(f"/game/{ada.create()['id']}")
    hers.button("Invite").click()
    hers.sees("Invited")
    theirs.link("See table").click()
    theirs.button("Take a seat").click()
    expect(hers.seat("Cy")).to_be_visible()

    theirs.link("Start page").click()
    theirs.sees("With Ada")
    theirs.link("Resume").click()
    expect(theirs.button("Ready")).to_be_visible()


def test_quick_match(new_stack, new_device):
    url = new_stack().start(workers=0).url  # where no other test has left a table waiting
    phone = new_device(url=url).open("/quick")
    phone.fill("Your name", "Ada")
    phone.choose("Rules", "Classic")
    phone.button("Find opponents").click()
    phone.sees("1 seat to go")
    Person(url, "Bo").post("/v1/games/quick", {"preset": "classic"})
    expect(phone.seat("Bo")).to_be_visible()


def test_anyone_can_watch_a_public_game(new_device, stack, bo):
    star = Person(stack.url, "Zarah")
    game = seated(star, bo, visibility="public", rules=NO_SETUP)
    phone = new_device().open("/watch")
    row = phone.page.get_by_role("listitem").filter(has_text="Zarah and Bo")
    row.get_by_role("link", name="Watch").click()
    expect(phone.page.get_by_role("img", name="Hidden card")).to_have_count(3)

    mover = (star, bo)[game["to_act"][0]]
    mover.advised_move(game)
    expect(phone.log).to_contain_text(f"{mover.name} played")
