from snapindex.model.facts import EXPORTED, IMPLICIT
from tests.languages.marks import Project, check

MODULE = {"go.mod": "module example.com/zoo\n"}


def test_receivers_are_typed_through_collections_generics_and_switches():
    check(
        {
            **MODULE,
            "pen.go": """package zoo
import ("iter"; "slices"; "sync/atomic")
type Cat struct{}
func (c *Cat) Feed() {}
type Dog struct{}
func (d Dog) Feed() {}
type Cats []*Cat
type Pen[T any] struct{ items []T }
func (p *Pen[E]) First() E { return p.items[0] }
func (p *Pen[E]) All() iter.Seq[E] { return nil }
type DogPen struct{ Pen[Dog] }
type Feeder interface{ Feed() }
func Last[T any](all []T) (T, bool) { return all[0], true }
func Each[T Feeder](one T) {
	one.Feed() // -> pen.go#Feeder.Feed
}
func run(cats Cats, dogs map[string]Dog, queue chan *Cat, pen *Pen[Cat], kennel DogPen, anything any, more ...Dog) {
	for _, c := range slices.Clone(cats) { c.Feed() } // -> pen.go#Cat.Feed
	if d, ok := dogs["a"]; ok { d.Feed() } // -> pen.go#Dog.Feed
	for c := range queue { c.Feed() } // -> pen.go#Cat.Feed
	(<-queue).Feed() // -> pen.go#Cat.Feed
	more[0].Feed() // -> pen.go#Dog.Feed
	pen.First().Feed() // -> pen.go#Pen.First, pen.go#Cat.Feed
	kennel.First().Feed() // -> pen.go#Pen.First, pen.go#Dog.Feed
	for c := range pen.All() { c.Feed() } // -> pen.go#Pen.All, pen.go#Cat.Feed
	last, _ := Last(more)
	last.Feed() // -> pen.go#Dog.Feed
	var shared atomic.Pointer[Cat]
	shared.Load().Feed() // -> pen.go#Cat.Feed
	new(Dog).Feed() // -> pen.go#Dog.Feed
	switch pet := anything.(type) {
	case *Cat:
		pet.Feed() // -> pen.go#Cat.Feed
	case Feeder:
		pet.Feed() // -> pen.go#Feeder.Feed
	}
	_ = []Dog{{}} // -> pen.go#Dog
	_ = Cats{{}} // -> pen.go#Cats, pen.go#Cat
}
""",
        }
    )


def test_a_function_value_is_followed_only_while_it_is_known():
    project = check(
        {
            "a.go": """package a
import "github.com/samber/lo"
type Job struct{ done func() }
func (Job) Run() {}
func done() {}
func other() {}
var hook = func() { done() }
func f(job Job, flip bool) {
	run := job.Run
	run() // -> a.go#Job.Run
	Job.Run(job) // -> a.go#Job.Run
	job.done() // -> unresolved
	hook() // -> a.go#hook
	lo.Must(job, nil).Run() // -> unresolved
	next := done
	if flip { next = other }
	next() // -> a.go#done?, a.go#other?
}
func g() { _ = Job{done: nil} }
"""
        }
    )

    assert "function:a.go#f references function:a.go#Job.Run" in project.edges
    assert "function:a.go#g references function:a.go#done" not in project.edges


def test_imports_follow_replacements_workspaces_and_package_clauses():
    project = check(
        {
            "go.work": "use (\n./app\n./lib\n)\n",
            "app/go.mod": "module app\nrequire fork.org/x v1.0.0\nreplace fork.org/x => ../third\n",
            "lib/go.mod": "module lib\n",
            "third/go.mod": "module upstream.org/x\n",
            "third/x.go": "package x\nfunc Do() {}\n",
            "lib/go-text/v2/text.go": "package words\nfunc Do() {}\n",
            "lib/dots/dots.go": "package dots\nfunc Dot() {}\n",
            "lib/dots/dots_test.go": """package dots_test
import "lib/dots"
func Dot() { dots.Dot() } // -> lib/dots/dots.go#Dot
""",
            "app/main.go": """package main
import ("fork.org/x"; "lib/go-text/v2"; . "lib/dots"; "app/generated")
func main() {
	x.Do() // -> third/x.go#Do
	words.Do() // -> lib/go-text/v2/text.go#Do
	Dot() // -> lib/dots/dots.go#Dot
	generated.Do() // -> unresolved
}
""",
        }
    )

    assert "file:app/main.go imports file:lib/dots/dots.go" in project.edges
    assert "file:app/main.go imports file:lib/dots/dots_test.go" not in project.edges


def test_method_sets_prove_which_interfaces_a_type_implements():
    project = Project(
        {
            **MODULE,
            "port/port.go": """package port
type Reader interface{ Read(key string) (any, error) }
type Closer interface{ Close() }
type Both interface{ Reader; Closer }
type sealed interface{ seal() }
""",
            "disk/types.go": """package disk
type Disk struct{ base }
type base struct{}
type Odd struct{}
type Copy Disk
""",
            "disk/methods.go": """package disk
func (d *Disk) Read(name string) (value interface{}, err error) { return }
func (base) Close() {}
func (Odd) Read(key int) (any, error) { return nil, nil }
func (Odd) seal() {}
""",
        }
    )

    assert {edge for edge in project.edges if " implements " in edge or " overrides " in edge} == {
        "type:disk/types.go#Disk implements type:port/port.go#Reader",
        "type:disk/types.go#Disk implements type:port/port.go#Closer",
        "type:disk/types.go#Disk implements type:port/port.go#Both",
        "type:disk/types.go#base implements type:port/port.go#Closer",
        "function:disk/methods.go#Disk.Read overrides function:port/port.go#Reader.Read",
        "function:disk/methods.go#base.Close overrides function:port/port.go#Closer.Close",
    }


def test_platforms_are_alternatives_and_custom_tags_stand_in():
    project = check(
        {
            "os_linux.go": "//go:build linux\n\npackage a\nfunc open() {}\n",
            "os_other.go": "//go:build !linux\n\npackage a\nfunc open() {}\n",
            "fast.go": "//go:build simd && (amd64 || arm64)\n\npackage a\nfunc sum() {}\n",
            "plain.go": "//go:build !simd\n\npackage a\nfunc sum() {}\n",
            "a.go": """package a
func f() {
	open() // -> os_linux.go#open?, os_other.go#open?
	sum() // -> plain.go#sum
}
""",
        }
    )

    assert "function:fast.go#sum overrides function:plain.go#sum" in project.edges


def test_symbols_have_signatures_docs_and_flags():
    symbols = Project(
        {
            "a.go": """package main
// Size counts bytes.
type Size interface {
	Get() int
}
const (
	// small is little.
	small = iota
	Large
)
func main() {}
"""
        }
    ).symbols

    assert (symbols["type:a.go#Size"].signature, symbols["type:a.go#Size"].doc) == (
        "type Size interface",
        "Size counts bytes.",
    )
    assert symbols["value:a.go#small"].doc == "small is little."
    assert [symbols[each].flags for each in ("value:a.go#small", "value:a.go#Large", "function:a.go#main")] == [
        0,
        EXPORTED,
        IMPLICIT,
    ]
