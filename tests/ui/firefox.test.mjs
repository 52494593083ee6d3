// The main flows in Firefox. Playwright drives only its own build of that, so these use Puppeteer.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { findProgram } from "./browser.mjs";
import { twoTeams } from "./fleets.mjs";
import { Server } from "./server.mjs";
import { VIEWS } from "./views.mjs";

let server, browser, page;
const faults = [];

before(async () => {
  const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
  [server, browser] = await Promise.all([
    Server.create(),
    puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 }),
  ]);
  page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1360, height: 900 });
  await page.goto(`${server.url}/ui/`);
  await fill("Token", server.token);
  await press("Sign in");
  await see("Live");
});
after(() => Promise.all([browser.close(), server.remove()]));

const see = (text) => page.waitForFunction((wanted) => document.body.textContent.includes(wanted), {}, text);
const visit = (address) => page.evaluate((hash) => void (location.hash = hash), `#/${address}`);
const press = (label) => page.locator(`button::-p-text(${label})`).click();
const fill = (label, text) => page.locator(`input[aria-label="${label}"]`).fill(text);

test("each view shows and fits", async () => {
  for (const [name, address, text] of VIEWS) {
    await visit(address);
    await see(text);
    await page.waitForSelector("main[aria-busy=false]");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  }
  assert.deepEqual(faults, []);
});

test("a request is tried, a quota is edited, and a change appears by itself", async () => {
  await server.apply(twoTeams("fox", { capacity: { gpu: 20 } }));
  await visit("try?team=fox-a");
  await fill("GPUs per copy", "13");
  await see("REJECT · EXCEEDS_LIMIT");

  await visit("teams/fox-a/edit");
  await fill("Guaranteed in fox", "10");
  await press("Preview impact");
  await see("8 → 10");
  await press("Apply");
  await see("Applied, as revision");
  assert.equal((await server.call("GET", "team-quotas/fox-a")).resources.fox.gpu, 10);

  await visit("allocations?pool=fox");
  await see("Nothing is running");
  await server.allocate("fox-runs", "fox-a", 13);
  await see("fox-runs");

  await press("Sign out");
  await see("Stay signed in");
  assert.deepEqual(faults, []);
});
