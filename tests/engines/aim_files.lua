-- Holds the files of `lob code` against lob's solver on seeded shots, and flies their answers in the real engines.
-- A runner reads shots.txt, with a line for each shot:
--   pick value high dt damping gravity from(3) to(3) target_vel(3) normal(3) axis(3) radians
-- and prints for each: SHOT found vel(3) time last_point(3) flown_to(3) face(3). All is in metres, with y up.
local lob = require "lob"

local COUNT = math.floor(lob.param("count", 2000))
local faces = { lob.vec(1, 0), lob.vec(-1, 0), lob.vec(0, 1), lob.vec(0, -1), lob.vec(0, 0, 1), lob.vec(0, 0, -1) }

local function uniform(low, high) return low + (high - low) * math.random() end

-- Shots that chance would never pick: how far the target is across and up, and the arc.
local corners = {
  { 0, 7, "angle", 90 },
  { 0, 7, "angle", 45 },
  { 0, 7, "angle", -90 },
  { 0, 7, "ground_speed", 0 },
  { 0, 7, "ground_speed", 2 },
  { 0, 7, "speed", 30 },
  { 0, -7, "angle", 45 },
  { 0, -7, "ground_speed", 0 },
  { 0, -7, "time", 2 },
  { 0, 0, "angle", 45 },
  { 0, 0, "time", 2 },
  { 9, 0, "above", 0 },
  { 9, 0, "angle", 90 },
  { 9, 0, "ground_speed", 0 },
}

local function random_shot(setup, corner)
  local depth = setup.flat and 0 or 1
  local function place(size)
    return lob.vec(uniform(-size, size), uniform(-size, size) / 3, uniform(-size, size) * depth)
  end
  local pick = ({ "speed", "speed", "angle", "time", "above", "ground_speed" })[math.random(6)]
  local range = ({
    speed = { 5, 150 },
    angle = { -30, 85 },
    time = { 0.01, 6 },
    above = { 0, 12 },
    ground_speed = { 3, 40 },
  })[pick]
  local shot = {
    engine = setup.engine,
    dt = setup.dt or 1 / (math.random(3) * 25 + 5),
    damping = setup.damping or math.random(0, 1) * uniform(0, 0.8),
    gravity = setup.gravity or uniform(3, 20),
    max_speed = setup.engine == "godot" and 1e12 or nil,
    from = place(5),
    to = place(40),
    target_vel = place(4) * math.random(0, 1),
    arc = pick == "speed" and math.random(2) == 1 and "high" or nil,
    [pick] = range[1] + (range[2] - range[1]) * math.random() ^ (pick == "speed" and 3 or 1),
  }
  if corner then
    shot[pick], shot.arc, pick = nil, nil, corner[3]
    shot.from, shot.to, shot.target_vel, shot[pick] = lob.vec(), lob.vec(corner[1], corner[2]), lob.vec(), corner[4]
  end
  local axis, radians = setup.flat and faces[5] or place(1):unit(), uniform(-3, 3)
  local face = faces[math.random(setup.flat and 4 or 6)]
  local normal = lob.rot(axis, math.deg(radians)) * (face + place(0.3)):unit()
  local numbers = { shot[pick], shot.arc and 1 or 0, shot.dt, shot.damping, shot.gravity }
  for _, vector in ipairs { shot.from, shot.to, shot.target_vel, normal, axis } do
    table.move({ vector:unpack() }, 1, 3, #numbers + 1, numbers)
  end
  return shot, face, pick .. (" %.17g"):rep(21):format(table.unpack(table.move({ radians }, 1, 1, 21, numbers)))
end

local function hold(setup)
  local shots, wanted_faces, lines = {}, {}, {}
  math.randomseed(#setup.name)
  for i = 1, math.ceil(COUNT * (setup.share or 1)) do
    shots[i], wanted_faces[i], lines[i] = random_shot(setup, corners[i])
  end
  assert(io.open("shots.txt", "w")):write(table.concat(lines, "\n"), "\n"):close()
  local pipe = assert(io.popen(setup.command))
  local output, count, refused, worst, unlike = pipe:read "a", 0, 0, 0, 0
  pipe:close()
  for line in output:gmatch "SHOT ([^\n]*)" do
    count = count + 1
    local n, options = {}, shots[count]
    for word in line:gmatch "%S+" do
      n[#n + 1] = assert(tonumber(word), lines[count] .. " gave " .. line)
    end
    local own, vel, time = not setup.odd_start and lob.solve(options) or nil, lob.vec(n[2], n[3], n[4]), n[5]
    assert(lob.vec(n[12], n[13], n[14]) == wanted_faces[count], "the wrong face: " .. lines[count])
    if n[1] == 1 then
      local target, size = options.to + options.target_vel * time, 1 + vel:length() * time
      local miss = lob.vec(n[9], n[10], n[11]):distance(target)
      assert(lob.vec(n[6], n[7], n[8]):distance(target) < 2e-6 * size + 1e-4, "the aim line is off: " .. lines[count])
      assert(miss < 3e-5 * size + 2e-4, ("it misses by %g m: %s"):format(miss, lines[count]))
      worst = math.max(worst, time < 6 and miss or 0)
    end
    refused = refused + 1 - n[1]
    -- The files give up on flights of over 120 s, and on those that fall into the engine's speed limit.
    local beyond = own
      and (own.time > 120 or select(2, own.path:at(own.time)):length() > 1.999 / options.dt and setup.engine == "box2d")
    local alike = (n[1] == 1) == (own ~= nil) and (not own or own.vel:distance(vel) < 1e-3 * (1 + own.speed))
    if not (alike or beyond or setup.odd_start) then
      unlike = unlike + 1
      print(("%s: lob says %s, and the file %s"):format(lines[count], own, line))
    end
  end
  assert(count == #shots, output:sub(1, 2000))
  print(
    ("%-28s %d shots, %d out of reach; flights of under 6 s pass within %.2f mm"):format(
      setup.name,
      count,
      refused,
      1e3 * worst
    )
  )
  assert(unlike == 0 and refused < count / 2 and refused > 0)
end

local function in_godot(name, folder, fresh)
  local command = "cp shots.txt %s && FRESH=%s timeout 200 godot3-server --path %s --fixed-fps 60 -s run.gd 2>&1"
  command = command:format(folder, fresh, folder)
  return {
    name = name,
    command = command,
    engine = "godot",
    odd_start = fresh and folder ~= "flat",
    flat = folder == "flat",
    dt = 1 / 60,
    damping = 0.1,
    gravity = 9.8,
    share = 1 / 5,
  }
end

local setups = {
  { name = "LÖVE", engine = "box2d", flat = true, command = "love love 2>&1" },
  { name = "C#, on a stand-in for Unity", engine = "unity", command = "mono unity/run.exe 2>&1" },
  in_godot("Godot 3, 2D", "flat", true),
  in_godot("Godot 3, 3D", "own", false),
  in_godot("Godot 3, 3D, new bodies", "own", true),
  in_godot("Godot 3, Bullet", "bullet", false),
  in_godot("Godot 3, Bullet, new bodies", "bullet", true),
}
for _, setup in ipairs(setups) do
  hold(setup)
end
print(#setups .. " passed, 0 failed")
