// Configuration that most views need and that seldom changes, kept until an event says that it has.
import { list, unlessForbidden } from "./api.js";

/** @type {Map<string, Promise<unknown[]>>} */
const cache = new Map();

/** @template T @param {string} kind @param {string} path @returns {Promise<T[]>} */
function cachedList(kind, path) {
  let listing = cache.get(kind);
  if (!listing) {
    listing = unlessForbidden(list(path));
    cache.set(kind, listing);
    listing.catch(() => cache.delete(kind));
  }
  return /** @type {Promise<T[]>} */ (listing);
}

/** @param {string} [kind] all, if there is none */
export function forgetCatalog(kind) {
  if (kind) cache.delete(kind);
  else cache.clear();
}

/** @returns {Promise<TeamQuota[]>} */
export const teamQuotas = () => cachedList("TeamQuota", "team-quotas");
/** @returns {Promise<AcceleratorSpec[]>} */
export const acceleratorSpecs = () => cachedList("AcceleratorSpec", "accelerator-specs");
/** @returns {Promise<SharingConfig[]>} */
export const sharingConfigs = () => cachedList("SharingConfig", "sharing-configs");
/** @returns {Promise<PriorityClass[]>} */
export const priorityClasses = () => cachedList("PriorityClass", "priority-classes");

/** The quotas that are not groups. @param {TeamQuota[]} quotas */
export function onlyTeams(quotas) {
  const groups = new Set(quotas.map((quota) => quota.parent));
  return quotas.filter((quota) => !groups.has(quota.name));
}
