// Editing, keeping and sharing scripts.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, SITE } from "../tools/places";
import { serve } from "../tools/server";
import {
  complains,
  DESKTOP,
  downloaded,
  editorText,
  eventually,
  link,
  LUA,
  prints,
  replaceText,
  shows,
  site,
  visit,
  write,
} from "./harness";

const RED = [255, 0, 0];
const RED_PIXEL = Buffer.from("P6 1 1 255\n\xff\0\0", "latin1");
const savedNames = (page) => page.locator(".own b").allTextContents();

async function drop(page, files) {
  const contents = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of list) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

async function fromFileMenu(page, name) {
  await page.getByRole("button", { name: "File", exact: true }).click();
  await page.getByRole("button", { name }).click();
}

test("an edit runs, and an error is marked on its line over the last good scene", async () => {
  const page = await visit("#new");
  const good = `${LUA}lob.world():box { size = { 2, 2 }, kind = "static" } lob.draw { circle = { 3, 0 }, color = "#ff0000" }\n`;
  await replaceText(page, `${good}print "good"`);
  await prints(page, /^good$/);
  await replaceText(page, `${LUA}\nlob.fly { sped = 3 }\n`);
  await complains(page, /untitled.lua:3: .*sped/);
  assert.equal(
    await page
      .locator(".cm-lintRange-error")
      .allTextContents()
      .then((parts) => parts.join("")),
    "lob.fly { sped = 3 }",
  );
  await shows(page, RED);
  await replaceText(page, good);
  await page.locator(".cm-lintRange-error").first().waitFor({ state: "detached" });
});

test("completion offers a body's methods, and hovering explains a key", async () => {
  const page = await visit(link(`${LUA}local w = lob.world()\nlocal thing = w:sphere { rolling = 0.1 }\n`));
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type("thing:pre");
  await page.getByRole("option", { name: "predict" }).click();
  assert.match(await editorText(page), /thing:predict$/);
  await page.locator(".cm-line").getByText("rolling").hover();
  await page.locator(".cm-tooltip-hover").getByText("Rolling resistance").waitFor();
});

test("Enter after a whole word begins a new line, and after part of one completes it", async () => {
  const page = await visit(link(""));
  await page.locator(".cm-content").focus();
  for (const word of ["do", "end", "lob.wor"]) {
    await page.keyboard.type(word);
    await page.getByRole("listbox").waitFor();
    await page.waitForTimeout(200); // a list that has only just opened takes no keys
    await page.keyboard.press("Enter");
  }
  assert.equal(await editorText(page), "do\nend\nlob.world");
});

test("common slips get advice", async () => {
  const page = await visit("#new");
  for (const [slip, advice] of [
    ["if 1 != 2 then end", /~=/],
    ["print(“hi”)", /straight quotes/],
    ["local x = 1 x += 1", /x = x \+ 1/],
    [`${LUA}lob.lancher {}`, /launcher/],
    ["lob.world()", /require "lob"/],
    [`${LUA}lob.read "no.csv"`, /Drop it/],
  ]) {
    await replaceText(page, slip);
    await complains(page, advice, 10);
  }
});

test("the console reads the live world", async () => {
  const page = await visit(link(`${LUA}lob.world { gravity = 3 } print "ready"`));
  await prints(page, /ready/);
  await page.getByRole("textbox", { name: "Console" }).fill("world.gravity.y");
  await page.keyboard.press("Enter");
  await prints(page, /\n-3(\.0)?$/);
});

test("each block of the manual opens as a whole script", async () => {
  const page = await visit("#manual/tutorial");
  const blocks = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8").match(/```lua/g).length;
  assert.equal(await page.getByRole("link", { name: "Open in the editor" }).count(), blocks);
  await page.getByRole("link", { name: "Open in the editor" }).nth(2).click();
  await prints(page, /out of reach: needs 32.8 m\/s/); // sqrt(110 g)
  await page.getByRole("button", { name: "Manual" }).click();
  await page.locator("article").getByRole("link", { name: "Games" }).click();
  await page.getByRole("heading", { name: "Replays" }).waitFor();
});

test("a script survives a reload and a crash, and no example or link overwrites it", async () => {
  const page = await visit("#example/first_throw");
  await replaceText(page, "print 'mine'");
  await page.waitForURL(/#script/);
  await page.reload();
  await prints(page, /^mine$/);
  const address = page.url();
  await page.goto(`${site}#example/first_throw`);
  await eventually(async () => assert.match(await editorText(page), /crate/));
  await replaceText(page, "print 'second'");
  await page.goto(site + link("print 'theirs'", { name: "first_throw.lua" }));
  await prints(page, /^theirs$/);
  await replaceText(page, "print 'third'");
  await prints(page, /^third$/);

  const context = page.context();
  void (await context.newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await page.waitForEvent("crash");
  const next = await context.newPage();
  await next.goto(site);
  assert.deepEqual(await savedNames(next), ["first_throw_3", "first_throw_2", "first_throw"]);
  await next.goto(address);
  await prints(next, /^mine$/);
});

test("a script that version 1 stored opens", async () => {
  const page = await visit();
  const stored = {
    name: "old.lua",
    source: `${LUA}print(lob.param("n", 1))`,
    settings: [["n", "2"]],
    hasFiles: false,
    edited: 0,
  };
  await page.evaluate((text) => localStorage.setItem("lob/1/script/abc", text), JSON.stringify(stored));
  await page.goto(`${site}#script/abc`);
  await prints(page, /^2$/);
});

test("two tabs on one script keep each other's edits", async () => {
  const page = await visit("#new");
  await replaceText(page, "print(1)");
  await page.waitForURL(/#script/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await replaceText(other, "print(2)");
  await eventually(async () => assert.equal(await editorText(page), "print(2)"));
});

test("when the browser has no room it says so, and keeps the text", async () => {
  const page = await visit("#new");
  await page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0");
  await replaceText(page, "print(1)");
  await complains(page, /not keeping your changes/);
  await page.getByRole("link", { name: "Gallery" }).click(); // and the question that follows is dismissed
  await prints(page, /^1$/);
  assert.equal(await editorText(page), "print(1)");
});

test("a .lua file opens with its module, and saves again", async () => {
  const page = await visit();
  const files = [write("helper.lua", "return 'é'"), write("my game.lua", "\ufeffprint((require 'helper'))\r\n")];
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Open…" }).click(),
  ]);
  await chooser.setFiles(files);
  await prints(page, /^é$/);
  const saved = await downloaded(page, () => fromFileMenu(page, "Save as .lua"));
  assert.deepEqual([saved.name, saved.bytes.toString().trim()], ["my_game.lua", "print((require 'helper'))"]);
  await drop(page, { "wide.lua": Buffer.from("\ufeffprint(1)", "utf16le") });
  await page.getByText("wide.lua is not UTF-8 text").waitFor();
});

test("dropped images and data are the script's, and are kept", async () => {
  const page = await visit(
    link(`${LUA}lob.draw { image = "red.ppm", pos = { 0, 0 }, size = { 1, 1 } } print(lob.read("a.csv").y[2])`),
  );
  await complains(page, /red.ppm/);
  await drop(page, { "red.ppm": RED_PIXEL, "a.csv": "t,x,y\n0,0,0\n1,1,7.5\n2,2,3\n" });
  await page.getByText("The script can now use").waitFor();
  await page.reload();
  await prints(page, /^7.5$/);
  await shows(page, RED);
});

test("the aiming code for an engine is the file that lob code prints", async () => {
  const page = await visit("#new");
  const file = await downloaded(page, () => fromFileMenu(page, "Aiming code for Godot"));
  assert.deepEqual([file.name, file.bytes], ["aim.gd", readFileSync(join(ROOT, "scripts/engines/aim.gd"))]);
});

const TOSS = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
  [i / 10, 30 * i, 100 + 40 * i - 4.905 * i * i].map((n) => n.toFixed(3)),
);

test("a dropped data file is fitted with no code, once its columns are picked", async () => {
  const page = await visit("");
  const text = ["Uhr;quer;hoch (cm)", ...TOSS.map((row) => row.join(";").replaceAll(".", ","))].join("\r\n");
  await drop(page, { "wurf.csv": Buffer.from(`\ufeff${text}`, "utf16le") });
  await page.getByRole("heading", { name: "These can't be fitted yet." }).waitFor();
  await page.getByRole("combobox", { name: "t column" }).selectOption({ label: "1: Uhr" });
  await page.getByRole("combobox", { name: "y column" }).selectOption({ label: "3: hoch (cm)" });
  await page.getByRole("heading", { name: /^gravity 9.81 / }).waitFor();
});

test("rows pasted from a spreadsheet are fitted, and centimetres are noticed", async () => {
  const page = await visit("");
  await page.getByRole("button", { name: "Fit measurements" }).click();
  await page
    .getByRole("textbox", { name: "Measurements" })
    .fill(["t\tx\ty", ...TOSS.map((row) => row.join("\t"))].join("\n"));
  await page.getByRole("button", { name: "Fit", exact: true }).click();
  await page
    .getByText(/looks like centimetres/)
    .first()
    .waitFor();
  await eventually(async () =>
    assert.match(await page.locator("canvas").getAttribute("aria-description"), /Residuals/),
  );
});

test("Share carries the script, its small files and its controls; and the play-only form embeds", async () => {
  const source = `${LUA}print(lob.param("speed", 1, { min = 0, max = 9, step = 1 }), io.open("a.txt"):read "a", "π")`;
  const page = await visit(link(source, { files: [["a.txt", btoa("data")]] }));
  await page.getByRole("slider", { name: "speed", exact: true }).press("End");
  await prints(page, /^9/);
  await page.getByRole("button", { name: "Share" }).click();
  const field = (name) => page.getByRole("textbox", { name, exact: true }).inputValue();
  const friend = await visit(await field("Link"));
  await prints(friend, /^9\tdata\tπ$/);
  assert.equal(await editorText(friend), source);

  await friend.goto(`file://${write("course.html", await field("Embed"))}`);
  await prints(friend.frameLocator("iframe"), /^9\tdata\tπ$/);
  assert.equal(await friend.frameLocator("iframe").locator(".cm-editor").count(), 0);
});

test("a link of version 1 opens", async () => {
  const page = await visit(`#edit/1/${readFileSync(join(ROOT, "web/tests/link-1.txt"), "utf8").trim()}`);
  await prints(page, /^20\tdata$/);
});

test("a link that is cut off, damaged or too new says so", async () => {
  const whole = link(readFileSync(join(ROOT, "examples/basketball.lua"), "utf8"));
  const changed = whole.slice(0, 200) + (whole[200] === "A" ? "B" : "A") + whole.slice(201);
  const page = await visit();
  for (const [fragment, message] of [
    ...[3, 6, 8, 300, -2].map((length) => [whole.slice(0, length), /damaged or cut off/]),
    [changed, /damaged or cut off/],
    [whole.replace("edit", "play").slice(0, -9), /damaged or cut off/],
    [link("", { files: [["../a", ""]] }), /damaged or cut off/],
    [link(" ".repeat(2e7)), /damaged or cut off/],
    [whole.replace("/1/", "/2/"), /newer version/],
  ]) {
    await page.goto("about:blank");
    await page.goto(site + fragment);
    await complains(page, message, 10);
  }
});

test("after one visit it works with the server gone", async () => {
  const server = await serve(SITE, 0);
  const page = await visit(server.address, { ...DESKTOP, serviceWorkers: "allow" });
  await eventually(async () => assert(await page.evaluate("navigator.serviceWorker.controller !== null")));
  await server.stop();
  await page.goto("about:blank");
  await page.goto(`${server.address}index.html#example/first_throw`);
  await prints(page, /up face/);
  assert((await downloaded(page, () => fromFileMenu(page, "Save as one page"))).bytes.length > 5e5);
});
