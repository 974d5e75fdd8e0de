-- Sounds and particles. Neither touches the physics or math.random, so a run is the same with or without them.
local core = require "lob.core"
local files = require "lob.files"
local session = require "lob.session"

local effects = {}

---@param gfx Gfx
---@param file string
---@return userdata
local function load_wav(gfx, file)
  local bytes, problem = files.read(files.find("sound", file), 256)
  local samples = gfx.decode_sound(bytes or core.fail("sound", "can't open " .. problem))
  return samples
    or core.fail("sound", ("can't read %s: it is damaged, over ten minutes long, or not a WAV file"):format(file))
end

local tone_schema =
  { { "pitch", { "number", min = 20, max = 20000 } }, { "duration", { "number", min = 0.001, max = 10 } } }

---@param source string|{ pitch: number?, duration: number? }
---@return lob.Sound
function effects.sound(source)
  local gfx, tone = package.loaded["lob.gfx"], type(source) ~= "string" and core.options("sound", source, tone_schema)
  local samples = gfx
    and (
      tone and gfx.tone(tone.pitch or 440, tone.duration or 0.2) or load_wav(gfx, source --[[@as string]])
    )
  return {
    play = core.public(function(_, volume)
      core.check("play", "volume", volume or 1, { "number", min = 0, max = 1 })
      if session.current.audible then gfx.play(samples, volume or 1) end
    end),
  }
end

local burst_schema = {
  { "pos", "vector" },
  { "count", { "integer", min = 1, max = 500 } },
  { "speed", { "number", min = 0 } },
  { "duration", { "number", min = 0.01, max = 60 } },
  { "color", "color" },
}

---@param options lob.BurstOptions
function effects.burst(options) session.notify("burst", core.options("burst", options, burst_schema)) end

return effects
