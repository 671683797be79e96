// Two people play a game, and each follows it by long-polling. Usage: node dist/follow.js URL

import createClient from "openapi-fetch";
import type { paths } from "./palace.js";

const baseUrl = process.argv[2];

function ok<T>({ data, error }: { data?: T; error?: unknown }): T {
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

async function signUp(name: string) {
  const anyone = createClient<paths>({ baseUrl });
  const { token } = ok(await anyone.POST("/v1/players", { body: { name } }));
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
}

async function follow(api: Awaited<ReturnType<typeof signUp>>, id: string) {
  const path = { id };
  let since = 0;
  let events = 0;
  for (;;) {
    const query = { since, wait: 30, until: "change" } as const;
    const view = ok(await api.GET("/v1/games/{id}", { params: { path, query } }));
    if (view.events.length === 0) throw new Error("The request did not wait.");
    events += view.events.length;
    since = view.version;
    const move = view.you?.legal_moves[0];
    if (move) ok(await api.POST("/v1/games/{id}/moves", { params: { path }, body: move }));
    else if (view.result) return `${view.status}, missed ${view.version - events} events`;
  }
}

const [ada, bo] = await Promise.all([signUp("Ada"), signUp("Bo")]);
const game = ok(await ada.POST("/v1/games", { body: { seed: 3 } }));
ok(await bo.POST("/v1/games/join", { body: { code: game.code } }));
console.log((await Promise.all([follow(ada, game.id), follow(bo, game.id)])).join("\n"));
