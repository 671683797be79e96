from dataclasses import replace

from app.service.work import results
from app.settings import Settings
from app.store import Store
from tests.support.people import NO_SETUP, Person, Visitor, at, play_together, seated
from tests.support.servers import eventually


def win_once(first, second):
    """The winner and the loser of a real game between two people."""
    while (end := play_together(seated(first, second), first, second))["status"] != "finished":
        pass
    winner, loser = (first, second) if end["result"]["winner"] == 0 else (second, first)
    assert (winner.look(end)["you"]["xp_won"], loser.look(end)["you"]["xp_won"]) == (30, 0)
    return end, winner, loser


def totals(person):
    return tuple(person.me()[name] for name in ("games", "wins", "xp"))


def test_a_win_is_counted_exactly_once(stack, ada, bo):
    end, winner, loser = win_once(ada, bo)
    eventually(lambda: totals(winner) == (1, 1, 30))
    store = Store(Settings(redis_url=stack.redis_url))
    results.record(store, replace(store.games.load(end["id"]), recorded=False))
    assert (totals(winner), totals(loser)) == ((1, 1, 30), (1, 0, 0))
    assert winner.me()["rating"] == 1000


def test_practice_and_abandoned_games_earn_nothing(stack, ada):
    practice = ada.play_out(ada.create(computers=["easy"], seed=1))
    assert (practice["result"]["winner"], practice["you"]["xp_won"]) == (0, 0)
    left = ada.create(computers=["easy"], rules=NO_SETUP)
    ada.move(left, ada.look(left, wait=20)["you"]["legal_moves"][0])
    ada.post(at(left, "leave"))
    eventually(lambda: stack.redis.hget(f"palace:game:{left['id']}", "recorded"))
    assert totals(ada) == (0, 0, 0)


def test_the_first_to_leave_a_rated_game_loses_rating(ada, bo):
    ada.post("/v1/games/quick", {"preset": "classic"})
    game = bo.post("/v1/games/quick", {"preset": "classic"})
    ada.post(at(game, "leave"))
    assert bo.post(at(game, "leave"))["status"] == "abandoned"
    eventually(lambda: bo.me()["rated_games"])
    assert ada.me()["rating"] < 1000 < bo.me()["rating"]
    assert totals(bo) == (0, 0, 0)
    assert bo.get("/v1/leaderboard", by="rating", period="week")["you"]["rating"] > 1000


def test_the_top_list_is_paged_filtered_and_knows_the_caller(new_stack):
    stack = new_stack().start()
    best = win_once(Person(stack.url, "a"), Person(stack.url, "b"))[1]
    while win_once(best, rival := Person(stack.url, "c"))[1] is not best:
        rival.call("DELETE", "/v1/players/me")
    bot = win_once(*(Person(stack.url, "bot", bot=True) for _ in range(2)))[1]
    eventually(lambda: bot.me()["xp"])

    def names(page):
        return [(each["rank"], each["player"]["id"], each["xp"]) for each in page["items"]]

    for period in ("all", "week"):
        page = bot.get("/v1/leaderboard", period=period, limit=1)
        assert (names(page), page["you"]["rank"]) == ([(1, best.id, 60)], 2)
        page = Visitor(stack.url).get("/v1/leaderboard", period=period, cursor=page["next"])
        assert (names(page), page["next"], page["you"]) == ([(2, bot.id, 30)], None, None)
    assert names(best.get("/v1/leaderboard", bot=True)) == [(1, bot.id, 30)]
    bot.call("PATCH", "/v1/players/me", {"bot": False})
    best.call("DELETE", "/v1/players/me")
    assert names(bot.get("/v1/leaderboard", bot=True)) == []
    assert names(bot.get("/v1/leaderboard", bot=False, period="week")) == [(1, bot.id, 30)]
