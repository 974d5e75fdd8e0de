-- Every command, in the order of the help.

---@type Command[]
return {
  require("lob.app.play").command,
  require "lob.app.run",
  require "lob.app.render",
  require "lob.app.solve",
  require "lob.app.sweep",
  require "lob.app.fit",
  require "lob.app.repl",
  (require "lob.app.new"),
}
