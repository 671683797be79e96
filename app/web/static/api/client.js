// Every call that the table makes.

import { request } from "./request.js";

/** @typedef {ReturnType<typeof connect>} Client */

/**
 * The calls, all of which are cancelled by the signal.
 * @param {AbortSignal} signal
 */
export function connect(signal) {
  /** @type {(method: string, path: string, more?: Partial<import("./request.js").Options>) => Promise<any>} */
  const call = (method, path, more) => request(method, path, { ...more, signal });

  /** @type {(path: string, query?: Record<string, string>) => Promise<any[]>} */
  const everyPage = async (path, query) => {
    const items = [];
    let cursor;
    do {
      /** @type {Api.Page<unknown>} */
      const page = await call("GET", path, { query: { ...query, limit: 100, cursor } });
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  };

  return {
    /** @type {(retry: boolean) => Promise<Api.Catalogue | null>} */
    catalogue: (retry) => call("GET", "/rules", { token: "", retry }),

    /** @type {(name: string) => Promise<Api.RegisteredPlayer>} */
    signUp: (name) => call("POST", "/players", { body: { name }, retry: false }),
    /** @type {(token?: string) => Promise<Api.Player>} */
    profile: (token) => call("GET", "/players/me", { token }),
    /** @type {(id: string) => Promise<Api.Player>} */
    player: (id) => call("GET", `/players/${id}`),
    /** @type {(name: string) => Promise<Api.Player>} */
    rename: (name) => call("PATCH", "/players/me", { body: { name } }),
    deletePlayer: () => call("DELETE", "/players/me"),
    /** @type {() => Promise<Api.Token[]>} */
    tokens: () => everyPage("/players/me/tokens"),
    /** @type {(label: string) => Promise<Api.IssuedToken>} */
    newToken: (label) => call("POST", "/players/me/tokens", { body: { label }, retry: false }),
    /** @type {(id: string) => Promise<void>} */
    revokeToken: (id) => call("DELETE", `/players/me/tokens/${id}`),

    /** @type {(status: Api.Friend["status"]) => Promise<Api.Friend[]>} */
    friends: (status) => everyPage("/players/me/friends", { status }),
    /** @type {(id: string) => Promise<Api.Friend>} */
    addFriend: (id) => call("PUT", `/players/me/friends/${id}`),
    /** @type {(id: string) => Promise<void>} */
    removeFriend: (id) => call("DELETE", `/players/me/friends/${id}`),
    /** @type {() => Promise<Api.Invitation[]>} */
    invitations: () => everyPage("/players/me/invitations"),
    /** @type {(query: { since?: number, wait?: number }) => Promise<Api.Inbox>} */
    inbox: (query) => call("GET", "/players/me/inbox", { query }),
    /** @type {(query: Record<string, string>) => Promise<Api.Leaderboard>} */
    leaderboard: (query) => call("GET", "/leaderboard", { query }),

    /** @type {(status: string, limit: number) => Promise<Api.Page<Api.Game>>} */
    myGames: (status, limit) => call("GET", "/players/me/games", { query: { status, limit } }),
    /** @type {() => Promise<Api.Page<Api.Game>>} */
    publicGames: () => call("GET", "/games"),
    /** @type {(code: string) => Promise<Api.Table>} */
    preview: (code) => call("GET", `/codes/${code}`),
    /** @type {(body: object) => Promise<Api.Game>} */
    create: (body) => call("POST", "/games", { body, keyed: true }),
    /** @type {(body: object) => Promise<Api.Game>} */
    quickMatch: (body) => call("POST", "/games/quick", { body, keyed: true }),
    /** @type {(code: string) => Promise<Api.Game>} */
    join: (code) => call("POST", "/games/join", { body: { code } }),
    /** @type {(id: string, computer: string) => Promise<Api.Game>} */
    addComputer: (id, computer) =>
      call("POST", `/games/${id}/seats`, { body: { computer }, keyed: true }),
    /** @type {(id: string, seat: number) => Promise<Api.Game>} */
    freeSeat: (id, seat) => call("DELETE", `/games/${id}/seats/${seat}`, { retry: false }),
    /** @type {(id: string, player_id: string) => Promise<Api.Game>} */
    invite: (id, player_id) => call("POST", `/games/${id}/invitations`, { body: { player_id } }),
    /** @type {(id: string, action: "start" | "leave" | "reclaim" | "rematch") => Promise<Api.Game>} */
    act: (id, action) => call("POST", `/games/${id}/${action}`),

    /** @type {(id: string, query?: { since?: number, wait?: number }) => Promise<Api.Game>} */
    game: (id, query) => call("GET", `/games/${id}`, { query }),
    /**
     * A move from `legal_moves` carries its `seq`, so sending it again never makes it twice.
     * @type {(id: string, move: Api.Move, since: number) => Promise<Api.Game>}
     */
    move: (id, move, since) => call("POST", `/games/${id}/moves`, { body: move, query: { since } }),
    /** @type {(id: string) => Promise<Api.Replay>} */
    replay: (id) => call("GET", `/games/${id}/replay`),
  };
}
