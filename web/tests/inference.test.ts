// What the editor makes of half-written scripts. The expected names are from docs/reference.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Inference, tokenize } from "../src/playground/inference";
import { Types } from "../src/playground/lua_types";
import { readApi } from "../tools/api";
import { ROOT } from "../tools/places";

const types = new Types(readApi(readFileSync(join(ROOT, "scripts/types/lob.lua"), "utf8")));

function offered(text) {
  const tokens = tokenize(text).filter(({ kind }) => kind !== "comment");
  const [inference, at] = [new Inference(types, tokens), tokens.length];
  const members = inference.follows(at) ? inference.membersAt(at) : inference.keysAt(at);
  return [...members.map(({ name }) => name), ...types.choices(inference.expectedAt(at))];
}

const WORLD = 'local L = require "lob" local w = L.world { planar = true } ';
for (const [text, wanted, unwanted] of [
  ["lob.", "solve", "sphere"],
  [`${WORLD}w:`, "raycast", "gravity"],
  [`${WORLD}w.`, "gravity", "raycast"],
  [`${WORLD}w:sphere { pos = { 1, 2 }, `, "bounce", "stiffness"],
  [`${WORLD}w:spring({ `, "stiffness", "bounce"],
  [`${WORLD}w:box { kind = `, "static", "hit"],
  [`${WORLD}local b = w:box {} b:on(`, "hit", "static"],
  [`${WORLD}local b = w:box {} b:on("hit", function(e) e.other.pos:`, "unit", "launch"],
  [`${WORLD}local a, b = w:ground(), L.vec(1, 2) b:`, "dot", "launch"],
  [`${WORLD}local s, why = L.solve { to = { 1, 2 } } s.path.`, "apex", "vel"],
  [`${WORLD}local s = assert(w:box({}):aim { to = 1 }) s.`, "angle", "apex"],
  [`${WORLD}for _, each in ipairs(w:bodies()) do each:`, "launch", "run"],
  [`${WORLD}local b = w:bodies()[1] b = b.parent b:`, "launch", "run"],
  [`${WORLD}-- w = L.vec(1, 2)\n local t = { w = L.vec(1, 2) } w:`, "run", "dot"],
  ["local function build(world) world:", "hinge", "launch"],
]) {
  test(`after ${text.replace(WORLD, "… ")} comes ${wanted}`, () => {
    assert(offered(text).includes(wanted) && !offered(text).includes(unwanted), offered(text).join(" "));
  });
}

test("no start of an example upsets it", () => {
  const text = readFileSync(join(ROOT, "examples/games/duel.lua"), "utf8");
  for (let end = 0; end < text.length; end += 3) assert(Array.isArray(offered(text.slice(0, end))));
});
