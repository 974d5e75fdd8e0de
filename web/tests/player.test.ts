// The scene and its controls, by mouse, keyboard and touch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, downloaded, eventually, findColour, link, LUA, PHONE, prints, shows, TABLET, visit } from "./harness";

const RED = [255, 0, 0];
const SQUARE = `${LUA}lob.camera { center = { 0, 0 }, width = 10 } lob.show { grid = false }
  lob.draw { polygon = { { 1, 1 }, { 2, 1 }, { 2, 2 }, { 1, 2 } }, color = "#ff0000" }\n`;
const POINTER = `${SQUARE}for _, name in ipairs { "press", "release" } do
  lob.on(name, function(p) print(("%s %.1f %.1f"):format(name, p.pos.x, p.pos.y)) end) end`;
const CONTROLS = `${LUA}print(lob.param("speed", 10, { min = 0, max = 20, step = 1, unit = "m/s" }), lob.param("air", false),
  lob.param("planet", "earth", { choices = { "earth", "moon" } }), lob.param("who", "me"))`;

const play = (source, device = DESKTOP) => visit(link(source, { form: "play" }), device);
const near = (actual, expected, allowed) =>
  assert(Math.abs(actual - expected) <= allowed, `${actual} is not ${expected}`);

/** Each step lists where the fingers are. */
async function touch(page, ...steps) {
  const session = await page.context().newCDPSession(page);
  for (const [i, step] of [...steps, []].entries()) {
    const type = i === 0 ? "touchStart" : step.length ? "touchMove" : "touchEnd";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: step.map(([x, y], id) => ({ x, y, id })) });
  }
}

test("a metre is a tenth of a scene 10 m wide, at the screen's own resolution", async () => {
  const page = await play(SQUARE, PHONE);
  near(Math.sqrt((await shows(page, RED)).area), 39, 1);
  assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.width), 3 * 390);
  await page.setViewportSize({ width: 600, height: 500 });
  await eventually(async () => near(Math.sqrt((await findColour(page, RED)).area), 60, 1));
});

test("a click and a tap reach the script, at the place under them", async () => {
  for (const device of [DESKTOP, PHONE]) {
    const page = await play(POINTER, device);
    const { x, y } = await shows(page, RED);
    await (device === PHONE ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    await prints(page, /^press 1.5 1.5\nrelease 1.5 1.5$/);
  }
});

test("a finger pans", async () => {
  const page = await play(SQUARE, PHONE);
  const before = await shows(page, RED);
  await touch(page, [[100, 400]], [[80, 430]], [[60, 460]]);
  await eventually(async () => {
    const after = await findColour(page, RED);
    near(after.x, before.x - 40, 1);
    near(after.y, before.y + 60, 1);
  });
});

test("a pinch zooms about the fingers, and throws nothing", async () => {
  const page = await play(POINTER, PHONE);
  const { x, y, area } = await shows(page, RED);
  const apart = (half) => [
    [x - half, y],
    [x + half, y],
  ];
  await touch(page, apart(30), apart(45), apart(60));
  await eventually(async () => {
    const after = await findColour(page, RED);
    near(Math.sqrt(after.area / area), 2, 0.05);
    near(after.x, x, 1.5);
  });
  assert.deepEqual(page.printed, []);
});

test("the wheel zooms by a fifth a notch", async () => {
  const page = await play(SQUARE);
  const { x, y, area } = await shows(page, RED);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -100);
  await eventually(async () => near(Math.sqrt((await findColour(page, RED)).area / area), 1.2, 0.02));
});

test("a finger takes a handle that it just misses", async () => {
  const page = await play(
    `${LUA}lob.camera { center = { 0, 0 }, width = 20 } lob.launcher { height = 0, angle = 0 }`,
    TABLET,
  );
  await page.getByRole("slider", { name: "height" }).waitFor();
  await shows(page, [0, 0x72, 0xb2]);
  const box = await page.locator("canvas").boundingBox();
  const [x, y, metre] = [box.width / 2 - 21, box.height / 2, box.width / 20];
  await touch(page, [[x, y]], [[x, y - metre]], [[x, y - 3 * metre]]);
  await eventually(async () => near(Number(await page.getByRole("slider", { name: "height" }).inputValue()), 3, 0.11));
});

test("on a phone and a tablet everything to press is 44 pixels or nearly, and fits the screen", async () => {
  for (const device of [PHONE, TABLET, { ...PHONE, viewport: { width: 760, height: 350 } }]) {
    const page = await visit("#example/lessons/2_range_and_angle", device);
    await page.locator(".question").waitFor();
    for (const element of await page
      .locator("button:visible, select:visible, input[type=range]:visible, a:visible")
      .all()) {
      const { x, width, height } = await element.boundingBox();
      assert(
        Math.min(width, height) >= 43.5 && x >= 0 && x + width <= device.viewport.width,
        await element.evaluate((e) => e.outerHTML),
      );
    }
  }
});

test("a lesson asks, fires and only then marks the answer, by touch", async () => {
  const page = await visit("#example/lessons/7_bounces_and_energy", TABLET);
  await page.getByRole("textbox", { name: "Your answer" }).fill("1,28");
  await page.getByRole("button", { name: "OK" }).tap();
  const drop = page.getByRole("button", { name: "Drop" });
  await drop.waitFor();
  assert.doesNotMatch(await page.locator(".banner").innerText(), /Right|rises to/);
  await drop.tap();
  await page.getByRole("status").getByText("Right!").waitFor();
  await page.getByRole("button", { name: "Restart" }).tap();
  await page.getByRole("textbox", { name: "Your answer" }).waitFor();
});

test("shortcuts work on a Russian keyboard", async () => {
  const page = await play(`${LUA}lob.world():sphere {} print "ready"`);
  await prints(page, /ready/);
  await page.locator(".scene canvas").dispatchEvent("keydown", { key: "у", code: "KeyE", bubbles: true });
  await eventually(async () => assert.equal(await page.locator(".tools input:checked").count(), 1));
});

test("on a touch screen the keys that a script uses are buttons", async () => {
  const page = await play(`${LUA}lob.on("key", function(e) if e.key == "v" then print(lob.down "v") end end)`, PHONE);
  await page.getByRole("button", { name: "v key" }).tap();
  await prints(page, /^true$/);
  assert.equal(await page.locator(".tools input:checked").count(), 0);
});

test("each kind of control has a name, and works by keyboard", async () => {
  const page = await play(CONTROLS);
  await prints(page, /^10\tfalse\tearth\tme$/);
  await page.getByRole("slider", { name: "speed", exact: true }).press("ArrowRight");
  await prints(page, /^11\tfalse/);
  assert.equal(await page.getByRole("slider", { name: "speed", exact: true }).getAttribute("aria-valuetext"), "11 m/s");
  await page.getByRole("switch", { name: "air" }).press("Space");
  await page.getByRole("combobox", { name: "planet" }).press("ArrowDown");
  await page.getByRole("textbox", { name: "who" }).fill("you");
  await page.keyboard.press("Enter");
  await prints(page, /^11\ttrue\tmoon\tyou$/);

  const exact = page.getByRole("textbox", { name: "speed, exact value" });
  await exact.fill("25");
  await exact.press("Enter");
  await page.getByRole("status").getByText("speed must be a number from 0 to 20, got 25").waitFor();
  assert.equal(await exact.inputValue(), "11");
  await page.getByRole("button", { name: "Reset speed" }).click();
  await prints(page, /^10\t/);
});

test("a plot leaves a launcher and its arc in the scene", async () => {
  const page = await play(
    `${LUA}local gun = lob.launcher {} lob.fly { vel = gun.vel } lob.plot { title = "Range", x = { 1, 2 }, y = { 1, 4 } }`,
  );
  await page.getByRole("application", { name: /^launcher/ }).waitFor({ state: "attached" });
  assert.match(await page.locator("canvas").getAttribute("aria-description"), /Range/);
  assert.match((await downloaded(page, () => page.keyboard.press("w"))).bytes.toString(), /path 1/);
});

test("a question takes the focus, and a number or Tab and Enter answers it", async () => {
  const page = await play(`${LUA}print(lob.ask("First?", { "a", "b" })) print(lob.ask("Second?", { "c", "d" }))`);
  await page.getByRole("group", { name: "First?" }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("2");
  await page.getByRole("group", { name: "Second?" }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await prints(page, /\nb\n.*\nc$/);
});

test("Tab reaches a handle in the scene, and the arrows move it", async () => {
  const page = await play(`${LUA}print(lob.target { x = 10, max_x = 200 }.x)`);
  await page.getByRole("application", { name: /^target/ }).waitFor({ state: "attached" });
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await prints(page, /^11$/);
});

test("keys have their desktop names, and come up again", async () => {
  const page = await play(`${LUA}print "ready"
    lob.on("key", function(e) print(e.key) return true end) lob.on("keyup", function(e) print(lob.down(e.key)) end)`);
  await prints(page, /ready/);
  for (const key of ["a", "Space", "Enter", "ArrowLeft", "7", "ShiftLeft"]) await page.keyboard.press(key);
  await eventually(() =>
    assert.deepEqual(
      page.printed.slice(1),
      ["a", "space", "return", "left", "7", "left shift"].flatMap((key) => [key, "false"]),
    ),
  );
});

test("paused, it asks for no frames; and the timeline goes back", async () => {
  const page = await play(
    `${LUA}local world = lob.world() world:sphere { vel = { 1, 0 }, gravity_scale = 0 } world:run(50)`,
  );
  await eventually(async () => assert(parseFloat(await page.locator(".time").textContent()) > 0.3));
  await page.getByRole("button", { name: "Pause" }).click();
  const framesAskedFor = () =>
    page.evaluate(`new Promise((resolve) => {
      let count = 0, real = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => (count++, real(callback));
      setTimeout(() => { window.requestAnimationFrame = real; resolve(count); }, 500);
    })`);
  await eventually(async () => assert.equal(await framesAskedFor(), 0));
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await page.locator(".time").getByText("0.00 s").waitFor();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  assert((await framesAskedFor()) > 0);
});

test("pictures, arcs, records and a script's own files download", async () => {
  const page = await play(`${LUA}lob.fly { speed = 10, angle = 45, gravity = 10 } lob.record { note = "=1+1" }
    lob.draw { text = "<a>", pos = { 1, 1 } } io.open("mine.txt", "w"):write("hello"):close()`);
  await prints(page, /note/);
  const save = (name) =>
    downloaded(page, async () => {
      await page.getByRole("button", { name: "Tools" }).click();
      await page.getByRole("button", { name }).click();
    });
  const png = await save("Picture as PNG");
  assert.equal(png.name, "test.png");
  assert.equal(png.bytes.readUInt32BE(16), 2 * 1366); // its header's width
  assert.match((await save("Picture as SVG")).bytes.toString(), /<svg[^]*&lt;a&gt;/);
  const last = (await save("Arcs as CSV")).bytes.toString().trim().split("\n").at(-1).split(",");
  near(Number(last[2]), 10, 1e-9); // v² / g
  assert.equal((await save("Records as CSV")).bytes.toString(), "note\n'=1+1\n");
  const own = await downloaded(page, () => page.getByRole("button", { name: "Download mine.txt" }).click());
  assert.equal(own.bytes.toString(), "hello");
});

test("a note and a WAV file reach the speaker", async () => {
  const page = await play(`${LUA}local samples = string.pack("<i2", 9000):rep(4000)
    io.open("a.wav", "wb"):write(string.pack("<c4I4c8I4I2I2I4I4I2I2c4s4", "RIFF", 36 + #samples, "WAVEfmt ", 16, 1, 1, 8000, 16000, 2, 16, "data", samples)):close()
    local sounds = { lob.sound "a.wav", lob.sound { duration = 0.25 } }
    lob.on("press", function() for _, sound in ipairs(sounds) do sound:play() end end) print "ready"`);
  await prints(page, /ready/);
  await page.evaluate(
    "window.heard = new Set(); AudioBufferSourceNode.prototype.start = function () { heard.add(this.buffer.duration.toFixed(2)); }; 0",
  );
  await eventually(async () => {
    await page.mouse.click(300, 300);
    assert.deepEqual(await page.evaluate("[...heard].sort()"), ["0.25", "0.50"]);
  });
});
