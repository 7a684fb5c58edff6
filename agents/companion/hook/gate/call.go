package gate

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/material"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/redact"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// maxShown is more than an approver will read, and keeps a request small.
const maxShown = 32 << 10

// A call is a tool's, spelt alike by every event that a harness fires for it.
type call struct {
	material.Action
	tool hook.Tool
	// dir is where it starts, and text is all else that decides what it does.
	dir, text string
}

func callOf(in *hook.Input) call {
	c := call{tool: in.Tool, dir: in.Dir}
	if dir := in.Argument("working_directory", "workdir", "cwd"); in.Tool == hook.Shell && filepath.IsAbs(dir) {
		c.dir = dir
	} else if in.Tool == hook.Shell {
		c.dir = filepath.Join(c.dir, dir)
	}
	if dir, err := filepath.Abs(c.dir); err == nil {
		c.dir = dir
	}
	switch in.Tool {
	case hook.Shell:
		if c.text = in.Argument("command"); c.text != "" && !strings.HasPrefix(c.text, `["`) { // which is a list of words
			c.Action = material.Command(c.text, c.dir)
		} else {
			c.Action = material.Mentioned(in.ToolInput()+in.Unread(), c.dir, errors.New("the harness sent it in a form that is not known, or cut it short"))
		}
	case hook.Patch:
		c.text = cmp.Or(in.Argument("command", "patch", "input"), in.ToolInput())
		c.Action = material.Patch(cmp.Or(c.text, strings.ReplaceAll(in.Unread(), `\n`, "\n")), c.dir)
	case hook.Delete:
		c.text, c.Action = "Delete "+cmp.Or(in.Argument("file_path", "path", "target_file"), in.ToolInput()), material.Deletion(c.dir)
	case hook.MCP:
		name := strings.TrimPrefix(in.ToolName(), "MCP:")
		short := name
		if parts := strings.SplitN(name, "__", 3); len(parts) == 3 && parts[0] == "mcp" {
			short = parts[2]
		}
		if c.Action = material.Tool(short, c.dir); c.Classes != nil {
			arguments := api.JSON(in.ToolInput())
			_ = arguments.Format(jsontext.ReorderRawObjects(true)) // what is not JSON stays as it is
			c.text = name + " " + string(arguments)
		}
	default:
	}
	if c.Classes != nil && c.Unread == nil && in.Unread() != "" && in.ToolInput() == "" {
		c.Unread = errors.New("the harness's payload is too long, or is cut short")
	}
	return c
}

// digest is keyed, so that nobody who reads the plane's log can try guesses against it.
func (c call) digest(key []byte) api.Digest {
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "command\x00%s\x00%q\x00%s", c.tool, c.dir, c.text)
	return api.DigestFromSum(mac.Sum(nil))
}

// secretOption finds a secret that is an option's next word, which prose does not have.
var secretOption = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(\s--?[\w-]*(?:token|password|passwd|secret|api-?key|otp)[ =]+["']?)[^\s"'$;&|<>()\x60\\-][^\s"'$;&|<>()\x60\\]*`)
})

// shown returns the call as its approver reads it. Of a patch, that is the names of the files.
func (c call) shown() string {
	text := c.text
	if c.tool == hook.Patch {
		var headings strings.Builder
		for line := range strings.Lines(text) {
			if strings.HasPrefix(strings.TrimSpace(line), "*** ") {
				headings.WriteString(line)
			}
		}
		text = headings.String()
	}
	text, _ = redact.Likely(text)
	text = secretOption().ReplaceAllString(text, "${1}"+redact.Mark)
	if len(text) > maxShown {
		text = fmt.Sprintf("[%d bytes at its end are not shown]\n%s", len(text)-maxShown, text[:maxShown])
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

var errTwoRepositories = errors.New("it acts in more than one repository; run one command for each")

// checkout describes the folder that the call acts in. Where that does not exist yet, or the call only
// deletes outside any repository, it is the folder that the call starts in.
func (c call) checkout(ctx context.Context) (api.Checkout, error) {
	var root string
	for _, dir := range c.Dirs {
		top, err := worktree.Root(ctx, dir)
		if err == nil && root != "" && top != root && (inGit(top) || inGit(root)) {
			return api.Checkout{}, errTwoRepositories
		}
		root = cmp.Or(root, top)
	}
	if len(c.Dirs) == 0 {
		if top, err := worktree.Root(ctx, c.DeleteDir); err == nil && inGit(top) {
			root = top
		}
	}
	tree, err := worktree.Look(ctx, cmp.Or(root, c.dir))
	return api.Checkout{Repository: tree.Name, Commit: tree.Head, State: tree.State}, err
}

func inGit(root string) bool {
	_, err := os.Lstat(filepath.Join(root, ".git"))
	return err == nil
}
