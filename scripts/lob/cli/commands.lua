-- Every command, in the order of the help.

---@type Command[]
return {
  require("lob.cli.play").command,
  require "lob.cli.run",
  require "lob.cli.render",
  require "lob.cli.pack",
  require "lob.cli.solve",
  require "lob.cli.code",
  require "lob.cli.sweep",
  require "lob.cli.fit",
  require "lob.cli.repl",
  (require "lob.cli.new"),
}
