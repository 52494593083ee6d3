// A team's colour, which is the same in every view and for every person.
import { onlyTeams } from "./catalog.js";

// As many as theme.css has.
const COLOURS = 10;

/** @type {Map<string, number>} */
const assigned = new Map();
/** @type {TeamQuota[] | undefined} */
let assignedFor;

/** @param {string} name */
const preferred = (name) =>
  [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65521, 0) % COLOURS;

/** The oldest teams get a colour each, so a small fleet has no two alike and a new team changes nobody's. @param {TeamQuota[]} quotas */
export function assignColours(quotas) {
  if (quotas === assignedFor) return;
  assignedFor = quotas;
  assigned.clear();
  const oldest = onlyTeams(quotas).sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
  oldest.slice(0, COLOURS).forEach(({ name }, index) => assigned.set(name, index));
}

/** A style that colours the marks in an element. @param {string} team */
export const tint = (team) => ({ "--tint": `var(--team-${assigned.get(team) ?? preferred(team)})` });

export const GREY = { "--tint": "var(--others)" };
