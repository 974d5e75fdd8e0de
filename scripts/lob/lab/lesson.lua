-- The steps of a lesson: a title, a prediction, the Fire button and the result.
local core = require "lob.core"
local format = require "lob.ui.format"
local session = require "lob.session"

--- What the script waits on: a prediction, or with `button` the word to fire.
---@class Question
---@field text string
---@field choices? string[] With none, the answer is a number.
---@field unit? string
---@field answer? string|number The right one.
---@field tolerance? number
---@field button? string

local lesson = {}

--- Shown on the banner if there is one, and so kept out of the box of printed lines.
---@param text string
local function announce(text) (session.current.announce or _G.print)(text) end

---@param title string
function lesson.begin(title) session.notify("lesson", core.check("lesson", "the title", title, "string")) end

local choice_schema = { { "answer", "any" } }
local number_schema = { { "answer", "number" }, { "unit", "string" }, { "tolerance", { "number", min = 0 } } }

---@param choices any[]
---@param options? table
---@return Question
local function read_choices(choices, options)
  if #choices < 2 or #choices > 6 then
    core.fail("ask", ("choices must list from 2 to 6 answers, got %d"):format(#choices))
  end
  local question, right = core.options("ask", options or { answer = choices["answer"] }, choice_schema), nil
  question.choices = {}
  for i = 1, #choices do
    question.choices[i] = core.check("ask", ("choices[%d]"):format(i), choices[i], "string")
    if question.answer == i or question.answer == choices[i] then right = choices[i] end
  end
  if question.answer ~= nil and not right then
    local message = "answer must be one of the choices, or its number from 1 to %d, got %s"
    core.fail("ask", message:format(#choices, core.describe(question.answer)))
  end
  question.answer = right
  return question
end

local prefixes = { [""] = 1, m = 1e-3, c = 1e-2, k = 1e3, M = 1e6 }
local plain_digits = { ["−"] = "-", ["⁻"] = "-", ["×"] = "x", ["·"] = "*", ["⁰"] = "0" }
for digit, raised in ipairs { "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" } do
  plain_digits[raised] = tostring(digit)
end

---@param text string
---@return string
local function plainly(text) return (text:gsub(utf8.charpattern, plain_digits):gsub("[%s^]", "")) end

--- How many of one unit make the other, if they differ by no more than a prefix.
---@param typed string
---@param asked string
---@return number?
local function conversion(typed, asked)
  if typed == "" or typed == asked or (asked == "°" and typed:find "^deg") then return 1 end
  for prefix, size in pairs(prefixes) do
    local base = asked:sub(1, #prefix) == prefix and asked:sub(#prefix + 1) or ""
    local other = base:find "^[mgsJNW]%f[^%w]" and typed:sub(-#base) == base and prefixes[typed:sub(1, -#base - 1)]
    if other then return other / size end
  end
end

--- The number that was typed, as 4,2e7 or 4.2×10⁷, in the question's unit. Nil if anything else follows it.
---@param text any
---@param unit? string
---@return number?
function lesson.number_in(text, unit)
  local digits, rest = tostring(text):gsub("−", "-"):match "^%s*([-+]?[%d.,]+)(.*)$"
  if not digits then return nil end
  rest = rest:find "10%d" and "?" or plainly(rest) -- 2x100 is not a power of ten
  local power, after = rest:gsub("^[xX*]10([-+]?%d)", "e%1"):match "^([eE][-+]?%d+)(.*)$"
  local number = tonumber(digits:gsub(",", ".") .. (power or ""))
  local factor = number and conversion(after or rest, plainly(unit or ""))
  return factor and math.abs(number * factor) < 1e100 and number * factor or nil
end

--- An answer as it is shown.
---@param question Question
---@param value string|number
---@return string
function lesson.spell(question, value)
  return type(value) == "number" and format.exact(tonumber(("%.6g"):format(value)), question.unit) or value --[[@as string]]
end

--- Nil if the question has no right answer.
---@param question Question
---@param given string|number
---@return boolean?
function lesson.mark(question, given)
  local right = question.answer
  if type(right) ~= "number" then return right and given == right end
  return math.abs(given - right)
    <= (question.tolerance or (0.02 * math.abs(right))) + 1e-12 * math.max(math.abs(right), 1)
end

--- In a window this waits for an answer, and returns it and its mark. Without one it prints the question.
---@param text string
---@param choices string[]|lob.NumberQuestion
---@param options? lob.ChoiceQuestion
---@return string|number|nil, boolean?
function lesson.ask(text, choices, options)
  core.check("ask", "the question", text, "string")
  local numeric = core.check("ask", "choices", choices, "table")[1] == nil and next(choices) ~= nil
  if numeric and options ~= nil then core.fail("ask", "a number's options all go in one table") end
  local question = numeric and core.options("ask", choices, number_schema) or read_choices(choices, options)
  question.text = text
  if not session.current.ask then return _G.print(text) end
  local given = session.current.ask(question)
  if question.answer == nil then return given end
  return given, given and lesson.mark(question, given)
end

--- In a window this waits for the button. Returns which try this is, from 1.
---@param label? string
---@return integer
function lesson.fire(label)
  label = core.check("fire", "the label", label == nil and "Fire" or label, "string")
  return session.current.fire and session.current.fire(label) or 1
end

---@param headline string
---@param explanation? string
function lesson.result(headline, explanation)
  core.check("result", "the headline", headline, "string")
  if explanation ~= nil then core.check("result", "the explanation", explanation, "string") end
  if session.current.play_out then session.current.play_out() end
  session.notify("result", { headline = headline, explanation = explanation })
  announce(headline)
  if explanation then announce(explanation) end
end

return lesson
