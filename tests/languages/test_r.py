from snapindex.model.facts import EXPORTED
from tests.languages.marks import check


def test_every_form_of_assignment_defines_a_function():
    check(
        {
            "a.R": """
a <- function() 1
b = \\(x) x
(function() 1) -> d
assign("e", function() 1)
`%+%` <- function(x, y) x
`size<-` <- function(x, value) x
setup <- function() f <<- function() 1
run <- function(b) {
  a(); d(); e() # -> a.R#a, a.R#d, a.R#e
  f() # -> a.R#setup.f
  b() # -> nothing
  1 %+% 2 # -> a.R#%+%
  size(b) <- 2 # -> a.R#size<-
  b %>% a # -> a.R#a
  do.call("d", list()) # -> a.R#d
  e <- 3
  e() # -> a.R#e
  first <- function() a() # -> a.R#run.a
  a <- function() 2
}
"""
        }
    )


def test_a_package_shares_its_names_with_itself_its_tests_and_its_users():
    project = check(
        {
            "kit/DESCRIPTION": "Package: kit\nVersion: 1.0\n",
            "kit/R/area.R": "#' Measure a shape.\n#' @export\narea <- function(x) UseMethod('area')\n",
            "kit/R/circle.R": "area.circle <- function(x) area(x) # -> kit/R/area.R#area\n",
            "kit/tests/testthat/test-area.R": 'test_that("it measures", {\n area(1) # -> kit/R/area.R#area\n})\n',
            "attached.R": "library(kit)\narea(1) # -> kit/R/area.R#area\n",
            "alone.R": "area(1) # -> unresolved\nkit::area(1) # -> kit/R/area.R#area\nsf::area(1) # -> nothing\n",
        }
    )
    assert "function:kit/R/circle.R#area.circle overrides function:kit/R/area.R#area" in project.edges
    area = project.symbols["function:kit/R/area.R#area"]
    assert (area.doc, area.signature, area.flags) == ("Measure a shape.", "area <- function(x)", EXPORTED)


def test_r6_methods_resolve_through_sourced_files():
    project = check(
        {
            "lib/pet.R": 'Pet <- R6::R6Class("Pet", public = list(feed = function() invisible(self)))\n',
            "lib/all.R": 'source("lib/pet.R")\n',
            "run.R": """
source(file.path("lib", "all.R"))
Dog <- R6Class("Dog", inherit = Pet, public = list(
  walk = function() self$feed() # -> lib/pet.R#Pet.feed
))
rex <- Dog$new() # -> run.R#Dog
rex$feed()$walk() # -> lib/pet.R#Pet.feed, run.R#Dog.walk
""",
        }
    )
    assert "type:run.R#Dog extends type:lib/pet.R#Pet" in project.edges


def test_a_call_passes_over_data_of_the_same_name():
    check({"a.R": "total <- function(x) x\n", "b.R": 'source("a.R")\ntotal <- c(1, 2)\ntotal(1) # -> a.R#total\n'})


def test_lists_environments_and_reference_classes_hold_functions():
    tools = """
text <- list(trim = function(x) x)
cache <- new.env()
cache$clear <- function() NULL
counter <- function() { step <- function() 1; list(up = step) }
Account <- setRefClass("Bank", methods = list(pay = function() log(), log = function() 1))
Account$methods(close = function() pay()) # -> lib/tools.R#Account.pay
"""
    main = """
folder <- "lib"
source(local = TRUE, file = file.path(folder, "tools.R"))
text$trim("a") # -> lib/tools.R#text.trim
cache$clear() # -> lib/tools.R#cache.clear
do.call(counter, list()) # -> lib/tools.R#counter
counter()$up() # -> lib/tools.R#counter, lib/tools.R#counter.step
new("Bank")$close() # -> lib/tools.R#Account, lib/tools.R#Account.close
log(1) # -> nothing
"""
    check({"lib/tools.R": tools, "main.R": main})


def test_what_local_defines_stays_inside_it():
    main = 'source("a.R")\nlocal({ tidy <- function() 2 })\ntidy() # -> a.R#tidy\n'

    check({"a.R": "tidy <- function() 1\n", "main.R": main})
