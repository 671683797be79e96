// Every text comes from a language's file in ../languages. See docs/languages.md for its format.

/** @typedef {keyof typeof import("../languages/en.json")} Key */
/** @typedef {Record<string, string>} Forms */
/** @typedef {string | number | Forms} Value */

/** @type {Record<string, string | Forms>} */
let messages = {};

/** @param {Record<string, string | Forms>} loaded */
export function useMessages(loaded) {
  messages = loaded;
}

/** The locale that `Intl` should use with these messages. */
export const locale = () => String(messages.locale);

/**
 * Whether there is a message for a word from the API. A newer server may use words that we lack.
 * @param {string} key
 * @returns {key is Key}
 */
export const hasMessage = (key) => key in messages;

/**
 * A message with its placeholders filled in. If it has plural forms, `values.count` picks one.
 * @param {Key} key
 * @param {Record<string, Value>} [values]
 * @param {Intl.PluralRuleType} [type]
 */
export function t(key, values = {}, type = "cardinal") {
  const message = messages[key] ?? key;
  const text = typeof message === "string" ? message : plural(message, Number(values.count), type);
  return text.replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, form = "name") => {
    const value = values[name] ?? "";
    if (typeof value === "number") return value.toLocaleString(locale());
    return typeof value === "string" ? value : (value[form] ?? "");
  });
}

/**
 * Like `t`, for a key that is made from a word of the API. Undefined if there is no such message.
 * @type {(key: string, values?: Record<string, Value>) => string | undefined}
 */
export const tIfKnown = (key, values) => (hasMessage(key) ? t(key, values) : undefined);

/**
 * A noun in all its forms. As a value, it lets the sentence pick the form that it needs.
 * @param {string} key
 * @returns {Forms}
 */
export function formsOf(key) {
  const forms = messages[key];
  return typeof forms === "object" ? forms : {};
}

/** @type {(forms: Forms, count: number, type: Intl.PluralRuleType) => string} */
function plural(forms, count, type) {
  const category = new Intl.PluralRules(locale(), { type }).select(count);
  return forms[count] ?? forms[category] ?? forms.other ?? "";
}
