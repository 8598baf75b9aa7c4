from snapindex.model.facts import EXPORTED, IMPLICIT
from tests.languages.marks import Project, check


def test_constants_resolve_by_nesting_then_ancestors_then_the_top():
    check(
        {
            "a.rb": "class Job\n def self.go; end\nend\n",
            "mail/job.rb": "module Mail\n class Job\n  def self.go; end\n  class Step; end\n end\nend\n",
            "b.rb": """
module Mail
  class Sender < Job
    def run
      Job.go # -> mail/job.rb#Job.go
      ::Job.go # -> a.rb#Job.go
      Step.new # -> mail/job.rb#Job.Step
      JSON.go # -> nothing
    end
  end
end
class Mail::Compact
  def run = Job.go # -> a.rb#Job.go
end
""",
        }
    )


def test_mixins_are_asked_in_rubys_order():
    project = check(
        {
            "a.rb": """
module Loud
  def speak; end
end
module Polite
  def greet; end
  def speak; end
  module ClassMethods
    def title; end
  end
  class_methods do
    def rank; end
  end
end
module Finder
  def lookup; end
end
class Base
  def greet; end
  def self.make = new # -> a.rb#Base
end
class Host < Base
  include Polite
  prepend Loud
  extend Finder
  title # -> a.rb#ClassMethods.title
  rank # -> a.rb#Polite.rank
  def speak
    super # -> a.rb#Polite.speak
    greet # -> a.rb#Polite.greet
    lookup # -> unresolved
    self.class.lookup # -> a.rb#Finder.lookup
  end
end
host = Host.new
host.speak # -> a.rb#Loud.speak
Host.make # -> a.rb#Base.make
Host.greet # -> unresolved
"""
        }
    )
    assert {
        "type:a.rb#Host extends type:a.rb#Base",
        "type:a.rb#Host implements type:a.rb#Polite",
        "function:a.rb#Host.speak overrides function:a.rb#Polite.speak",
    } <= project.edges


def test_a_reopened_class_shares_its_methods_and_variables():
    check(
        {
            "lib/pump.rb": "class Pump\n def start; end\nend\n",
            "lib/well.rb": "class Well\n attr_reader :pump\n def initialize\n  @pump = Pump.new\n end\nend\n",
            "lib/more.rb": """
class Well
  class << self
    def dig = new
  end
  def draw
    @pump.start # -> lib/pump.rb#Pump.start
  end
  alias fetch draw
end
def Well.fill; end
""",
            "run.rb": """
well = Well.new # -> lib/well.rb#Well
well.fetch # -> lib/more.rb#Well.draw
well.pump.start # -> lib/well.rb#Well.pump, lib/pump.rb#Pump.start
Well.dig.draw # -> lib/more.rb#Well.dig, lib/more.rb#Well.draw
Well.fill # -> lib/more.rb#Well.fill
well.send(:draw) # -> lib/more.rb#Well.draw
""",
        }
    )


def test_locals_hide_methods_only_where_they_are_in_scope():
    check(
        {
            "a.rb": """
size = 1
class Box
  attr_accessor :label
  def size; end
  def a(items)
    size # -> a.rb#Box.size
    items.each { |size| size } # -> unresolved
    items.map(&:size) # -> unresolved
    self.label = 1 # -> a.rb#Box.label
    case items
    in {size:} then size # -> nothing
    end
    size() # -> a.rb#Box.size
  end
  def b(flag, size: 2)
    size # -> nothing
    box = flag
    box = Box.new if flag
    box.size # -> a.rb#Box.size?
  end
end
"""
        }
    )


def test_require_finds_files_and_their_top_level_methods():
    project = check(
        {
            "lib/kit/text.rb": "def shout; end\nmodule Words\n module_function\n def count; end\nend\n",
            "lib/kit.rb": 'require File.expand_path("../kit/text", __FILE__)\n',
            "other.rb": "def shout; end\ndef whisper; end\n",
            "bin/run": """#!/usr/bin/env ruby
require "kit"
require "json"
shout # -> lib/kit/text.rb#shout
whisper # -> unresolved
Words.count # -> lib/kit/text.rb#Words.count
""",
        }
    )
    assert {"file:bin/run imports file:lib/kit.rb", "file:bin/run imports module:json"} <= project.edges


def test_models_callbacks_and_made_classes_are_followed():
    project = check(
        {
            "user.rb": """
class User < ActiveRecord::Base
  before_save :tidy, if: :dirty?
  def tidy; end
  def dirty?; end
end
Point = Struct.new(:x) do
  def norm; end
end
""",
            "spec/user_spec.rb": """
describe User do
  it "is tidy" do
    User.find(1).tidy # -> user.rb#User.tidy
    Point.new(1).norm # -> user.rb#Point, user.rb#Point.norm
  end
end
""",
        }
    )
    assert {
        "type:user.rb#User references function:user.rb#User.dirty?",
        "function:spec/user_spec.rb#is tidy calls function:user.rb#User.tidy",
    } <= project.edges


def test_symbols_carry_signatures_docs_and_flags():
    source = """
module Farm
  LIMIT = 3
  # Holds hay.
  class Barn < Shed
    # Fills it.
    def fill(bales, wet: false)
      1
    end
    def ==(other); end
    private
    def sweep; end
  end
end
"""
    symbols = {name.partition("#")[2]: symbol for name, symbol in Project({"a.rb": source}).symbols.items()}
    assert set(symbols) == {"Farm", "LIMIT", "Barn", "Barn.fill", "Barn.==", "Barn.sweep"}
    assert (symbols["Barn"].signature, symbols["Barn"].doc) == ("class Barn < Shed", "Holds hay.")
    assert (symbols["Barn.fill"].signature, symbols["Barn.fill"].doc) == ("def fill(bales, wet: false)", "Fills it.")
    assert symbols["Barn.=="].flags & IMPLICIT
    assert not symbols["Barn.sweep"].flags & EXPORTED


def test_an_include_at_the_top_reaches_the_files_that_load_it():
    check(
        {
            "kit.rb": "module Kit\n class Saw; end\n def cut; end\nend\n",
            "helper.rb": "include Kit\n",
            "a.rb": 'require_relative "helper"\nSaw.new # -> kit.rb#Saw\ncut # -> kit.rb#Kit.cut\n',
            "b.rb": "cut # -> unresolved\n",
        }
    )
