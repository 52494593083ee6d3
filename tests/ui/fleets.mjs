// Fleets to look at.

export const SPEC = { kind: "AcceleratorSpec", name: "h100x8", type: "nvidia-h100-80gb", count: 8 };

/** A pool of 16 GPUs, of which `NAME-a` and `NAME-b` are guaranteed 8 each, and may borrow 4. */
export const twoTeams = (name, poolFields) => [
  SPEC,
  { kind: "NodePool", name, acceleratorSpec: SPEC.name, capacity: { gpu: 16 }, ...poolFields },
  { kind: "TeamQuota", name: `${name}-a`, resources: { [name]: { gpu: 8 } } },
  { kind: "TeamQuota", name: `${name}-b`, resources: { [name]: { gpu: 8 } } },
];

/** 1,000 teams in 20 groups, each running a job, on 500 nodes. */
export async function addThousandTeams(server) {
  const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const team = (index) => `team-${String(index).padStart(3, "0")}`;
  const group = (index) => `org-${String(index % 20).padStart(2, "0")}`;
  await server.apply([
    SPEC,
    { kind: "NodePool", name: "big", acceleratorSpec: SPEC.name, placement: true },
    ...numbered(500, (index) => ({
      kind: "Node",
      name: `big-${String(index).padStart(3, "0")}`,
      nodePool: "big",
    })),
    ...numbered(20, (index) => ({ kind: "TeamQuota", name: group(index), resources: { big: { gpu: 200 } } })),
    ...numbered(1000, (index) => ({
      kind: "TeamQuota",
      name: team(index),
      parent: group(index),
      resources: { big: { gpu: 4 } },
    })),
  ]);
  for (let first = 0; first < 1000; first += 50)
    await Promise.all(
      numbered(50, (index) =>
        server.allocate(`job-${first + index}`, team(first + index), 1 + ((first + index) % 6)),
      ),
    );
}
