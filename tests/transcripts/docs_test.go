package transcripts

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	// A YAML block that starts with a file's name is saved under it.
	fileBlock = regexp.MustCompile("(?s)```yaml\n(# (\\S+\\.yaml)\n.*?)```")
	// What a reader copies from one command's output into the next command.
	invitations = regexp.MustCompile(`fabric-invite-\w+`)
	copied      = map[string]*regexp.Regexp{
		"REQUEST": regexp.MustCompile(`(?m)(?:fabric approve |^)(r\w{16,})`),
		"PACKET":  regexp.MustCompile(`(?m)^packet +(r\w+)`),
		"PLAN":    regexp.MustCompile(`proposed: plan (r\w+)`),
		"RUN":     regexp.MustCompile(`succeeded: run (r\w+)`),
		"ADDON":   regexp.MustCompile(`fabric-attestor adapter blender (\S+)`),
		"SANDBOX": regexp.MustCompile(`fabric-agent control (\w+)`),
		"URL":     regexp.MustCompile(`Serving at (http\S+),`),
	}
)

func TestTheReadme(t *testing.T)      { follow(t, "README.md") }
func TestTheSetUpGuide(t *testing.T)  { follow(t, "docs/setup.md") }
func TestTheSoloJob(t *testing.T)     { follow(t, "docs/runs.md") }
func TestTheMemoryGuide(t *testing.T) { follow(t, "docs/memory.md") }

func TestTheKnowledgeGuide(t *testing.T) {
	follow(t, "docs/knowledge.md", func(r *reader) {
		err := os.CopyFS(filepath.Join(r.dir, "handbook"), fstest.MapFS{
			"export.md":  {Data: []byte("# Export rules\n\n## Sprites\n\nSprites have a width of 512 px, since ART-1042.\n\n## Upload\n\npassword = Xk39fj20sLq1\n")},
			"owners.csv": {Data: []byte("Asset;Owner\r\nhero;Ada\r\n")}, "draft.md": {},
			".gitignore": {Data: []byte("build/\n")}, "build/log.txt": {Data: []byte("Who composes the music?")},
		})
		if err != nil {
			r.Fatal(err)
		}
	})
}

// A reader follows a page in a shell of their own.
type reader struct {
	*testing.T
	dir         string
	env         []string
	invitations []string
	copied      map[string]string
}

// newReader has an empty folder and an empty home.
func newReader(t *testing.T) *reader {
	return &reader{T: t, dir: t.TempDir(), copied: map[string]string{}, env: append(rig.Command(t.Context(), "fabric").Env,
		"PATH="+rig.Bin+string(os.PathListSeparator)+os.Getenv("PATH"), "TMPDIR="+t.TempDir(), "GOBIN="+t.TempDir(), "FABRIC_HOME="+t.TempDir())}
}

// follow runs each "$ " line of a page's console blocks. The lines below a command must
// be in its output, where "…" stands for anything. Only a held or denied request may exit other than 0.
func follow(t *testing.T, page string, prepare ...func(*reader)) {
	t.Parallel()
	rig.Need(t, "sh")
	text, err := os.ReadFile(filepath.Join(rig.Root(), page))
	if err != nil {
		t.Fatal(err)
	}
	r := newReader(t)
	if err := errors.Join(os.Mkdir(filepath.Join(r.dir, "pictures"), 0o755), os.WriteFile(filepath.Join(r.dir, "pictures", "hero.png"), picture(640, 400), 0o644)); err != nil {
		t.Fatal(err)
	}
	for _, block := range fileBlock.FindAllStringSubmatch(string(text), -1) {
		if err := os.WriteFile(filepath.Join(r.dir, block[2]), []byte(block[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, f := range prepare {
		f(r)
	}
	r.read(string(text))
}

// read runs the console blocks of a page, or of a part of one.
func (r *reader) read(text string) {
	ran := 0
	for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
		for _, step := range strings.Split("\n"+block[1], "\n$ ")[1:] {
			command, expected, _ := strings.Cut(strings.TrimSpace(step), "\n")
			r.step(command, expected)
			ran++
		}
	}
	if ran == 0 {
		r.Fatal("the page has no commands")
	}
}

func (r *reader) step(command, expected string) {
	command, _, _ = strings.Cut(command, "  #")
	if variable, ok := strings.CutPrefix(command, "export "); ok {
		r.env = append(r.env, strings.ReplaceAll(variable, "$PWD", r.dir))
		return
	}
	if strings.Contains(command, "INVITATION") {
		r.copied["INVITATION"], r.invitations = r.invitations[0], r.invitations[1:]
	}
	for placeholder, value := range r.copied {
		command = strings.ReplaceAll(command, placeholder, value)
	}
	command, background := strings.CutSuffix(strings.TrimSpace(command), " &")
	if strings.HasSuffix(command, " serve") || strings.HasSuffix(command, " --stay") {
		command += " --listen 127.0.0.1:0" // the default may be taken
	}
	var output string
	if background {
		output = r.start(r.shell("exec "+command), expected)
	} else {
		output = r.run(command, expected)
	}
	if line := missing(expected, output); line != "" {
		r.Errorf("%s\ndid not print %q:\n%s", command, line, output)
	}
	r.invitations = append(r.invitations, slices.Compact(invitations.FindAllString(output, -1))...) // a link repeats its invitation
	for placeholder, pattern := range copied {
		if match := pattern.FindStringSubmatch(output); match != nil {
			r.copied[placeholder] = match[1]
		}
	}
}

func (r *reader) shell(command string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), "sh", "-ec", command)
	if cmd.Dir, cmd.Env = r.dir, r.env; strings.HasPrefix(command, "go ") {
		cmd.Dir = rig.Root()
	}
	return cmd
}

// run returns a command's output. A reader who lists something too early looks again.
func (r *reader) run(command, expected string) string {
	code := map[string]int{"held": 4, "denied:": 3}[strings.SplitN(expected, " ", 2)[0]]
	for deadline, tick := time.Now().Add(time.Minute), time.Tick(200*time.Millisecond); ; <-tick {
		result := rig.Run(r, r.shell(command)).Exits(code)
		output := result.Stdout + result.Stderr
		if !strings.HasPrefix(command, "fabric get ") || missing(expected, output) == "" || time.Now().After(deadline) {
			return output
		}
	}
}

// missing returns the first expected line that is not in the output.
func missing(expected, output string) string {
	for line := range strings.Lines(expected) {
		if !regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(line)), "…", ".*")).MatchString(output) {
			return line
		}
	}
	return ""
}

// start returns a background command's first line, or its lines up to the expected ones, by which it says that it is ready.
func (r *reader) start(cmd *exec.Cmd, expected string) (output string) {
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		r.Fatal(err)
	}
	cmd.Stderr = cmd.Stdout
	rig.Start(r, cmd)
	for lines := bufio.NewScanner(pipe); lines.Scan(); {
		if output += lines.Text() + "\n"; missing(expected, output) == "" {
			break
		}
	}
	return output
}
