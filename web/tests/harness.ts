// What the browser tests share. The site is served from a sub-path by a plain static server, with no special headers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, afterEach } from "node:test";
import { gzipSync } from "node:zlib";
import { launch } from "../tools/browser";
import { BUILD, LOB } from "../tools/places";
import { serve } from "../tools/server";

export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const TABLET = { viewport: { width: 820, height: 1100 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const LUA = 'local lob = require "lob"\n';

const server = await serve(BUILD, 0);
export const site = `${server.address}web/`;
export const folder = mkdtempSync(join(tmpdir(), "lob-"));
const browser = await launch();
const faults = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  await server.stop();
  rmSync(folder, { recursive: true });
});

/** A page in a new profile. An uncaught error, or a request to another host, fails the test. */
export async function visit(address = "", device = DESKTOP) {
  const context = await browser.newContext({ serviceWorkers: "block", ...device });
  context.setDefaultTimeout(30_000);
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => {
    if (!/^(http:\/\/localhost:|file:|blob:|data:)/.test(request.url())) faults.push(request.url());
  });
  const page = await context.newPage();
  page.printed = [];
  page.on("console", (message) => message.type() === "log" && page.printed.push(message.text()));
  await page.goto(address.includes("://") ? address : site + address);
  return page;
}

/** A link of version 1, made from its description in the manual. */
export function link(source, { form = "edit", name = "test.lua", settings = [], files = [] } = {}) {
  return `#${form}/1/${gzipSync(JSON.stringify({ name, source, settings, files })).toString("base64url")}`;
}

export async function eventually(check, seconds = 30) {
  for (const deadline = Date.now() + 1000 * seconds; ; await new Promise((resolve) => setTimeout(resolve, 40))) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
    }
  }
}

export const prints = (page, pattern, seconds?) =>
  eventually(
    async () =>
      assert.match(
        await page.getByRole("log").evaluate((log) => [...log.children].map((line) => line.textContent).join("\n")),
        pattern,
      ),
    seconds,
  );

export const complains = (page, pattern, seconds?) =>
  eventually(async () => assert.match((await page.getByRole("alert").allTextContents()).join("\n"), pattern), seconds);

export const editorText = (page) =>
  page
    .locator(".cm-line")
    .allTextContents()
    .then((lines) => lines.join("\n"));

export async function replaceText(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** The area of the scene that has this colour, and where its middle is on the page. */
export const findColour = (page, rgb) =>
  page.locator(".scene canvas").evaluate((canvas, [r, g, b]) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    let [count, x, y] = [0, 0, 0];
    for (let i = 0; i < data.length / 4; i++) {
      if (Math.abs(data[4 * i] - r) + Math.abs(data[4 * i + 1] - g) + Math.abs(data[4 * i + 2] - b) > 6) continue;
      [count, x, y] = [count + 1, x + (i % canvas.width) + 0.5, y + Math.floor(i / canvas.width) + 0.5];
    }
    const box = canvas.getBoundingClientRect();
    const scale = box.width / canvas.width;
    return { area: count * scale ** 2, x: box.left + (x / count) * scale, y: box.top + (y / count) * scale };
  }, rgb);

export const shows = (page, rgb) =>
  eventually(async () => {
    const found = await findColour(page, rgb);
    assert(found.area > 0, `nothing in the scene has the colour ${rgb}`);
    return found;
  });

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export function write(name, contents) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export const lob = (...words) => execFileSync(LOB, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
