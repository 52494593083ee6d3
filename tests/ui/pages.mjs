// One server with no example fleet and one browser, for all the tests of a file.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { launch, visit, watchedPage } from "./browser.mjs";
import { Server } from "./server.mjs";

export let server;
let browser;
before(async () => ([server, browser] = await Promise.all([Server.create("--no-example"), launch()])));
after(() => Promise.all([browser.close(), server.remove()]));

/** Runs a test, after which the page may have logged only the refusals and failed connections that `expected` matches. */
export function pageTest(name, run, expected) {
  test(name, async (t) => {
    const watched = [];
    const openAt = async (url, options) => {
      const { page, faults } = await watchedPage(browser, url, options);
      t.after(() => page.context().close());
      watched.push(faults);
      return page;
    };
    const open = async (address, token = server.token, options) => {
      const page = await openAt(`${server.url}/ui/#token=${token}`, options);
      await page.getByText("Live", { exact: true }).waitFor();
      await visit(page, address);
      return page;
    };
    await run({ open, openAt, t });
    assert.deepEqual(
      watched.flat().filter((fault) => !expected?.test(fault)),
      [],
    );
  });
}

export async function listen(t, handler) {
  const listener = createServer(handler).listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => {
    listener.close();
    listener.closeAllConnections();
  });
  return `http://127.0.0.1:${listener.address().port}`;
}

export const guarantee = async (team, pool) =>
  (await server.call("GET", `team-quotas/${team}`)).resources[pool].gpu;
