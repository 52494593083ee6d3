// Generates a TypeScript client, compiles the dashboard with it, and runs that against the server.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Server } from "../ui/server.mjs";

function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(`../node_modules/.bin/${program}`, args, {
    cwd: new URL(".", import.meta.url),
  });
  assert.equal(status, 0, `${program}: ${stdout}${stderr}`);
}

test("a generated client compiles under strict, and works", async (t) => {
  run("openapi-typescript", "../../openapi.yaml", "--output", "generated/allot.d.ts");
  run("tsc");
  const { dashboard } = await import("./generated/dashboard.mjs");
  const server = await Server.create("--no-example");
  t.after(() => server.remove());
  assert.deepEqual(await dashboard(server.url, server.token), [
    "vision: ADMIT in h100",
    "tune, priority 0, is number 1: BORROW_LIMIT_REACHED",
    "would start: tune",
    "SPEECH uses 8, up to priority any",
    "h100 has 8 free",
    "speech is guaranteed 8",
    "tune of speech is ADMITTED",
    "deleting the pool: 409",
  ]);
});
