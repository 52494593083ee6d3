// Which view is at which address.
import { allocationsView } from "./view-allocations.js";
import { apiView } from "./view-api.js";
import { auditView } from "./view-audit.js";
import { nodesView } from "./view-nodes.js";
import { overviewView } from "./view-overview.js";
import { quotaEditView } from "./view-quota-edit.js";
import { reportsView } from "./view-reports.js";
import { sharingEditView, sharingView } from "./view-sharing.js";
import { teamView } from "./view-team.js";
import { tryView } from "./view-try.js";
import { webhooksView } from "./view-webhooks.js";
import { ApiError } from "./api.js";

// Only a legal name goes on into a request's path.
const NAME = "([a-z0-9][a-z0-9._-]*)";

/** @type {[string, (name: string) => View][]} */
const ROUTES = [
  ["", overviewView],
  [`teams/${NAME}`, teamView],
  [`teams/${NAME}/edit`, quotaEditView],
  ["allocations", allocationsView],
  ["reports", reportsView],
  ["try", tryView],
  ["nodes", nodesView],
  ["sharing", sharingView],
  [`sharing/${NAME}`, sharingEditView],
  ["webhooks", webhooksView],
  ["audit", auditView],
  ["api", apiView],
];

/** @param {string} path @returns {View} */
export function viewAt(path) {
  for (const [pattern, view] of ROUTES) {
    const match = path.match(`^${pattern}$`);
    if (match) return view(match[1]);
  }
  return {
    title: "No such page",
    load: () => Promise.reject(new ApiError(404, "There is nothing at this address.")),
  };
}
