// Prints the seconds from asking for an example to its first picture, in a new profile; and the megabytes of the whole
// site, gzipped.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch } from "./browser";
import { SITE, siteFiles } from "./places";
import { serve } from "./server";

const [server, browser] = await Promise.all([serve(SITE, 0), launch()]);
const page = await browser.newPage();
await page.goto(`${server.address}#example/first_throw`, { waitUntil: "commit" });
await page.locator("canvas[width]").waitFor();
const shown = await page.evaluate(() => performance.now());
const bytes = siteFiles().reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
console.log(shown / 1000, bytes / 1e6);
await Promise.all([browser.close(), server.stop()]);
