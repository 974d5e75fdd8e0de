// Prints the seconds from asking for an example to its first picture, in a new profile; and the gzipped megabytes of
// what that needs, and of the whole site.
import { launch } from "./browser";
import { compressedSize, FIRST_SCENE_FILES, SITE, siteFiles } from "./places";
import { serve } from "./server";

const [server, browser] = await Promise.all([serve(SITE, 0), launch()]);
const page = await browser.newPage();
await page.goto(`${server.address}#example/first_throw`, { waitUntil: "commit" });
await page.locator("canvas[width]").waitFor();
const shown = await page.evaluate(() => performance.now());
console.log(shown / 1000, compressedSize(FIRST_SCENE_FILES), compressedSize(siteFiles()));
await Promise.all([browser.close(), server.stop()]);
