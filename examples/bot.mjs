// A bot on plain fetch, for Node 20 or later: node examples/bot.mjs [--url URL]

import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

const { values: options } = parseArgs({ options: { url: { type: "string" } } });
const url = (options.url || process.env.PALACE_URL || "http://127.0.0.1:8000").replace(/\/$/, "");
const headers = { "Content-Type": "application/json" };

async function call(method, path, body) {
  const reply = await fetch(`${url}/v1${path}`, { method, headers, body: JSON.stringify(body) });
  // A request that got a 429 had no effect. One that got a 503 may have had, but fetching a game
  // and sending a move with its seq are both safe to repeat.
  if (reply.status === 429 || (reply.status === 503 && path.startsWith("/games/"))) {
    await sleep(1000 * Number(reply.headers.get("Retry-After") ?? 1));
    return call(method, path, body);
  }
  const answer = await reply.json();
  if (!reply.ok) throw new Error(`${answer.code}: ${answer.detail}`);
  return answer;
}

function choose(view) {
  return view.you.legal_moves[0]; // the first is sound advice; yours may be better
}

const player = await call("POST", "/players", { name: "JavaScript bot", bot: true });
headers.Authorization = `Bearer ${player.token}`;

let view = await call("POST", "/games", { computers: ["medium"] });
while (["lobby", "setup", "playing"].includes(view.status)) {
  // With `wait`, the reply comes when it is our turn again.
  view = view.you.legal_moves.length
    ? await call("POST", `/games/${view.id}/moves?wait=30`, choose(view))
    : await call("GET", `/games/${view.id}?wait=30`);
}

const { place } = view.seats[view.you.seat];
console.log(`Game ${view.status} after ${view.moves_played} moves. My place: ${place}`);
