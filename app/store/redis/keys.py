"""Every key and channel. Only ids, hashes and words of ours go into one, never users' text."""

ALL = "palace:*"

TIMERS = "palace:timers"
RELEASED = "palace:released"
FORMAT_1_DUE = "palace:due"
ADOPTED = "palace:adopted"
BELL = "palace:bell"
PLAYERS = "palace:players"
WORKERS = "palace:workers"
STATS = "palace:stats"
FENCE = "palace:fence"


def ready(lane: str) -> str:
    return f"palace:ready:{lane}"


def shares(lane: str) -> str:
    return f"palace:shares:{lane}"


def expiry(lifetime: str) -> str:
    return f"palace:expiry:{lifetime}"


def game(game_id: str) -> str:
    """Also the channel that announces the game's versions."""
    return f"palace:game:{game_id}"


def events(game_id: str) -> str:
    return f"palace:events:{game_id}"


def of_game(game_id: str) -> list[str]:
    return [game(game_id), events(game_id)]


def code(table_code: str) -> str:
    return f"palace:code:{table_code}"


def public_games(status: str) -> str:
    return f"palace:public:{status}"


def quick_table(preset: str, seat_count: int) -> str:
    return f"palace:quick:{preset}:{seat_count}"


def player(player_id: str) -> str:
    return f"palace:player:{player_id}"


def token(token_hash: str) -> str:
    return f"palace:token:{token_hash}"


def tokens(player_id: str) -> str:
    return f"palace:tokens:{player_id}"


def inbox(player_id: str) -> str:
    """Also the channel that announces the inbox's last number."""
    return f"palace:inbox:{player_id}"


def games_of(player_id: str, status: str) -> str:
    return f"palace:games:{player_id}:{status}"


def open_games(player_id: str) -> str:
    return games_of(player_id, "open")


def kept_games(player_id: str, kind: str) -> str:
    return f"palace:kept:{player_id}:{kind}"


def invitations(player_id: str) -> str:
    return f"palace:invitations:{player_id}"


def friends(player_id: str, relation: str) -> str:
    return f"palace:friends:{player_id}:{relation}"


def board(by: str, period: str, who: str) -> str:
    return f"palace:board:{by}:{period}:{who}"


def idempotency(player_id: str, key_hash: str) -> str:
    return f"palace:once:{player_id}:{key_hash}"


def idempotency_keys(player_id: str) -> str:
    return f"palace:once:{player_id}"


def limit(name: str, who: str) -> str:
    return f"palace:limit:{name}:{who}"


PREFIXES = {"GAME": game(""), "EVENTS": events(""), "PLAYER": player("")}
"""Constants in every script, for the keys that follow from a stored id."""
