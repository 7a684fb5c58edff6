package foreman

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api/redact"
)

const (
	// excerpt is how many characters are shown of what only says what was done, and not what came of it.
	excerpt = 1000
	// maxScanned bounds the bytes at each end of a text that are searched for secrets. Far fewer are kept.
	maxScanned = 64 << 10
	gap        = "\n[cut]\n"
)

// An entry is one call of a tool, or one message of the assistant's, without likely secrets.
type entry struct {
	Text string `json:"text"`
	// Cut says that a result or a message lacks its middle.
	Cut bool `json:"cut,omitzero"`
	// Result is where in Text that of a command, an MCP tool or a delegate begins.
	Result int `json:"result,omitzero"`
}

// entryOf has no text for any other event, and so none of a prompt.
//
// What a tool read from files or the web is left out, as is an editor's echo of the file: they are most of a
// session's bytes and no result of its work. So is what an unknown tool gave, which may be the user's own words.
func entryOf(in *hook.Input, limit int) entry {
	switch in.Kind {
	case hook.Stop, hook.Response:
		if message := in.LastMessage(); message != "" {
			return clip("The assistant said:\n"+message, limit)
		}
	case hook.AfterTool, hook.ToolFailed:
		call := clip("Tool "+cmp.Or(in.ToolName(), string(in.Tool))+"\n"+plain(in.ToolInput()), min(excerpt, limit/2)).Text
		en := entry{Text: call + "\nResult:\n"}
		if in.Tool == hook.Shell || in.Tool == hook.Delegate || in.Tool == hook.MCP {
			en.Result = len(call)
		} else if in.Kind != hook.ToolFailed || in.Tool == hook.OtherTool {
			return entry{Text: call}
		}
		if in.Kind == hook.ToolFailed {
			en.Text = call + "\nIt failed:\n"
		}
		result := clip(plain(in.ToolOutput()), limit-en.size())
		en.Text, en.Cut = en.Text+result.Text, result.Cut
		return en
	default:
	}
	return entry{}
}

// clip redacts a text, and then cuts it to so many characters. It keeps more of the end, where tests give their verdict.
func clip(text string, limit int) entry {
	huge := len(text) > 2*maxScanned
	if huge {
		text = text[:maxScanned] + gap + text[len(text)-maxScanned:]
	}
	text = clean(text)
	runes := []rune(text)
	if len(runes) <= limit {
		return entry{Text: text, Cut: huge}
	}
	room := limit - len(gap)
	if room < 0 {
		return entry{Cut: true}
	}
	return entry{Text: string(runes[:room/4]) + gap + string(runes[len(runes)-(room-room/4):]), Cut: true}
}

// clean is what is done to all text before it is kept or sent.
func clean(text string) string {
	text, _ = redact.Likely(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n"))
	return text
}

// plain writes a JSON object or list as lines of "name: value". Its escapes would cost tokens, and hide secrets.
func plain(text string) string {
	value := jsontext.Value(text)
	lenient := []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
	if kind := value.Kind(); kind != '{' && kind != '[' || !value.IsValid(lenient...) {
		return text
	}
	var lines []string
	for dec, label := jsontext.NewDecoder(strings.NewReader(text), lenient...), ""; ; {
		within, n := dec.StackIndex(dec.StackDepth())
		token, err := dec.ReadToken()
		switch kind := token.Kind(); {
		case err != nil: // its end
			return strings.Join(lines, "\n")
		case kind == '"' && within == '{' && n%2 == 0:
			label = token.String() + ": "
		case strings.ContainsRune(`"0tf`, rune(kind)) && token.String() != "":
			lines = append(lines, label+token.String())
		}
	}
}
