"""Receivers that Ruby's idioms give a class: factories, class tests, macros and spec helpers."""

from tests.languages.marks import check

PETS = """
class Pet
  def self.adopt; new; end
  def groom; self; end
  def speak; end
end
class Cat < Pet
  def speak; end
end
"""


def with_pets(source, path="main.rb"):
    return check({"lib/pets.rb": PETS, path: source})


def test_an_inherited_factory_makes_the_class_that_it_is_sent_to():
    with_pets("""
cat = Cat.adopt.groom
cat.speak # -> lib/pets.rb#Cat.speak
[Pet.adopt].each(&:speak) # -> lib/pets.rb#Pet.adopt, lib/pets.rb#Pet.speak
""")


def test_a_class_test_types_a_local_where_it_holds():
    with_pets("""
def visit(pet)
  if pet.is_a?(Cat)
    pet.speak # -> lib/pets.rb#Cat.speak
  else
    pet.speak # -> unresolved
  end
  case pet
  when Cat then pet.speak # -> lib/pets.rb#Cat.speak
  when 1 then pet.speak # -> unresolved
  end
  pet.speak unless pet.is_a?(Cat) # -> unresolved
  return unless pet.kind_of?(Pet)
  pet.speak # -> lib/pets.rb#Pet.speak
end
""")


def test_a_delegated_call_ends_on_the_method_that_it_passes_to():
    with_pets("""
class Home
  def_delegator :@cat, :speak, :greet
  delegate :groom, to: :cat
  delegate :speak, to: :cat, prefix: true
  def cat; @cat ||= Cat.new; end
  def run
    greet # -> lib/pets.rb#Cat.speak
    groom # -> lib/pets.rb#Pet.groom
    speak # -> unresolved
  end
end
""")


def test_associations_and_queries_give_records():
    source = """
class Owner < ApplicationRecord
  def pay; end
end
class Visit < ApplicationRecord
  belongs_to :owner
  belongs_to :payer, class_name: "::Owner"
  has_many :owners
  scope :late, -> { all }
  def bill
    owner.pay # -> a.rb#Owner.pay
    payer.pay # -> a.rb#Owner.pay
    owners.each { |each| each.pay } # -> a.rb#Owner.pay
    Visit.late.where(paid: false).first.bill # -> a.rb#Visit.bill
  end
end
class Note < ApplicationRecord
  belongs_to :owner, polymorphic: true
  def bill; owner.pay; end # -> unresolved
end
"""
    check({"a.rb": source})


def test_a_spec_group_sees_its_own_helpers_and_those_around_it():
    source = """
RSpec.describe Cat do
  let(:pet) { Pet.new }
  before { @cat = described_class.adopt }
  context "as a cat" do
    let(:pet) { subject }
    def feed; end
    it("speaks") { pet.speak } # -> lib/pets.rb#Cat.speak
    it { @cat.speak(feed) } # -> lib/pets.rb#Cat.speak, spec/cat_spec.rb#feed
  end
  it("speaks too") { pet.speak } # -> lib/pets.rb#Pet.speak
  it("is hungry") { feed } # -> unresolved
end
"""
    with_pets(source, "spec/cat_spec.rb")


def test_a_test_framework_s_word_is_decided_unless_the_repo_defines_it():
    source = """
class PetTest < Minitest::Test
  def test_pet
    assert_equal 1, 1 # -> nothing
    assert_fed 1 # -> unresolved
  end
end
module Checks
  def assert_fed(pet); end
end
"""
    project = with_pets(source, "test/pet_test.rb")

    assert list(project.links["test/pet_test.rb"].unresolved) == ["assert_fed"]
