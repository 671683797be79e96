#!/bin/sh
# A whole game with curl 7.76 or later and jq: sh examples/game.sh [--url URL]
set -eu

case "$#:${1-}" in
0:) url=${PALACE_URL:-http://127.0.0.1:8000} ;;
2:--url) url=$2 ;;
*) echo "Usage: $0 [--url URL]" >&2 && exit 2 ;;
esac

# call PATH [BODY]: a GET, or with a body a POST. A refusal is printed and ends the script.
call() {
    reply=$(curl --silent --show-error --fail-with-body "${url%/}/v1$1" \
        ${token:+--header "Authorization: Bearer $token"} ${2:+--data "$2"}) ||
        { printf '%s\n' "$reply" >&2 && exit 1; }
}

# pick FILTER: print the part of the last reply that a jq filter selects.
pick() {
    printf '%s' "$reply" | jq --raw-output --compact-output "$1"
}

token=
call /players '{"name": "Shell bot", "bot": true}'
token=$(pick .token)

call /games '{"computers": ["medium"]}'
game=/games/$(pick .id)

while :; do
    next=$(pick 'if .status | IN("lobby", "setup", "playing")
                 then .you.legal_moves[0] // "wait" else "end" end')
    # With `wait`, the reply comes when it is our turn again.
    case $next in
    end) break ;;
    wait) call "$game?wait=30" ;;
    *) echo "$next" && call "$game/moves?wait=30" "$next" ;;
    esac
done

pick '"Game \(.status) after \(.moves_played) moves. My place: \(.seats[.you.seat].place)"'
