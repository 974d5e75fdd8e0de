// The program in a browser: its results, its examples, and what a stranger's script can't do.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compressedSize, FIRST_SCENE_FILES, ROOT } from "../tools/places";
import { complains, editorText, eventually, link, lob, LUA, prints, replaceText, shows, site, visit } from "./harness";

const RED = [255, 0, 0];
const DISC = `${LUA}lob.draw { polygon = { { 0, 0 }, { 1, 0 }, { 0, 1 } }, color = "#ff0000" }\n`;

test("a script prints the same bits as on the desktop", async () => {
  const file = join(ROOT, "web/tests/bits.lua");
  const page = await visit(link(readFileSync(file, "utf8"), { form: "play" }));
  await prints(page, /end$/);
  assert.deepEqual(page.printed, lob("run", file).trimEnd().split("\n"));
});

test("every example runs with every tool on, and prints what it does on the desktop", async () => {
  const page = await visit();
  const paths = readdirSync(join(ROOT, "examples"), { recursive: true }).flatMap(
    (file) => /(.*)\.lua$/.exec(file)?.[1] ?? [],
  );
  for (const path of paths)
    assert(await page.locator(`a[href="#example/${path}"]`).count(), `${path} is not in the gallery`);
  for (const path of paths) {
    await page.goto(`${site}#`);
    await page.getByRole("heading", { name: "Start here" }).waitFor();
    page.printed.length = 0;
    await page.goto(`${site}#example/${path}`);
    await eventually(async () => assert.equal(await page.title(), `${path.replace(/.*\//, "")} - lob`));
    if (path.startsWith("lessons/")) {
      await page.locator(".question button").first().waitFor();
      const field = page.locator(".question input");
      if (await field.count()) await field.fill("1");
      await page.locator(".question .primary, .question > :nth-child(2)").first().click(); // as a run with no window takes it
    }
    if (/^lessons|^free_lab/.test(path)) await page.locator(".fire").click();
    const game = readFileSync(join(ROOT, "examples", `${path}.lua`), "utf8").includes("lob.game");
    if (game) await page.getByLabel("Speed", { exact: true }).waitFor({ state: "hidden" });
    if (game) await page.locator(".scene canvas, canvas").first().press("Escape");
    await page.keyboard.type("vanqcidezugotk]]]");
    const expected = lob("run", path).split("\n").filter(Boolean);
    await eventually(() =>
      assert.deepEqual(
        page.printed.slice(0, expected.length).map((line) => line.replace(/ {2}You said: .*/, "")),
        expected,
        path,
      ),
    );
    await eventually(async () => assert.equal(await page.getByLabel("Speed", { exact: true }).inputValue(), "10"));
    assert.equal(await page.locator(".problem").count(), 0, path);
  }
});

test("what the first scene needs is under 1.5 MB compressed", () => {
  assert(compressedSize(FIRST_SCENE_FILES) < 1.5);
});

for (const [name, code, message] of [
  [
    "an endless loop",
    "while true do pcall(function() while true do end end) end",
    /test.lua:3: stopped at the time limit of 10 s\n/,
  ],
  [
    "a search that never ends",
    'string.find(("a"):rep(40), ("a*"):rep(40) .. "b")',
    /stopped at the time limit of 10 s/,
  ],
  [
    "runaway memory",
    'local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) .. i end',
    /test.lua:3: stopped at the memory limit/,
  ],
  ["runaway recursion", "local function f() return 1 + f() end f()", /test.lua:3: stack overflow/],
  ["runaway recursion through C", 'local function f() ("x"):gsub(".", f) end f()', /stack overflow/],
  [
    "a file that only grows",
    'local f = io.open("big", "w") while true do assert(f:write(("x"):rep(1e6))) end',
    /No space left/,
  ],
  ["os.exit", "os.exit(3)", /ended, with status 3/],
] as const) {
  test(`${name} ends with a message, and the editor goes on`, async () => {
    const page = await visit(link(DISC));
    await shows(page, RED);
    await replaceText(page, DISC + code);
    await complains(page, message);
    assert.equal(await editorText(page), DISC + code);
    await replaceText(page, "print(6 * 7)");
    await prints(page, /^42$/);
    assert.equal(await page.locator(".problem").count(), 0);
  });
}

test("Stop ends a loop at once, even one that floods the output", async () => {
  const page = await visit(link('while true do print(("x"):rep(50)) end'));
  await prints(page, /xxx/);
  await page.locator(".bar").getByRole("button", { name: "Stop" }).click();
  await complains(page, /Stopped/, 5);
  await eventually(() => assert.equal(page.workers().length, 0), 8);
});

test("an edit takes over from a script that is stuck", async () => {
  const page = await visit(link("print('in') while true do end"));
  await prints(page, /in/);
  await page.getByText("The script is working").waitFor();
  await replaceText(page, "print('out')");
  await prints(page, /^out$/, 8);
});

test("a script finds no other script's files, and no way out", async () => {
  const page = await visit(link('io.open("secret.txt", "w"):write("x"):close() print("written")'));
  await prints(page, /written/);
  const probe = `print(io.open("secret.txt") == nil, io.read(), os.getenv "DISPLAY", js, package.cpath == "")
    print(select(2, pcall(io.open, "/tmp/x", "w")), select(2, pcall(os.execute, "true")), load(string.dump(function() end)))`;
  await page.goto(site + link(probe, { name: "other.lua" }));
  await prints(page, /^true\tnil\tnil\tnil\ttrue\n.*off limits.*may not start programs.*binary chunk/);
});

test("a script's text stays text, wherever it is shown", async () => {
  const markup = "<img src=x onerror=document.title=1></script><b>";
  const source = `${LUA}local text = "${markup}"
    lob.param(text, text, { choices = { text }, unit = text }) lob.param(text .. 2, 1, { unit = text })
    print(text) io.open(text:gsub("/", "") .. ".txt", "w"):write("x"):close()
    lob.ask(text, { text, text .. 2 }) error(text)`;
  const page = await visit(link(source, { name: "<img src=x>.lua" }));
  await page.getByRole("heading", { name: markup }).waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await page.locator(".question button").first().click();
  await complains(page, new RegExp(markup));
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("dialog").waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
  assert.equal(page.printed[0], markup);
});

test("a script that tampers with the program's messages gets no download", async () => {
  const forged = '{"type": "download", "file": "a.txt", "exported": true}';
  const page = await visit(
    link(`${LUA}io.open("a.txt", "w"):write("x"):close()
      local format, frames = string.format, 0
      function string.format(form, ...) return form == "{%s}" and '${forged}' or format(form, ...) end
      lob.on("frame", function() frames = frames + 1 if frames == 30 then print "done" end end)`),
  );
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await prints(page, /done/);
  assert.deepEqual(downloads, []);
});
