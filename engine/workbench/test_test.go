package workbench

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/engine"
)

// small has two gates, whose tests ask them as the shipped ones do, and a library with a test of its own.
var small = engine.Files{
	"data.yaml":                  "limit: 3\nword: hello\n",
	"lib/fixture/data.yaml":      "limit: 3\n",
	"lib/words/words.rego":       "package lib.words\n\nloud := upper(data.word)\n",
	"lib/words/words_test.rego":  "package lib.words_test\n\ntest_loud if data.lib.words.loud == \"HELLO\"\n",
	"lib/sum/sum.rego":           "package lib.sum\n\nof(n) := n + 0\n",
	"fabric/door/open/gate.rego": "package fabric.door.open\n\nmet if data.lib.sum.of(input) <= data.limit\n\nmet if {\n\tinput == 99\n\tinput > 0\n}\n",
	"fabric/door/shut/gate.rego": "package fabric.door.shut\n\nmet if input == 1\n",
	"lib/check/check_test.rego": `package lib.check

passes(action, n) if {
	[noun, verb] := split(action, ".")
	print("asked", n)
	data.fabric[noun][verb].met with input as n with data.limit as data.lib.fixture.limit
}`,
	"fabric/door/open/gate_test.rego": `package fabric.door.open_test

cases := {
	"one": 1,
	"three": 3,
}

test_gate[name] if {
	some name, n in cases
	data.lib.check.passes("door.open", n)
}`,
	"fabric/door/shut/gate_test.rego": "package fabric.door.shut_test\n\ntest_gate if data.lib.check.passes(\"door.shut\", 1)\n",
}

// plus returns files with changes, in which no text removes a file.
func plus(files, changes engine.Files) engine.Files {
	files = maps.Clone(files)
	maps.Copy(files, changes)
	maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
	return files
}

func only(rules string) engine.Files { return engine.Files{"x_test.rego": "package x\n\n" + rules} }

func results(t *testing.T, files engine.Files, o Options) Results {
	t.Helper()
	r, err := Test(t.Context(), files, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestResults(t *testing.T) {
	t.Parallel()
	got := results(t, plus(plus(small, engine.Files{"lib/fixture/data.yaml": "limit: 2"}), only(`todo_test_later if true
test_twice if true
test_twice if false
test_number := 1
test_empty[name] if some name in []
test_conflict := v if some v in [true, false]`)), Options{})
	want := Results{Passed: 3, Failed: 5, Skipped: 1, Failures: []Failure{
		{"fabric.door.open_test.test_gate", "three", "fabric/door/open/gate_test.rego", 5, "asked 3"},
		{`x["test_twice#01"]`, "", "x_test.rego", 5, ""},
		{"x.test_number", "", "x_test.rego", 6, ""},
		{"x.test_empty", "", "x_test.rego", 7, "it has no cases, so it tests nothing; what it takes them from may be undefined"},
		{"x.test_conflict", "", "x_test.rego", 8, "x_test.rego:8: eval_conflict_error: rule data.x.test_conflict produced conflicting values:\n" +
			"  true at x_test.rego:8\n  false at x_test.rego:8"},
	}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if got := results(t, small, Options{Run: regexp.MustCompile("door.shut")}); got.Passed != 1 {
		t.Errorf("choosing one test gave %+v", got)
	}
}

func TestOnlyWhatChangedIsRun(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		changes        engine.Files
		passed, failed int
	}{
		"nothing":                        {nil, 0, 0},
		"data that the checker hides":    {engine.Files{"data.yaml": "limit: 1\nword: hello"}, 0, 0},
		"data that a test reaches":       {engine.Files{"data.yaml": "limit: 3\nword: bye"}, 0, 1},
		"the checker's data":             {engine.Files{"lib/fixture/data.yaml": "limit: 2"}, 1, 1},
		"a file added to a gate":         {engine.Files{"more.rego": "package fabric.door.shut\n\nx := 1"}, 1, 0},
		"a gate removed":                 {engine.Files{"fabric/door/shut/gate.rego": ""}, 0, 1},
		"a gate's library":               {engine.Files{"lib/sum/sum.rego": "package lib.sum\n\nof(n) := n + 1"}, 0, 1},
		"a test that works out its gate": {only("test_x if data.lib.check.passes(concat(\".\", [\"door\", \"shut\"]), 1)"), 1, 0},
		"a new test":                     {only("test_x if true"), 1, 0},
	} {
		files := plus(small, c.changes)
		got, all := results(t, files, Options{Known: small}), results(t, files, Options{})
		if got.Passed != c.passed || got.Failed != c.failed || got.Failed != all.Failed || got.Passed+got.Unchanged != all.Passed {
			t.Errorf("%s: got %+v, want %d passed and %d failed of %+v", name, got, c.passed, c.failed, all)
		}
	}
}

func TestAChangeIsReachedThroughARulesName(t *testing.T) {
	t.Parallel()
	known := plus(small, only("by[data.lib.sum.of(1)] contains 1\n\ntest_x if by[1]"))
	got := results(t, plus(known, engine.Files{"lib/sum/sum.rego": "package lib.sum\n\nof(n) := n - 1"}), Options{Known: known})
	if got.Failed != 1 || got.Failures[0].Name != "x.test_x" {
		t.Errorf("got %+v, want x.test_x to fail", got)
	}
}

func TestWhatAChangeBreaksIsCompiled(t *testing.T) {
	t.Parallel()
	known := plus(small, engine.Files{"lib/idle/idle.rego": "package lib.idle\n\nx := data.lib.spare.of(1)\n", "lib/spare/spare.rego": "package lib.spare\n\nof(n) := n\n"})
	_, err := Test(t.Context(), plus(known, engine.Files{"lib/spare/spare.rego": ""}), Options{Known: known})
	if err == nil || !strings.Contains(err.Error(), "lib/idle/idle.rego:3") {
		t.Errorf("got %v, want a fault in the module that no test reaches", err)
	}
}

func TestCoverage(t *testing.T) {
	t.Parallel()
	open := Coverage{"fabric/door/open/gate.rego", 1, 4, []int{5, 6, 7}}
	if got := results(t, small, Options{Cover: true}).Coverage; len(got) != 4 || !reflect.DeepEqual(got[0], open) {
		t.Errorf("got %+v, want four files, the first being %+v", got, open)
	}
	edited := plus(small, engine.Files{"fabric/door/shut/gate.rego": "package fabric.door.shut\n\nmet if input > 0\n"})
	want := []Coverage{{"fabric/door/shut/gate.rego", 1, 1, []int{}}}
	if got := results(t, edited, Options{Cover: true, Known: small}).Coverage; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTestsAreConfined(t *testing.T) {
	t.Parallel()
	for call, want := range map[string]string{
		`http.send({})`:                              "http.send",
		`net.lookup_ip_addr("localhost")`:            "net.lookup_ip_addr",
		`opa.runtime()`:                              "opa.runtime",
		`numbers.range_step(1, 1e7, 2)`:              "numbers.range_step",
		`time.format([0, "Local"])`:                  "time zone",
		`numbers.range(1, 1e7)`:                      "numbers.range could make more",
		`concat(long, thousand)`:                     "concat could make more",
		`replace(long, "", long)`:                    "replace could make more",
		`strings.replace_n({"1": long}, long)`:       "replace_n could make more",
		`regex.replace(long, ".", long)`:             "regex.replace could make more",
		`sprintf(replace(long, "7", "%99999d"), [])`: "sprintf could make more",
		`json.marshal(shared)`:                       "json.marshal could make more",
		`array.flatten(shared)`:                      "array.flatten could make more",
		`$"{shared}"`:                                "could make more",
		`print(shared)`:                              "could make more",
	} {
		r, err := Test(t.Context(), only(`thousand := [format_int(n, 10) | some n in numbers.range(1, 9000)]
long := concat("", thousand)
shared := [thousand | some _ in thousand]
test_x if { `+call+` }`), Options{})
		if err == nil && r.Failed == 1 {
			err = errors.New(r.Failures[0].Output)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %+v and %v, want %q", call, r, err, want)
		}
	}
}

func TestTestsAreBounded(t *testing.T) {
	t.Parallel()
	endless := only("n := numbers.range(1, 9999)\ntest_x if { some a in n; some b in n; some c in n; a + b + c < 0 }")
	if r := results(t, endless, Options{Timeout: 20 * time.Millisecond}); r.Failed != 1 || r.Failures[0].Output != "it ran for more than 20ms" {
		t.Errorf("got %+v", r)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Test(ctx, endless, Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}

	ctx, stop := watchMemory(t.Context(), 16<<20)
	defer stop()
	_, err := Test(ctx, only("n := numbers.range(1, 1000)\ntest_x if count([[a, b] | some a in n; some b in n]) > 0"), Options{})
	if err == nil || !strings.Contains(err.Error(), "more than 16 MiB of memory") {
		t.Errorf("got %v", err)
	}
}
