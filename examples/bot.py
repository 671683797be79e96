"""A bot that plays one game against the computer: python examples/bot.py [--url URL]"""

from argparse import ArgumentParser

from palace_client import Client, Move, View, run_bot


def choose(view: View) -> Move:
    return view["you"]["legal_moves"][0]  # the first is sound advice; yours may be better


def report(view: View) -> None:
    place = view["seats"][view["you"]["seat"]]["place"]
    print(f"Game {view['status']} after {view['moves_played']} moves. My place: {place}")


if __name__ == "__main__":
    options = ArgumentParser(description=__doc__)
    options.add_argument("--url", help="the server; by default PALACE_URL, else this computer")
    with Client(options.parse_args().url) as client:
        client.sign_up("Python bot", bot=True)
        client.create_game(computers=["medium"])
        run_bot(client, choose, on_end=report)
