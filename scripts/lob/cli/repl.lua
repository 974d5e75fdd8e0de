-- `lob repl`: a prompt, with `lob` ready to hand.
local Script = require "lob.cli.script"
local prompt = require "lob.cli.prompt"
local system = require "lob.system"

---@type Command
return {
  name = "repl",
  summary = "Opens a prompt, with line editing, history and completion.",
  flags = Script.flags,
  run = function(given)
    Script.new("repl", given):begin()
    rawset(_G, "lob", require "lob")
    local terminal, home, status, text = system.is_terminal(0), os.getenv "HOME", 0, nil
    if terminal then
      print(("lob %s. Tab completes, and Ctrl+D leaves. Try: lob.solve{to = {20, 0}}"):format(system.version))
    end
    while true do
      local line
      if terminal then
        line = system.prompt(text and "...> " or "lob> ", prompt.complete, home and home .. "/.lob_history")
      else
        line = io.stdin:read()
      end
      if not (line or text) then return terminal and 0 or status end
      text = (text and text .. "\n" or "") .. (line or "")
      local chunk, problem = prompt.compile(text, _G)
      if chunk or not line or not (problem or ""):find "<eof>$" then
        local ok, said = false, problem
        if chunk then
          ok, said = prompt.evaluate(chunk)
        end
        if said then io[ok and "stdout" or "stderr"]:write(said, "\n") end
        status, text = ok and status or 1, nil
      end
    end
  end,
}
