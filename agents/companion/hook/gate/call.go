package gate

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/material"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/secrets"
	"github.com/fabric-intelligence/fabric/api"
)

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
// It covers whatever else is said to decide what the call does.
func (c call) digest(key []byte, also ...string) api.Digest {
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "command\x00%s\x00%q\x00%q\x00%s", c.tool, c.dir, also, c.text)
	return api.DigestFromSum(mac.Sum(nil))
}

// shown returns the call as its approver reads it, under the folder in which it starts. Of a patch, that is the names of the files.
func (c call) shown(folder string) string {
	var text string
	switch c.tool {
	case hook.Shell:
		text = secrets.OutOfCommand(c.text)
	case hook.Patch:
		var headings strings.Builder
		for line := range strings.Lines(c.text) {
			if strings.HasPrefix(strings.TrimSpace(line), "*** ") {
				headings.WriteString(line)
			}
		}
		text = secrets.OutOfArguments(headings.String())
	default:
		text = secrets.OutOfArguments(c.text)
	}
	heading := fmt.Sprintf("# in %q, from the repository's top\n", folder)
	if folder == "." {
		heading = "# at the repository's top\n"
	}
	if text = strings.ToValidUTF8(text, "\uFFFD"); len(heading)+len(text) <= api.MaxTextBytes {
		return heading + text
	}
	// It is said at both ends, since a reader may see only one.
	cut := fmt.Sprintf("# CUT: this is only the start of its %d bytes, and the rest would run too\n", len(text))
	room := max(0, api.MaxTextBytes-len(heading)-2*len(cut)-1)
	return heading + cut + strings.ToValidUTF8(text[:room], "") + "\n" + cut
}
