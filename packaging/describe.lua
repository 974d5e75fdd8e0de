-- Writes the man page or a shell's completion from the commands' own flags: --set form=man|bash|zsh|fish
local commands = require "lob.cli.commands"
local lob = require "lob"

local forms = {}

---@param text string
---@return string
local function roff(text) return (text:gsub("%-", "\\-"):gsub("²", "\\[S2]"):gsub("³", "\\[S3]")) end

function forms.man()
  print(('.TH LOB 1 "" "lob %s"'):format(require("lob.system").version))
  print [[
.SH NAME
lob \- a physics sandbox that you script in Lua
.SH SYNOPSIS
.B lob
.RI [ COMMAND "] [" FILE "] [" FLAGS ]
.SH DESCRIPTION
lob flies, collides and aims bodies, with exact flight and impact times.
With no arguments it opens a gallery of examples.
With only a FILE it plays that, or runs it where there is no display.
A FILE that does not exist may name a built-in example, as
.B basketball
does.
In the window,
.B ?
lists the keys.
.SH COMMANDS]]
  for _, command in ipairs(commands) do
    print((".SS lob %s %s\n%s"):format(command.name, command.operand or "", command.summary))
    for _, flag in ipairs(command.flags) do
      local names = (flag.short and flag.short .. ", " or "") .. "--" .. flag[1]
      print(roff((".TP\n\\fB%s\\fR \\fI%s\\fR\n\\&%s"):format(names, flag[2] or "", flag.help)))
    end
  end
  print [[
.SH EXIT STATUS
0; 1 for a script error, bad data or no solution; 2 for bad usage.
.SH FILES
Under the prefix that lob was installed to,
.I share/doc/lob
has the manual,
.I share/lob/examples
the examples, and
.I share/lob/types
the definitions for lua-language-server.]]
end

function forms.bash()
  local names = {}
  print "_lob() {\n  local words\n  case ${COMP_WORDS[1]} in"
  for i, command in ipairs(commands) do
    local flags = { "--help" }
    for _, flag in ipairs(command.flags) do
      flags[#flags + 1] = "--" .. flag[1]
    end
    names[i] = command.name
    print(("  %s) words='%s' ;;"):format(command.name, table.concat(flags, " ")))
  end
  print(([[
  esac
  [[ $2 == -* ]%s || words=
  ((COMP_CWORD > 1)) || words='%s --help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _lob lob]]):format("]", table.concat(names, " ")))
end

---@param text string
---@return string
local function quoted(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

function forms.zsh()
  print "#compdef lob\nif ((CURRENT == 2)); then\n  local commands=("
  for _, command in ipairs(commands) do
    print("    " .. quoted(command.name .. ":" .. command.summary))
  end
  print "  )\n  _describe command commands\n  _files\n  return\nfi\ncase $words[2] in"
  for _, command in ipairs(commands) do
    print(command.name .. ") _arguments '*:file:_files' \\")
    for _, flag in ipairs(command.flags) do
      print(("  %s \\"):format(quoted(("*--%s[%s]%s"):format(flag[1], flag.help, flag[2] and ": :_files" or ""))))
    end
    print "  ;;"
  end
  print "esac"
end

function forms.fish()
  for _, command in ipairs(commands) do
    print(("complete -c lob -n __fish_use_subcommand -a %s -d %s"):format(command.name, quoted(command.summary)))
    for _, flag in ipairs(command.flags) do
      local line = "complete -c lob -n '__fish_seen_subcommand_from %s' -l %s%s -d %s"
      print(line:format(command.name, flag[1], flag[2] and " -r" or "", quoted(flag.help)))
    end
  end
end

forms[lob.param("form", "man", { choices = { "man", "bash", "zsh", "fish" } })]()
