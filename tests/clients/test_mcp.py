"""`palace mcp`, through the `mcp` package's own client."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import pytest
from mcp import Client, StdioServerParameters

from tests.clients.programs import activated, run
from tests.support.people import NO_SETUP, at
from tests.support.servers import PALACE, free_port


class Model:
    """Calls tools as a language model's host would, and keeps all that it was told."""

    def __init__(self, url, home):
        self.env, self.told = activated(url=url) | {"XDG_CONFIG_HOME": str(home)}, []

    @asynccontextmanager
    async def connected(self, *options):
        command = StdioServerParameters(command=str(PALACE), args=["mcp", *options], env=self.env)
        async with Client(command) as self.client:
            yield

    async def call(self, tool, fails=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        self.told.append(result.model_dump_json())
        assert bool(result.is_error) == fails, result
        return result.content[0].text


@pytest.fixture
def model(stack, tmp_path):
    return Model(stack.url, tmp_path)


def id_in(text):
    return re.match(r"game_id: (\w+)", text)[1]


def test_a_whole_game_takes_one_call_a_turn(model, tmp_path):
    async def play():
        async with model.connected():
            tools = {tool.name for tool in (await model.client.list_tools()).tools}
            assert tools == {"new_game", "join_game", "look", "play", "my_games", "leave_game"}
            text = await model.call("new_game", rules={"jokers": "burn", "skip_rank": 8})
            game_id, menu = id_in(text), text[text.index("\n1. ") :]
            for number in (0, 99, "play 7H"):
                refusal = await model.call("play", fails=True, game_id=game_id, number=number)
                assert f"There is no move {number}." in refusal and refusal.endswith(menu)
            while "Game over" not in text:
                text = await model.call("play", game_id=game_id, number=1)
            assert "easy, medium" in await model.call("new_game", fails=True, computers=["genius"])
            await model.call("look", fails=True, game_id="nonsense")

    asyncio.run(play())
    [saved] = tmp_path.rglob("bots-*.json")
    [token] = json.loads(saved.read_text())["tokens"].values()
    assert len(model.told) > 10 and token not in "".join(model.told)


@pytest.mark.slow
def test_a_game_with_a_person_goes_on_after_a_restart(model, ada):
    game = ada.create(seed=6, rules=NO_SETUP, turn_seconds=None)

    async def play():
        async with model.connected("--name", "Claude"):
            waiting = await model.call("new_game", friends=1)
            assert "The table's code is" in waiting
            await model.call("leave_game", game_id=id_in(waiting))
            joining = asyncio.create_task(model.call("join_game", code=game["code"].lower()))
            view = await asyncio.to_thread(ada.look, game, wait=20)
            ada.move(game, view["you"]["legal_moves"][0])
            assert re.search(r'(?s)Your turn.\nSeat 0 played.*\(named "Ada"\)', await joining)
        async with model.connected("--name", "Claude"):
            assert await model.call("my_games") == f"{game['id']}: playing, 2 seats, your turn"
            assert "Seat 0 played" in await model.call("look", game_id=game["id"])
            ada.post(at(game, "resign"))
            refusal = await model.call("play", fails=True, game_id=game["id"], number=1)
            assert "was not made.\nGame over. You won." in refusal

    asyncio.run(play())
    assert ada.look(game)["seats"][1]["player"]["bot"]


@pytest.mark.slow
def test_a_number_from_an_old_list_makes_no_move_and_a_lost_seat_is_taken_back(model, client, ada):
    view = client.create_game(turn_seconds=None)
    ada.join(view)

    async def play():
        async with model.connected("--token", client.token):
            await model.call("look", game_id=view["id"])
            client.move(view, client.look(view["id"])["you"]["legal_moves"][1])
            refusal = await model.call("play", fails=True, game_id=view["id"], number=1)
            assert "moved on" in refusal and "\n1. ready" in refusal
            client.leave(view["id"])
            assert "came back" in await model.call("look", game_id=view["id"])

    asyncio.run(play())
    assert client.look(view["id"])["you"]["seq"] == 1


@pytest.mark.slow
def test_a_server_that_is_down_is_an_error_that_the_model_can_read(model):
    async def play():
        async with model.connected("--url", f"http://127.0.0.1:{free_port()}"):
            assert "No answer from http://127.0.0.1" in await model.call("new_game", fails=True)

    asyncio.run(play())


def test_a_malformed_token_is_refused_without_being_shown():
    assert (
        run(PALACE, "mcp", "--token", "a\nb", status=1) == "Error: That is not a player's token.\n"
    )
