// One page that plays from disk, made by `lob pack` and by the playground.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BUILD, LOB } from "../tools/places";
import { DESKTOP, downloaded, folder, link, lob, LUA, prints, shows, visit, write } from "./harness";

const HOSTILE = "</script><script>document.title = 'taken'</script><!-- @ENGINE@ $& %1";
const open = (name) => visit(`file://${join(folder, name)}`, { ...DESKTOP, offline: true });
const refuses = (pattern, ...words) =>
  assert.throws(
    () => lob("pack", ...words),
    ({ stderr }) => pattern.test(stderr),
  );

test("a packed page is under 2 MB, and prints to the console what the desktop does", async () => {
  lob("pack", "first_throw", "-o", "throw.html");
  assert(statSync(join(folder, "throw.html")).size < 2e6);
  const page = await open("throw.html");
  await prints(page, /up face/);
  assert.equal(page.printed[0], lob("run", "first_throw").split("\n")[0]);
});

test("it takes the modules, images and data that the script uses, and no other file", async () => {
  write("game/parts/maths.lua", "return { half = 0.5 }");
  write("game/art/red1.ppm", Buffer.from("P6 1 1 255\n\xff\0\0", "latin1"));
  for (const name of ["late.txt", "level2.txt", "diary.txt"]) write(`game/${name}`, name);
  write(
    "game/main.lua",
    `${LUA}lob.draw { image = "art/red" .. 1 .. ".ppm", pos = { 0, 0 }, size = { 1, 1 } }
    print(require("parts.maths").half, lob.param("n", 1), math.random(1000000))
    lob.on("press", function() print(io.open("late.txt"):read "a", io.open("level" .. 2 .. ".txt"):read "a") end)`,
  );
  const flags = ["--set", "n=2", "--seed", "7"];
  lob("pack", "game/main.lua", "-o", "game.html", "--with", "game/level2.txt", ...flags);
  assert(!readFileSync(join(folder, "game.html"), "utf8").includes("diary.txt"));
  const page = await open("game.html");
  await shows(page, [255, 0, 0]);
  assert.equal(page.printed[0], lob("run", "game/main.lua", ...flags).trim());
  await page.mouse.click(200, 300);
  await prints(page, /late.txt\tlevel2.txt/);
});

test("a script's text stays text in the page, whichever made it", async () => {
  const source = `${LUA}print(lob.param("note", ""), "${HOSTILE}") function string.gsub() return "<script>" end`;
  lob("pack", write("hostile.lua", source), "-o", "a.html", "--set", `note=${HOSTILE}`);
  const maker = await visit(
    link(source.replace(/function string.*/, ""), { name: "hostile.lua", settings: [["note", HOSTILE]] }),
  );
  await maker.getByRole("button", { name: "Share" }).click();
  write(
    "b.html",
    (await downloaded(maker, () => maker.getByRole("button", { name: "Download the page" }).click())).bytes,
  );
  for (const name of ["a.html", "b.html"]) {
    const page = await open(name);
    await prints(page, /taken/);
    assert.deepEqual([page.printed[0], await page.title()], [`${HOSTILE}\t${HOSTILE}`, "hostile"]);
  }
});

test("a script that never ends is packed all the same", () => {
  lob("pack", write("loop.lua", "while true do end"), "-o", "loop.html");
  assert(existsSync(join(folder, "loop.html")));
});

test("what can't be packed is refused with the reason, and nothing is written", () => {
  refuses(/broken.lua:2: .*sped/, write("broken.lua", `${LUA}lob.fly { sped = 1 }`), "-o", "no.html");
  refuses(/needs -o/, "first_throw");
  refuses(/must end in .html/, "first_throw", "-o", "no.lua");
  refuses(/cannot open nothing.lua/, "nothing.lua", "-o", "no.html");
  refuses(/can't pack gone.png/, "first_throw", "-o", "no.html", "--with", "gone.png");
  refuses(/no such lob.param/, "best_angle", "-o", "no.html", "--set", "typo=1");
  write("up.txt", "x");
  refuses(/must be in the script's folder/, write("in/up.lua", 'io.open "in/../up.txt"'), "-o", "no.html");
  assert(!existsSync(join(folder, "no.html")));
});

test("an installed lob has the runtime, and one without says how to get it", () => {
  execFileSync("cmake", ["--install", BUILD, "--prefix", join(folder, "prefix")]);
  const pack = (program) =>
    execFileSync(program, ["pack", "first_throw", "-o", "installed.html"], { cwd: folder, stdio: "pipe" });
  pack(join(folder, "prefix/bin/lob"));
  assert(statSync(join(folder, "installed.html")).size > 5e5);
  mkdirSync(join(folder, "bare/bin"), { recursive: true });
  copyFileSync(LOB, join(folder, "bare/bin/lob"));
  assert.throws(() => pack(join(folder, "bare/bin/lob")), /run \.\/dev web/);
});
