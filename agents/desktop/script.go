package desktop

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/fabric-intelligence/fabric/agents/provider/child"
	"github.com/fabric-intelligence/fabric/api"
)

var (
	//go:embed scripts/banner.js
	bannerJXA string
	//go:embed scripts/banner.ps1
	bannerPowerShell string
)

// A script is the command line of a program that ships with the system, with fixed code to run.
// What varies reaches it as JSON in FABRIC_INPUT, so none of that is ever code.
type script []string

func jxa(code string) script { return script{"/usr/bin/osascript", "-l", "JavaScript", "-e", code} }

func macBanner() script { return jxa(bannerJXA) }

func windowsBanner() script {
	code, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(bannerPowerShell)) // All of UTF-8 can be encoded.
	return script{
		filepath.Join(os.Getenv("SystemRoot"), `System32\WindowsPowerShell\v1.0\powershell.exe`),
		"-NoProfile", "-NonInteractive", "-Sta", "-EncodedCommand", base64.StdEncoding.EncodeToString(code),
	}
}

// run hands on each line that the script prints, until it exits, ctx ends or each returns an error. It says which it was.
// If the agent is killed, Windows ends the script, and on macOS it exits when it cannot print.
func (s script) run(ctx context.Context, input any, each func(line string) error) error {
	data, err := api.Canonical(input)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	printed, prints := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		defer prints.Close()
		r, err := child.Command{Path: s[0], Args: s[1:], Env: append(os.Environ(), "FABRIC_INPUT="+string(data)), Stdout: prints}.Run(ctx)
		said, _, _ := strings.Cut(strings.TrimSpace(string(r.Stderr)), "\n")
		ended <- cmp.Or(err, fmt.Errorf("%s ended: %.200s", filepath.Base(s[0]), cmp.Or(strings.TrimSpace(said), r.Signal, fmt.Sprint("status ", r.Status))))
	}()
	for lines := bufio.NewScanner(printed); err == nil && lines.Scan(); {
		err = each(lines.Text())
	}
	stop(err)
	printed.Close()
	return cmp.Or(err, <-ended)
}

// present runs a script that prints "shown" while the banner is in view and "pressed N" for a click on button N,
// and exits when the banner cannot be seen.
func (s script) present(ctx context.Context, b Banner, shown func(), pressed func(string)) error {
	b.Buttons = append([]string{}, b.Buttons...)
	return fmt.Errorf("the indicator's program is not running: %w", s.run(ctx, b, func(line string) error {
		word, number, _ := strings.Cut(line, " ")
		switch n, err := strconv.Atoi(number); {
		case word == "shown":
			shown()
		case word == "pressed" && err == nil && n >= 0 && n < len(b.Buttons):
			pressed(b.Buttons[n])
		}
		return nil
	}))
}
