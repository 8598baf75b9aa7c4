from snapindex.model.facts import DECORATED, EXPORTED, IMPLICIT
from tests.languages.marks import Project, check

CRATE = {"Cargo.toml": '[package]\nname = "zoo"\n[dependencies]\nglob = "1"\nanyhow = "1"\n'}
PETS = """
#[derive(Clone)]
struct Cat;
impl Cat { fn feed(&self) {} }
struct Dog { friend: Cat }
impl Dog { fn feed(&self) {} fn pal(&self) -> Option<&Cat> { None } fn friend(&self) -> u8 { 0 } }
"""


def test_paths_follow_every_form_of_use():
    project = check(
        {
            **CRATE,
            "src/lib.rs": """
mod parse;
pub mod deep { pub mod er; }
#[path = "other/place.rs"] mod moved;
mod hidden;
pub use parse::parse;
pub use self::deep::er::*;
pub fn top() {}
""",
            "src/parse.rs": "pub fn parse() {}\npub fn glob() {}\npub enum Token { Word(u8) }\n",
            "src/hidden.rs": "fn dig() {}\n",
            "src/deep/er.rs": "pub fn dig() { super::super::top() } // -> src/lib.rs#top\n",
            "src/other/place.rs": """
use crate::{parse::{self as reader, Token::*}, hidden::*, deep::er::*};
use glob::glob;
fn private() {}
fn f() {
    crate::parse(); // -> src/parse.rs#parse
    crate::parse::parse(); // -> src/parse.rs#parse
    reader::glob(); // -> src/parse.rs#glob
    glob(); glob::glob(); // -> nothing
    dig(); // -> src/deep/er.rs#dig
    Word(1); // -> src/parse.rs#Token
    later(); // -> src/other/place.rs#f.later
    fn later() { use crate::top as dig; dig() } // -> src/lib.rs#top
}
mod tests {
    use super::*;
    fn t() { private() } // -> src/other/place.rs#private
}
""",
            "tests/common/mod.rs": "pub fn setup() {}\n",
            "tests/all.rs": """mod common;
fn t() { common::setup(); zoo::dig() } // -> tests/common/mod.rs#setup, src/deep/er.rs#dig
""",
        }
    )

    assert {
        "file:src/lib.rs imports file:src/other/place.rs",
        "file:src/other/place.rs imports file:src/parse.rs",
        "file:src/other/place.rs imports module:glob",
    } <= project.edges
    assert "file:src/other/place.rs imports file:src/other/place.rs" not in project.edges


def test_a_workspace_dependency_may_be_inherited_and_renamed():
    check(
        {
            "Cargo.toml": '[workspace]\n[workspace.dependencies]\nkit = { package = "tool-kit", path = "kit" }\n',
            "kit/Cargo.toml": '[package]\nname = "tool-kit"\n[lib]\npath = "kit.rs"\n',
            "kit/kit.rs": "pub mod saw;\n",
            "kit/saw.rs": """pub fn cut() {}
#[macro_export]
macro_rules! twice { () => { $crate::saw::cut() } } // -> kit/saw.rs#cut
""",
            "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nkit.workspace = true\n',
            "app/src/main.rs": """use kit::twice;
fn main() {
    kit::saw::cut(); // -> kit/saw.rs#cut
    twice!(); // -> kit/saw.rs#twice
}
""",
        }
    )


def test_receivers_are_typed_through_the_standard_library():
    check(
        {
            **CRATE,
            "src/lib.rs": PETS
            + """
use std::{collections::HashMap, sync::{Arc, Mutex}};
fn load() -> anyhow::Result<Dog> { todo!() }
async fn fetch() -> std::io::Result<Cat> { todo!() }
async fn f(dogs: &[Dog], shared: Arc<Mutex<Dog>>, named: HashMap<String, Box<Cat>>, cat: Cat) {
    load()?.friend.feed(); // -> src/lib.rs#load, src/lib.rs#Cat.feed
    fetch().await?.feed(); // -> src/lib.rs#fetch, src/lib.rs#Cat.feed
    Arc::clone(&shared).lock().unwrap().feed(); // -> src/lib.rs#Dog.feed
    shared.clone().lock().unwrap().feed(); // -> src/lib.rs#Dog.feed
    for (_, pet) in &named { pet.feed() } // -> src/lib.rs#Cat.feed
    let pals: Vec<_> = dogs.iter().filter_map(|dog| dog.pal()).collect(); // -> src/lib.rs#Dog.pal
    pals[0].feed(); // -> src/lib.rs#Cat.feed
    dogs.iter().enumerate().for_each(|(_, dog)| dog.feed()); // -> src/lib.rs#Dog.feed
    dogs.iter().fold(0, |_, dog| dog.friend()); // -> src/lib.rs#Dog.friend
    Some(cat.clone()).map(|pet| pet.feed()); // -> src/lib.rs#Cat.feed
    unknown().feed(); // -> unresolved
}
""",
        }
    )


def test_patterns_bind_typed_names():
    check(
        {
            "lib.rs": PETS
            + """
enum Pet { Tame(Cat, Dog), Wild { leader: Dog } }
struct Cage<T>(T);
impl<T> Cage<T> { fn new(pet: T) -> Self { Cage(pet) } fn with<F>(&self, f: F) where F: Fn(&T) {} }
fn feed() {}
fn f(pet: Pet, dog: Dog, feed: fn()) {
    match &pet {
        Pet::Tame(_, second) => second.feed(), // -> lib.rs#Dog.feed
        Pet::Wild { leader: Dog { friend } } => friend.feed(), // -> lib.rs#Cat.feed
    }
    let Some(pal) = dog.pal() else { return };
    pal.feed(); // -> lib.rs#Cat.feed
    if let Some(dog) = dog.pal() { dog.feed() } // -> lib.rs#Dog.pal, lib.rs#Cat.feed
    dog.feed(); // -> lib.rs#Dog.feed
    let cage = Cage::new(dog);
    cage.0.feed(); // -> lib.rs#Dog.feed
    cage.with(|it| it.feed()); // -> lib.rs#Cage.with, lib.rs#Dog.feed
    feed(); // -> nothing
}
"""
        }
    )


def test_traits_give_defaults_bounds_and_methods_to_outside_types():
    project = check(
        {
            "lib.rs": PETS
            + """
trait Named { fn name(&self); }
trait Greet: Named {
    type Reply: Named;
    fn reply(&self) -> Self::Reply;
    fn greet(&self) { self.name() } // -> lib.rs#Named.name
}
impl Named for Cat { fn name(&self) {} }
impl Greet for Cat { type Reply = Cat; fn reply(&self) -> Self::Reply { Cat } }
trait Shout { fn shout(&self) {} }
impl<T: Named> Shout for T {}
trait Trim { fn tidy(&self); }
impl Trim for str { fn tidy(&self) {} }
struct Collar(Cat);
impl std::ops::Deref for Collar { type Target = Cat; fn deref(&self) -> &Self::Target { &self.0 } }
struct Pack;
impl Iterator for Pack { fn next(&mut self) -> Option<Self::Item> { None } type Item = Dog; }
fn f<G>(cat: Cat, any: G, boxed: Box<dyn Named + Send>, collar: Collar, text: &str, pack: Pack) where G: Greet {
    cat.greet(); // -> lib.rs#Greet.greet
    cat.reply().name(); // -> lib.rs#Cat.reply, lib.rs#Cat.name
    any.reply().name(); // -> lib.rs#Greet.reply, lib.rs#Named.name
    boxed.name(); // -> lib.rs#Named.name
    <Cat as Named>::name(&cat); // -> lib.rs#Cat.name
    cat.shout(); // -> lib.rs#Shout.shout
    text.tidy(); // -> lib.rs#str.tidy
    collar.feed(); // -> lib.rs#Cat.feed
    pack.skip(1).for_each(|dog| dog.feed()); // -> lib.rs#Dog.feed
}
"""
        }
    )

    assert {
        "type:lib.rs#Greet extends type:lib.rs#Named",
        "type:lib.rs#Cat implements type:lib.rs#Greet",
        "function:lib.rs#Cat.name overrides function:lib.rs#Named.name",
        "function:lib.rs#str.tidy overrides function:lib.rs#Trim.tidy",
    } <= project.edges


def test_code_inside_macros_is_read():
    check(
        {
            "lib.rs": PETS
            + """
cfg_feature! { fn inner() {} }
macro_rules! adopt { () => {{ let cat = Cat; Dog { friend: cat } }} }
fn f(dog: Dog) {
    adopt!().feed(); // -> lib.rs#adopt, lib.rs#Dog.feed
    assert_eq!(
        dog.friend(), // -> lib.rs#Dog.friend
        vec![inner(); 2], // -> lib.rs#inner
    );
    println!("{a}", a = dog.friend()); // -> lib.rs#Dog.friend
    json!({"a": [dog.friend()], "b": null}); // -> lib.rs#Dog.friend
    info!(id = %dog.friend(), "fed"); // -> lib.rs#Dog.friend
    matches!(dog.pal(), Some(Dog(_)) if inner()); // -> lib.rs#Dog.pal, lib.rs#inner
    quote!(inner()); // -> nothing
    html!(<a> @ inner() </a>); // -> unresolved
}
"""
        }
    )


def test_symbols_have_signatures_docs_and_flags():
    symbols = Project(
        {
            "lib.rs": """
/// Adds up.
#[inline]
pub fn sum(a: u8) -> u8 { a }
#[test]
fn works() {}
pub(crate) struct Id;
impl Drop for Id { fn drop(&mut self) {} }
"""
        }
    ).symbols

    total = symbols["function:lib.rs#sum"]
    assert (total.signature, total.doc, total.start_line, total.line) == ("pub fn sum(a: u8) -> u8", "Adds up.", 3, 4)
    assert [each.flags for each in symbols.values()] == [EXPORTED, DECORATED, 0, IMPLICIT]


def test_a_first_push_and_a_turbofish_give_types():
    check(
        {
            "src/lib.rs": """struct Pen;
impl Pen { fn draw(&self) {} }
fn run(pen: Pen, word: &str) {
    let mut pens = Vec::new();
    pens.push(pen);
    pens[0].draw(); // -> src/lib.rs#Pen.draw
    word.parse::<Pen>().unwrap().draw(); // -> src/lib.rs#Pen.draw
}""",
        }
    )
