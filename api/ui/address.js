// Where the page is, as `#/teams/speech?pool=h100`. All that a view shows follows from it, so it can be shared.

/** @param {Query} query */
export function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

/** @param {string} path @param {Query} [query] */
export const link = (path, query = {}) => `#/${path}${queryText(query)}`;

export const currentPath = () => location.hash.replace(/^#\/?/, "").split("?")[0];

const currentQuery = () => new URLSearchParams(location.hash.replace(/^[^?]*/, ""));

/** @param {string} name */
export const parameter = (name) => currentQuery().get(name) ?? "";

/** Changes the address without leaving the view. @param {Query} changes */
export function setParameters(changes) {
  history.replaceState(null, "", link(currentPath(), { ...Object.fromEntries(currentQuery()), ...changes }));
}
