-- What the instruments read at any time on the timeline, of one body or path, or of many together.
local core = require "lob.core"

local vec = core.vec
local MOMENT = 1e-6 -- s

--- A body to measure, or in a script with no world a path.
---@class Subject
---@field name string
---@field color? integer
---@field body? lob.Body
---@field arc? Arc

--- In SI units. `lost` and `received` are so far: see core/world/history.h.
---@class Reading
---@field mass number
---@field pos lob.Vec
---@field vel lob.Vec
---@field spin number About z.
---@field kinetic number
---@field potential number
---@field elastic number
---@field lost number
---@field received number
---@field forces lob.Force[]

local gauge = { energies = { "kinetic", "potential", "elastic", "lost", "received" } }

--- Where it was and how it moved, exactly; nothing if it was not there.
---@param view View
---@param subject Subject
---@param time number
---@return lob.Vec?, lob.Vec?
function gauge.state(view, subject, time)
  local arc = subject.arc
  if arc then return arc.path:at(math.max(0, math.min(time - arc.start, arc.path.duration))) end
  local body, stage = assert(subject.body), view.stage
  if not stage.past:figure(body, time) then return nil end
  local pos, vel = view:state(body, time)
  if pos and (time >= stage:now() or stage.flights:of(body).looks.trail > 0) then return pos, vel end
  local kept = core.reading(stage.world, body, time) -- in a large world, a body with no trail has no other past
  if kept then return kept.pos, kept.vel end
end

--- In the wind's frame, all the energy that gravity and the script's forces do not account for goes to drag.
---@param arc Arc
---@param t number
---@param gravity lob.Vec
---@param mass number
---@return number
local function air_loss(arc, t, gravity, mass)
  local path, options = arc.path, arc.options or {}
  local wind, steps = vec(options.wind or vec()), type(options.force) == "function" and 40 or 1
  local steady = (gravity + (options.accel or vec())) * mass
  local last, launch = path:at(0)
  local work, vel = 0, select(2, path:at(t))
  for i = 1, steps do
    local middle = t * (i - 0.5) / steps
    local push = steps > 1 and options.force(middle, path:at(middle)) or options.force or vec()
    local pos = path:at(math.min(t, t * i / steps))
    work, last = work + (steady + push):dot(pos - last - wind * (t / steps)), pos
  end
  return work - mass * ((vel - wind):length() ^ 2 - (launch - wind):length() ^ 2) / 2
end

--- What gravity and the script's own forces leave of a path's acceleration is the air's doing.
---@param arc Arc
---@param time number
---@return Reading
local function read_path(arc, time)
  local path, options = arc.path, arc.options or {}
  local mass = options.mass or (core.presets[options.preset] or {}).mass or 1
  local gravity = core.check("fly", "gravity", options.gravity or 9.81, "gravity")
  local t = math.max(0, math.min(time - arc.start, path.duration))
  local pos, vel = path:at(t)
  local from, to = math.max(0, t - MOMENT), math.min(t + MOMENT, path.duration)
  local push = type(options.force) == "function" and options.force(t, pos, vel) or options.force or vec()
  local applied = vec(push) + vec(options.accel or vec()) * mass
  local accel = to > from and (select(2, path:at(to)) - select(2, path:at(from))) / (to - from) or gravity
  local radius = options.radius or (core.presets[options.preset] or {}).radius or 0.1
  local buoyancy = gravity * (options.buoyancy and -(options.air or 1.225) * 4 / 3 * math.pi * radius ^ 3 or 0)
  local weight = gravity * mass
  gravity = gravity + buoyancy / mass
  local air, airflow = (accel - gravity) * mass - applied, (vel - (options.wind or vec())):unit()
  local drag, forces = airflow * air:dot(airflow), {}
  for i, force in ipairs { weight, drag, air - drag, applied, buoyancy } do
    local name = ({ "weight", "drag", "lift", "applied", "buoyancy" })[i]
    if force:length() > 1e-5 * mass * accel:length() then forces[#forces + 1] = { name = name, force = force } end
  end
  local first, launch = path:at(0)
  local kinetic, potential = mass * vel:dot(vel) / 2, -mass * gravity:dot(pos)
  local gain = kinetic + potential - mass * (launch:dot(launch) / 2 - gravity:dot(first))
  local lost, slowed = -gain, math.exp(-(options.spin_damping or 0) * t)
  if options.wind or options.force or options.accel then lost = air_loss(arc, t, gravity, mass) end
  return {
    mass = mass,
    pos = pos,
    vel = vel,
    spin = vec(type(options.spin) == "number" and { 0, 0, options.spin } or options.spin or vec()).z * slowed
      + (options.backspin or 0) * slowed * (launch.x < 0 and -1 or 1),
    kinetic = kinetic,
    potential = potential,
    elastic = 0,
    lost = lost,
    received = gain + lost,
    forces = forces,
  }
end

--- Nil if it was not there, or was not being measured.
---@param view View
---@param subject Subject
---@param time number
---@return Reading?
function gauge.read(view, subject, time)
  if subject.arc then return read_path(subject.arc, time) end
  local body, world = subject.body, view.stage.world
  local pos, vel = gauge.state(view, subject, time)
  local reading = pos and core.reading(world, body, time)
  if not (reading and body and world and pos and vel) then return nil end
  reading.pos, reading.vel = pos, vel
  if time == world.time then reading.forces = body:forces() end
  return reading
end

---@param reading Reading
---@return lob.Vec
function gauge.acceleration(reading)
  local net, largest = vec(), 0
  for _, each in ipairs(reading.forces) do
    net, largest = net + each.force, math.max(largest, each.force:length())
  end
  return net:length() > 1e-4 * largest and net / reading.mass or vec()
end

--- With what was lost.
---@param reading Reading
---@return number
function gauge.energy(reading) return reading.kinetic + reading.potential + reading.elastic + reading.lost end

--- A removed body has taken its energy away with it, but what it lost stays lost.
---@param view View
---@param body lob.Body
---@param time number
---@return Reading?
local function read_departed(view, body, time)
  local departure = view.stage.past.departed[body]
  local last = departure and departure.time <= time and core.reading(view.stage.world, body, departure.time)
  if not last then return nil end
  last.received = last.received - last.kinetic - last.potential - last.elastic
  last.mass, last.kinetic, last.potential, last.elastic = 0, 0, 0, 0
  return last
end

--- Of the chosen bodies as one, or of the whole system. A script's paths are other tries, so only the first counts.
---@param view View
---@param time number
---@return Reading?
function gauge.total(view, time)
  local world = view.stage.world
  if not world then return view.subjects[1] and gauge.read(view, view.subjects[1], time) end
  if not view.measured then return core.reading(world, nil, time) end
  local sum, found = { mass = 0, pos = vec(), vel = vec(), spin = 0, forces = {} }, false
  for _, subject in ipairs(view.subjects) do
    local gone = subject.body.removed and not view.stage.past:figure(subject.body, time)
    local own = gone and read_departed(view, subject.body, time) or core.reading(world, subject.body, time)
    if own then
      for _, name in ipairs(gauge.energies) do
        sum[name] = (sum[name] or 0) + own[name]
      end
      found, sum.mass, sum.pos, sum.vel =
        true, sum.mass + own.mass, sum.pos + own.pos * own.mass, sum.vel + own.vel * own.mass
    end
  end
  if sum.mass > 0 then
    sum.pos, sum.vel = sum.pos / sum.mass, sum.vel / sum.mass
  end
  return found and sum or nil
end

--- What the totals are of, in words.
---@param view View
---@return string
function gauge.title(view)
  local subjects = view.subjects
  if not view.stage.world then return subjects[1] and subjects[1].name or "" end
  if not view.measured then return "everything" end
  if #subjects > 2 then return #subjects .. " bodies" end
  return subjects[1].name .. (subjects[2] and " and " .. subjects[2].name or "")
end

return gauge
