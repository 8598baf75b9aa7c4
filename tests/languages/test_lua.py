from tests.languages.marks import check

STACK = """
local Stack = {}
Stack.__index = Stack
function Stack.new()
  local self = setmetatable({}, Stack)
  return self
end
function Stack:push(item)
  self:grow() -- -> lua/kit/stack.lua#Stack.grow
end
Stack.grow = function(self) end
return Stack
"""


def test_module_tables_and_metatables_carry_methods():
    project = check(
        {
            "lua/kit/stack.lua": STACK,
            "main.lua": """
local Stack = require "kit.stack"
local new = require("kit.stack").new
local ok, Again = pcall(require, "kit.stack")
local Bounded = setmetatable({}, { __index = Stack })
function Bounded:push()
  self:grow() -- -> lua/kit/stack.lua#Stack.grow
end
local pile = Stack.new() -- -> lua/kit/stack.lua#Stack.new
pile:push(1) -- -> lua/kit/stack.lua#Stack.push
new() -- -> lua/kit/stack.lua#Stack.new
Again["grow"]() -- -> lua/kit/stack.lua#Stack.grow
Bounded:push() -- -> main.lua#Bounded.push
require("json").push() -- -> nothing
local function fill(other)
  other:push(1) -- -> unresolved
end
""",
        }
    )
    assert "function:main.lua#Bounded.push overrides function:lua/kit/stack.lua#Stack.push" in project.edges


def test_a_local_is_seen_only_after_its_declaration_and_inside_its_block():
    check(
        {
            "a.lua": """
local ahead
local function early()
  late() -- -> nothing
  ahead() -- -> a.lua#ahead
  early() -- -> a.lua#early
  global() -- -> a.lua#global
end
local function late() end
function ahead() end
function global(late)
  late() -- -> nothing
  do
    local function early() end
    early() -- -> a.lua#global.early
  end
  for _, early in ipairs({}) do
    early() -- -> nothing
  end
  early() -- -> a.lua#early
end
"""
        }
    )


def test_globals_come_from_loaded_files_and_likely_from_loaders():
    check(
        {
            "util.lua": "Game = Game or {}\nfunction Game.start() end\nfunction clamp() end\n",
            "stray.lua": "function clamp() end\nfunction wander() end\n",
            "player.lua": "clamp() -- -> util.lua#clamp?\n",
            "main.lua": """
require "util"
require "player"
clamp() -- -> util.lua#clamp
Game.start() -- -> util.lua#Game.start
wander() -- -> unresolved
""",
        }
    )


def test_a_file_that_returns_a_function_is_called_through_require():
    check(
        {"run.lua": "return function() end\n", "main.lua": 'local run = require "run"\nrun() -- -> run.lua#default\n'}
    )


def test_an_inherited_constructor_makes_what_it_is_sent_to():
    source = """
local Pet = {}
function Pet:new() self.__index = self; return setmetatable({}, self) end
function Pet:speak() end
function Pet:friend() return Pet:new() end
local Cat = Pet:new()
function Cat:speak() end
local cat = Cat:new()
cat:speak() -- -> a.lua#Cat.speak
cat:friend():speak() -- -> a.lua#Pet.friend, a.lua#Pet.speak
"""
    check({"a.lua": source})


def test_a_loaded_file_adds_to_a_global_table():
    main = """
require "game"
require "pause"
Game.pause() -- -> pause.lua#Game.pause
Game.quit() -- -> unresolved
"""
    check(
        {
            "game.lua": "Game = {}",
            "pause.lua": "function Game.pause() end",
            "quit.lua": "function Game.quit() end",
            "main.lua": main,
        }
    )
