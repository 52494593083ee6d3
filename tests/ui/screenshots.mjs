// Saves a picture of every view, wide and narrow, light and dark: node tests/ui/screenshots.mjs FOLDER
import { launch, visit, watchedPage } from "./browser.mjs";
import { Server } from "./server.mjs";
import { VIEWS } from "./views.mjs";

const folder = process.argv[2] ?? "build/screenshots";
const server = await Server.create();
const browser = await launch();
try {
  for (const width of [1360, 390])
    for (const colorScheme of ["light", "dark"]) {
      const { page } = await watchedPage(browser, server.signInLink, {
        viewport: { width, height: 900 },
        colorScheme,
      });
      for (const [name, address] of VIEWS) {
        await visit(page, address);
        await page.screenshot({ path: `${folder}/${name}-${width}-${colorScheme}.png`, fullPage: true });
      }
      await page.close();
    }
} finally {
  await browser.close();
  await server.remove();
}
