// Configuration that most views need and that seldom changes, kept until an event says that it has.
import { list, unlessForbidden } from "./api.js";

/** @type {Map<string, Promise<unknown[]>>} */
const kept = new Map();

/** @template T @param {string} kind @param {string} path @returns {Promise<T[]>} */
function listed(kind, path) {
  let listing = kept.get(kind);
  if (!listing) {
    listing = unlessForbidden(list(path));
    kept.set(kind, listing);
    listing.catch(() => kept.delete(kind));
  }
  return /** @type {Promise<T[]>} */ (listing);
}

/** @param {string} [kind] all, if there is none */
export function forgetCatalog(kind) {
  if (kind) kept.delete(kind);
  else kept.clear();
}

/** @returns {Promise<TeamQuota[]>} */
export const teamQuotas = () => listed("TeamQuota", "team-quotas");
/** @returns {Promise<AcceleratorSpec[]>} */
export const acceleratorSpecs = () => listed("AcceleratorSpec", "accelerator-specs");
/** @returns {Promise<SharingConfig[]>} */
export const sharingConfigs = () => listed("SharingConfig", "sharing-configs");
/** @returns {Promise<PriorityClass[]>} */
export const priorityClasses = () => listed("PriorityClass", "priority-classes");

/** The quotas that are not groups. @param {TeamQuota[]} quotas */
export function onlyTeams(quotas) {
  const groups = new Set(quotas.map((quota) => quota.parent));
  return quotas.filter((quota) => !groups.has(quota.name));
}
