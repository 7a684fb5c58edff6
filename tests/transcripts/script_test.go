// Package transcripts runs the built programs through scripts, and through the commands in the docs.
package transcripts

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func TestScripts(t *testing.T) {
	rig.Sources()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", rig.Bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("FABRIC_HOME", env.WorkDir+"/home")
			env.Setenv("SHIPPED", filepath.Join(rig.Root(), "api", "contracts", "shipped"))
			env.Values[siteKey{}] = &site{tb: env.T().(testing.TB)}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "capture": capture, "until": until, "draw": draw, "replace": replace, "post": post, "atlassian": atlassian,
		},
	})
}

// exits CODE PROGRAM ARGS... runs a program that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("it exited %d, want %s", code, args[0])
	}
}

// capture NAME PATTERN sets a variable to the pattern's group in the last output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// until PATTERN PROGRAM ARGS... runs a program until it prints the pattern, for what was started in the background.
func until(ts *testscript.TestScript, _ bool, args []string) {
	for deadline, tick := time.Now().Add(time.Minute), time.Tick(50*time.Millisecond); time.Now().Before(deadline); <-tick {
		if ts.Exec(args[1], args[2:]...) == nil && regexp.MustCompile(args[0]).MatchString(ts.ReadFile("stdout")) {
			return
		}
	}
	ts.Fatalf("it never printed %s", args[0])
}

// replace FILE OLD NEW edits a file, which must hold the old text.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

// post URL TOKEN BODY asks for one action over HTTP, and prints the reply.
func post(ts *testscript.TestScript, _ bool, args []string) {
	request, err := http.NewRequest(http.MethodPost, args[0], strings.NewReader(args[2]))
	ts.Check(err)
	request.Header = http.Header{"Authorization": {"Bearer " + args[1]}, "Content-Type": {"application/json"}}
	reply, err := http.DefaultClient.Do(request)
	ts.Check(err)
	defer reply.Body.Close()
	_, err = io.Copy(ts.Stdout(), reply.Body)
	ts.Check(err)
}

// draw FILE WIDTH HEIGHT [BYTES] writes a PNG picture, whatever the name, or only its first bytes.
func draw(ts *testscript.TestScript, _ bool, args []string) {
	var numbers []int
	for _, arg := range args[1:] {
		n, err := strconv.Atoi(arg)
		ts.Check(err)
		numbers = append(numbers, n)
	}
	data := picture(numbers[0], numbers[1])
	if len(numbers) == 3 {
		data = data[:numbers[2]]
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o644))
}

func picture(width, height int) []byte {
	m := image.NewGray(image.Rect(0, 0, width, height))
	for i := range m.Pix {
		m.Pix[i] = byte(i * i)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, m) // into memory
	return file.Bytes()
}
