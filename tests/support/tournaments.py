"""Tournaments for tests, and what their standings should be by the rules in the manual."""

from collections import Counter

from tests.support.people import NO_SETUP, together


def cup_at(cup, *more):
    return "/".join([f"/v1/tournaments/{cup['id']}", *more])


def enter(person, cup):
    return person.post("/v1/tournaments/join", {"code": cup["code"]})


def organise(organiser, *entrants, **fields):
    defaults = {"name": "Cup", "rounds": 1, "table_size": 2, "break_seconds": 0, "rules": NO_SETUP}
    cup = organiser.post("/v1/tournaments", defaults | fields)
    for person in entrants:
        enter(person, cup)
    return cup


def wait_until(person, cup, condition):
    view = person.get(cup_at(cup))
    while not condition(view):
        before, view = view, person.get(cup_at(cup), since=view["version"], wait=25)
        assert view["version"] > before["version"], f"The tournament is stuck: {view}"
    return view


def in_round(person, cup, number):
    return wait_until(person, cup, lambda view: view["round"] >= number)


def finished(person, cup):
    return wait_until(person, cup, lambda view: view["status"] == "finished")


def started(organiser, *entrants, **fields):
    cup = organise(organiser, *entrants, **fields)
    organiser.post(cup_at(cup, "start"))
    return in_round(organiser, cup, 1)


def game_of(person, cup):
    return {"id": person.get(cup_at(cup))["you"]["game_id"]}


def play_round(cup, number, people):
    in_round(people[0], cup, number)
    games = [(person, game_of(person, cup)) for person in people]
    together(*(lambda each=each: each[0].play_out(each[1]) for each in games))


def all_pages(person, path, **query):
    page = person.get(path, **query)
    return page["items"] + (
        all_pages(person, path, **query | {"cursor": page["next"]}) if page["next"] else []
    )


def points_by_player(person, cup):
    return {
        row["player"]["id"]: row["points"] for row in all_pages(person, cup_at(cup, "standings"))
    }


def points_from(games):
    """The totals of finished games that nobody has left."""
    totals = Counter()
    for game in games:
        seats = game["seat_count"]
        for seat in game["seats"]:
            totals[seat["player"]["id"]] += 12 * (seats - seat["place"]) / (seats - 1)
    return dict(totals)
