// The presets, house rules and computer levels of `GET /v1/rules`, in the player's language.

import { tIfKnown } from "./messages.js";

/**
 * Anything that has no message keeps the server's English words.
 * @param {Api.Catalogue} catalogue
 * @returns {Api.Catalogue}
 */
export function translated(catalogue) {
  return {
    ...catalogue,
    presets: catalogue.presets.map((each) => worded("preset", each)),
    options: catalogue.options.map((each) => worded("option", each)),
    groups: catalogue.groups.map((each) => worded("group", each)),
    computers: catalogue.computers.map((each) => worded("level", each)),
  };
}

/**
 * @template {{ name: string, title: string, description?: string }} Item
 * @param {string} kind
 * @param {Item} item
 */
function worded(kind, item) {
  return {
    ...item,
    title: tIfKnown(`${kind}.${item.name}`) ?? item.title,
    description: tIfKnown(`${kind}.${item.name}.about`) ?? item.description ?? "",
  };
}
