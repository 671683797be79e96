"""How many moves a second `palace_rules` makes, in whole games by the plain advice."""

from time import process_time

from palace_rules import Game

if __name__ == "__main__":
    moves, began = 0, process_time()
    for seed in range(500):
        game = Game.new(2, seed=seed)
        while game.to_act:
            seat = game.to_act[0]
            game, moves = game.apply(seat, game.legal_moves(seat)[0]), moves + 1
    print(f"{moves / (process_time() - began):,.0f} moves a second")
