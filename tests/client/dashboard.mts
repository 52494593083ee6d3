// A small dashboard, written against the types that openapi-typescript makes of openapi.yaml, with no casts.
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/allot.js";

type Schemas = components["schemas"];

function dataOf<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

function describe(object: Schemas["Object"]): string {
  switch (object.kind) {
    case "TeamQuota":
      return `${object.name} is guaranteed ${object.resources?.["h100"]?.gpu}`;
    case "Allocation":
      return `${object.name} of ${object.team} is ${object.status?.state}`;
    default:
      return `${object.kind} ${object.name}`;
  }
}

export async function dashboard(baseUrl: string, token: string): Promise<string[]> {
  // Some routes can also answer with CSV or a stream, but not to this client.
  const api = createClient<paths, `application/${string}json`>({
    baseUrl,
    headers: { Authorization: `Bearer ${token}` },
  });
  const lines: string[] = [];

  const items: Schemas["Object"][] = [
    { kind: "AcceleratorSpec", name: "h100x8", type: "nvidia-h100-80gb", count: 8 },
    { kind: "NodePool", name: "h100", acceleratorSpec: "h100x8", capacity: { gpu: 16 } },
    { kind: "TeamQuota", name: "speech", resources: { h100: { gpu: 4 } }, maxPriority: 10 },
  ];
  const { revision } = dataOf(await api.POST("/v1/apply", { body: { items } }));
  dataOf(await api.POST("/v1/team-quotas", { body: { name: "vision", resources: { h100: { gpu: 8 } } } }));

  for (const name of ["train", "tune"])
    dataOf(await api.POST("/v1/allocations", { body: { name, team: "speech", resources: { gpu: 4 } } }));
  const decision = dataOf(
    await api.POST("/v1/evaluate", { body: { team: "vision", resources: { gpu: 8 } } }),
  );
  lines.push(`vision: ${decision.outcome} in ${decision.pools.map((pool) => pool.name).join()}`);

  const waiters = dataOf(await api.GET("/v1/allocations", { params: { query: { state: "PENDING" } } }));
  for (const { name, priority, status } of waiters.items)
    lines.push(`${name}, priority ${priority.toFixed()}, is number ${status.position}: ${status.reasonCode}`);

  const path = { name: "speech" };
  const body: Schemas["TeamQuotaPatch"] = { resources: { h100: { gpu: 8 } }, maxPriority: null };
  const { impact } = dataOf(
    await api.PATCH("/v1/team-quotas/{name}", { params: { path, query: { dryRun: true } }, body }),
  );
  lines.push(`would start: ${impact?.admitted.map(({ name }) => name).join()}`);
  const header = { "Allot-If-Impact": impact?.version };
  const quota = dataOf(await api.PATCH("/v1/team-quotas/{name}", { params: { path, header }, body }));
  lines.push(
    `${quota.name.toUpperCase()} uses ${quota.status.pools["h100"]?.used.gpu}, up to priority ${quota.maxPriority ?? "any"}`,
  );

  for (const pool of dataOf(await api.GET("/v1/usage")).pools)
    lines.push(`${pool.nodePool} has ${pool.capacity - pool.used} free`);
  const events = dataOf(await api.GET("/v1/events", { params: { query: { after: revision } } }));
  for (const { after } of events.items.slice(-2)) if (after) lines.push(describe(after));

  const { error } = await api.DELETE("/v1/node-pools/{name}", { params: { path: { name: "h100" } } });
  lines.push(`deleting the pool: ${error?.status}`);
  return lines;
}

// If these compiled, the types would be checking nothing.
// @ts-expect-error: there is no such strategy
export const misspelt: Schemas["TeamQuotaPatch"] = { resourceSharingConfig: { strategy: "Borrow" } };
// @ts-expect-error: a pool needs its accelerator spec
export const incomplete: Schemas["Object"] = { kind: "NodePool", name: "h100" };
