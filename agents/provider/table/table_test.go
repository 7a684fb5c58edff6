package table_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/providertest"
	"github.com/fabric-intelligence/fabric/agents/provider/table"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/rows"
)

// A file is one in the root out, with the calls on it.
type file struct {
	*providertest.Bench
	path api.Path
}

func newFile(t *testing.T, name, content string) file {
	f := file{providertest.NewBench(t), api.Path("out:" + name)}
	f.Providers = []provider.Provider{table.New()}
	f.Write(f.path, []byte(content))
	return f
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (f file) content() string { return string(must(os.ReadFile(f.Name(f.path)))) }

func (f file) job(mode record.Mode, verb string, pairs ...string) job.Job {
	return f.Job(mode, "table."+verb, append(pairs, "file="+string(f.path))...)
}

func (f file) do(verb string, pairs ...string) string {
	f.Helper()
	r := job.Run(f.Context(), f.job(record.Live, verb, pairs...))
	if r.Err != nil {
		f.Fatal(r.Err)
	}
	return string(r.Outputs[0])
}

// cells returns those of a page, without the rows' numbers.
func (f file) cells(pairs ...string) string {
	f.Helper()
	var page rows.Page
	if err := api.Unmarshal([]byte(f.do("read", pairs...)), &page); err != nil {
		f.Fatal(err)
	}
	var all []string
	for _, row := range page.Rows {
		all = append(all, string(must(api.Canonical(row.Cells))))
	}
	return strings.Join(all, " ")
}

func (f file) want(got, want string) {
	f.Helper()
	if got != want {
		f.Errorf("got  %q\nwant %q", got, want)
	}
}

// refuses checks that a call is bad input, in a dry run too, and leaves the file alone.
func (f file) refuses(why, verb string, pairs ...string) {
	f.Helper()
	before := f.content()
	for _, mode := range []record.Mode{record.DryRun, record.Live} {
		if r := job.Run(f.Context(), f.job(mode, verb, pairs...)); !r.Refused || !strings.Contains(r.Err.Error(), why) || f.content() != before {
			f.Errorf("%s %s: got %v (refused: %t), want %s", mode, verb, r.Err, r.Refused, why)
		}
	}
}

func TestSmokes(t *testing.T) {
	f := newFile(t, "unused", "")
	for _, name := range []string{"table.read", "table.append", "table.update"} {
		if r := f.Run(record.Smoke, name); r.Err != nil {
			t.Errorf("%s: %v", name, r.Err)
		}
	}
}

func TestARosterAsPeopleTypeIt(t *testing.T) {
	f := newFile(t, "a.csv", "Side,Id,Name\nRed Sun,a,47\nBlue,a,x\nRED  SUN,b,y\nＲｅｄ Sun,c,z\nBlue,A,x\nGreen,,x\n")
	f.want(f.cells(`where={"Side": "red sun"}`, "key=id", "text=true", `columns=["Name"]`), `{"Name":"47"} {"Name":"y"} {"Name":"z"}`)
	f.refuses(`rows 3 and 6 both have the "Id" "A"`, "read", `where={"Side": "Blue"}`, "key=Id", "limit=1")
	f.refuses(`row 7 has no "Id"`, "read", `where={"Side": "Green"}`, "key=Id")
}

func TestPagesAndColumns(t *testing.T) {
	f := newFile(t, "a.csv", "Id,Due  date,Note,Note,,note\n1,a,w,x,stray,y\n\n2,b\n3,a\n4,a\n")
	f.want(f.do("read", `columns=["ID"]`, `where={"due_DATE": "a"}`, "limit=2"),
		`{"columns":["ID"],"header_row":1,"next":5,"rows":[{"cells":{"ID":1},"row":2},{"cells":{"ID":3},"row":5}],"total":3}`)
	f.want(f.do("read", `columns=["ID"]`, `where={"due_DATE": "a"}`, "limit=2", "after=5"),
		`{"columns":["ID"],"header_row":1,"rows":[{"cells":{"ID":4},"row":6}],"total":3}`)
	f.want(f.cells(`where={"Id": "1", "note (d)": "x", "note": "y"}`), `{"(E)":"stray","Due date":"a","Id":1,"Note (C)":"w","Note (D)":"x","note":"y"}`)

	f.refuses(`write one of "Note (C)", "Note (D)", "note"`, "append", `row={"Note": 1}`)
	f.refuses(`there is no column "Owner"; row 1 has "Id", "Due date", "Note (C)"`, "append", `row={"Owner": 1}`)
	f.refuses("give header_row=2", "read", `where={"stray": 1}`)
	f.refuses("given twice", "append", `row={"id": 1, "ID": 2}`)
	f.refuses("the row is empty", "append", `row={"Id": " "}`)
	f.refuses("control character U+001B", "append", `row={"Id": "\u001b[2J"}`)
	f.refuses("at most 32767", "append", `row={"Id": "`+strings.Repeat("x", 32768)+`"}`)
	f.refuses("row has no value for it", "append", "key=Id", `row={"Due date": 1}`)
	f.refuses("key is a column's name, and row needs that column too", "update", "key=hero", `row={"Due date": 1}`)
	f.refuses("row needs that column too", "update", "key=Id", `row={"Due date": 1}`)
	f.refuses("row has only the key", "update", "key=Id", `row={"Id": 1}`)
	f.refuses("no row has that value", "update", "key=Id", `row={"Id": 9, "Due date": 1}`)
	f.refuses("3 rows have that value", "update", "key=due date", `row={"Id": 9, "Due date": "a"}`)
	f.refuses("row 3 is empty", "read", "header_row=3")
	f.refuses("has no sheets", "read", "sheet=One")

	long := newFile(t, "long.csv", "A\n"+strings.Repeat(strings.Repeat("x", 400_000)+"\n", 3))
	if !strings.Contains(long.do("read"), `"next":3`) {
		t.Error("a page is not cut short by its size")
	}
}

func TestARerunFindsItsRow(t *testing.T) {
	f := newFile(t, "a.csv", "Ticket,State,Note\n")
	f.Ticket = "A-1"
	row := `row={"Ticket": "A-1", "State": "new"}`
	f.want(f.do("append", row), `{"found":false,"row":2}`)
	f.Write(f.path, []byte("Note;ticket;State\r\nx;A-2;new\r\nseen;A-1;new\r\n;A-0;old\r\n"))
	before := must(os.Stat(f.Name(f.path)))
	f.want(f.do("append", row), `{"found":true,"row":3}`)
	f.want(f.do("append", row, "key=Ticket"), `{"found":true,"row":3}`)
	f.want(f.do("update", row, "key=Ticket"), `{"found":true,"row":3}`)
	if !os.SameFile(before, must(os.Stat(f.Name(f.path)))) || len(must(os.ReadDir(f.Out))) != 1 {
		t.Error("a call that did nothing touched the folder")
	}
	f.refuses(`row 3 has that "ticket" already, with another "State"`, "append", "key=Ticket", `row={"Ticket": "A-1", "State": "done"}`)
}

func TestAnEqualRowIsAnothers(t *testing.T) {
	for _, f := range []file{newFile(t, "a.csv", "Id,Day\nx\n"), newWorkbook(t, logSheet, "007", "x")} {
		const row = `row={"Id": "x"}`
		top := map[api.Path]int{"out:a.csv": 2, "out:a.xlsx": 4}[f.path]
		appends := func(ticket string, mode record.Mode, found bool, below int) {
			t.Helper()
			f.Ticket = ticket
			r := job.Run(t.Context(), f.job(mode, "append", row))
			if want := fmt.Sprintf(`{"found":%t,"row":%d`, found, top+below); r.Err != nil || !strings.HasPrefix(string(r.Outputs[0]), want) || r.Notes[0][record.NoteFound] != fmt.Sprint(found) {
				t.Fatalf("%s on %q: got %s, %v, %v; want %s", f.path, ticket, r.Outputs, r.Notes, r.Err, want)
			}
		}
		appends("A", record.Live, false, 1)
		appends("", record.Live, false, 2)
		appends("", record.Live, false, 3)
		appends("A", record.Live, true, 1)

		// B is remembered, and never published. Neither the rows that are there nor C's are its own.
		f.Ticket = "B"
		j := f.job(record.Live, "append", row)
		j.Write = func() error { return errors.New("the lease has lapsed") }
		if job.Run(t.Context(), j).Err == nil {
			t.Fatal("it was published")
		}
		appends("B", record.DryRun, false, 4)
		f.Ticket = "C"
		f.do("append", `row={"Id": "x", "Day": "soon"}`)
		appends("B", record.Live, false, 5)
		appends("D", record.DryRun, false, 6)
		appends("B", record.DryRun, true, 5)
		appends("A", record.DryRun, true, 1)
	}

	f := newFile(t, "notes.csv", "A\n")
	f.Ticket = "A"
	f.do("append", `row={"A": 1}`)
	f.Run(record.Smoke, "table.append") // It has a file of that name.
	f.want(f.do("append", `row={"A": 1}`), `{"found":true,"row":2}`)
	f.Write(f.path, []byte("A\n2\n"))
	f.want(f.do("append", `row={"A": 1}`), `{"found":false,"row":3}`)
	for _, name := range must(filepath.Glob(filepath.Join(string(f.Home), "memory", "*"))) {
		if err := os.WriteFile(name, []byte("{"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	f.refuses("which says what was done before, cannot be used", "append", `row={"A": 1}`)
}

func TestARowThatAPersonSavesIsNeverLost(t *testing.T) {
	f := newFile(t, "a.csv", "A\n1\n")
	j := f.job(record.Live, "append", `row={"A": 3}`)
	j.Performed = func() { f.Write(f.path, []byte("A\n1\n2\n")) }
	if r := job.Run(t.Context(), j); !r.Refused || !strings.Contains(r.Err.Error(), "changed while the operation ran") {
		t.Errorf("a save during the call: %v", r.Err)
	}
	f.want(f.content(), "A\n1\n2\n")

	approved := f.job(record.Live, "append", `row={"A": 4}`)
	approved.Replace = job.Run(t.Context(), f.job(record.DryRun, "append", `row={"A": 4}`)).Replaced
	f.do("append", `row={"A": 3}`)
	if r := job.Run(t.Context(), approved); !r.Refused || !strings.Contains(r.Err.Error(), "changed since the request") {
		t.Errorf("a save after the approval: %v", r.Err)
	}
	f.want(f.content(), "A\n1\n2\n3\n")
}

func TestAnEditThatDoesNotReadReplacesNothing(t *testing.T) {
	f := newFile(t, "a.csv", "A\n1\n")
	f.Providers = []provider.Provider{blind{table.New()}}
	f.fails("would replace it unread")

	contract, _ := contracts.Find("table.append")
	contract.Edits = nil
	f.Providers, f.Contracts = []provider.Provider{table.New()}, []api.Contract{contract}
	f.fails("already exists")
}

func (f file) fails(why string) {
	f.Helper()
	if r := job.Run(f.Context(), f.job(record.Live, "append", `row={"A": 2}`)); r.Err == nil || !strings.Contains(r.Err.Error(), why) {
		f.Errorf("got %v, want %s", r.Err, why)
	}
	f.want(f.content(), "A\n1\n")
}

// blind writes its target without a look.
type blind struct{ provider.Provider }

func (blind) Perform(_ context.Context, _ provider.Call, files provider.Files) (any, error) {
	_, err := files.Create("out:a.csv")
	return rows.Outcome{}, err
}

func TestARehearsalWaitsForEarlierSteps(t *testing.T) {
	f := newFile(t, "a.csv", "A,B\n")
	for _, path := range []api.Path{"out:a.csv", "out:later.csv"} {
		for _, f.Step = range []bool{false, true} {
			for _, mode := range []record.Mode{record.DryRun, record.Live} {
				r := f.Run(mode, "table.update", "file="+string(path), "key=A", `row={"A": 1, "B": 2}`)
				if awaited := f.Step && mode == record.DryRun; awaited != (r.Err == nil) || awaited != (r.Wrote[path] != "") || awaited == r.Refused {
					t.Errorf("%s of %s, as a step %t: %v", mode, path, f.Step, r.Err)
				}
			}
		}
	}
}

func TestAnApprovalIsOfTheFileAsItWas(t *testing.T) {
	f := newFile(t, "a.csv", "A\n")
	second := f.job(record.Live, "append", `row={"A": 2}`)
	second.Replace = map[api.Path]api.Digest{f.path: api.DigestOf([]byte(f.content()))}
	f.do("append", `row={"A": 1}`)
	if r := job.Run(t.Context(), second); r.Err == nil || !strings.Contains(r.Err.Error(), "perhaps by an earlier operation") {
		t.Errorf("got %v", r.Err)
	}
	f.want(f.content(), "A\n1\n")
}
