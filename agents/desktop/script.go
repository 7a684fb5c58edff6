package desktop

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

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
// A script exits when it cannot print or its input closes, so it does not outlive an agent that was killed.
func (s script) run(ctx context.Context, input any, each func(line string) error) error {
	data, err := api.Canonical(input)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var said bytes.Buffer
	cmd := exec.CommandContext(ctx, s[0], s[1:]...)
	cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "FABRIC_INPUT="+string(data)), &said, time.Second
	if _, err := cmd.StdinPipe(); err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	for lines := bufio.NewScanner(out); ctx.Err() == nil && lines.Scan(); {
		if err := each(lines.Text()); err != nil {
			stop(err)
		}
	}
	_ = cmd.Wait() // However it ended, it is no longer doing its job.
	first, _, _ := strings.Cut(strings.TrimSpace(said.String()), "\n")
	return cmp.Or(context.Cause(ctx), fmt.Errorf("%s ended: %.200s", filepath.Base(s[0]), cmp.Or(strings.TrimSpace(first), cmd.ProcessState.String())))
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
