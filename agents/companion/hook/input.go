package hook

import (
	"bytes"
	"cmp"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fabric-intelligence/fabric/api"
)

const (
	// maxPayload bounds a hook's memory. A tool's output can be a whole file.
	maxPayload = 32 << 20
	// maxDuration keeps a number that is no duration out of an event.
	maxDuration = 7 * 24 * time.Hour
)

// An Input is an event with its content. Only the Event may be kept.
type Input struct {
	Event
	// Dir is the session's working folder, or "" if the payload names none.
	Dir string `json:"-"`
	// SessionID is as the harness gave it.
	SessionID string `json:"-"`

	name   string // of the event, as the harness spells it
	fields object
	unread []byte
}

// Read reads one payload to its end. It cannot fail: of a payload that breaks off, or is too long, it
// takes the fields that came before. The harness is the one that the hook was installed for; Cursor also
// runs Claude Code's hooks, so its payloads are known by their shape.
func Read(r io.Reader, harness Harness, now time.Time) *Input {
	data, _ := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxPayload))
	_, _ = io.Copy(io.Discard, r) // or the harness would write to a closed pipe
	f, unread := members(data)
	if f["cursor_version"] != nil {
		harness = Cursor
	}
	in := &Input{name: f.text("hook_event_name"), fields: f, unread: unread}
	in.SessionID, in.Dir = f.text("session_id", "conversation_id"), f.text("cwd")
	if roots := decoded[[]string](f["workspace_roots"]); in.Dir == "" && len(roots) > 0 {
		in.Dir = roots[0]
	}
	family, _, _ := strings.Cut(f.text("model"), "-")
	in.Event = Event{
		Time:      api.At(now),
		Harness:   harness,
		Kind:      kindOf(in.name),
		Session:   digest(in.SessionID),
		Turn:      digest(f.text("prompt_id", "turn_id", "generation_id")),
		Call:      digest(f.text("tool_use_id")),
		Tool:      toolOf(in.name, in.ToolName()),
		Model:     oneOf(families, family),
		Mode:      oneOf(modes, f.text("permission_mode")),
		Reason:    oneOf(reasons, f.text("source", "trigger", "reason", "status", "failure_type", "notification_type")),
		Subagent:  f.text("agent_id", "subagent_id") != "",
		Continued: decoded[bool](f["stop_hook_active"]) || decoded[float64](f["loop_count"]) > 0,
	}
	if ms := cmp.Or(decoded[float64](f["duration_ms"]), decoded[float64](f["duration"])); ms > 0 && ms <= float64(maxDuration.Milliseconds()) {
		in.Milliseconds = int64(ms)
	}
	if in.name == "" && unread != nil {
		in.Kind = Unreadable
	}
	return in
}

// Prompt returns what the user typed.
func (in *Input) Prompt() string { return in.fields.text("prompt") }

// LastMessage returns what the assistant said last, at a Stop or a Response.
func (in *Input) LastMessage() string {
	if in.Kind == Response {
		return in.fields.text("text")
	}
	return in.fields.text("last_assistant_message")
}

// ToolName returns the tool's name as the harness gave it.
func (in *Input) ToolName() string { return in.fields.text("tool_name") }

// ToolInput returns the tool's arguments, which are usually JSON.
func (in *Input) ToolInput() string { return in.fields.shown("tool_input", "command") }

// ToolOutput returns the tool's result, as text or as JSON, or its error.
func (in *Input) ToolOutput() string {
	return in.fields.shown("tool_response", "tool_output", "output", "result_json", "error", "error_message")
}

// Argument returns the first of the named arguments of the tool that is there, as text or as JSON.
func (in *Input) Argument(names ...string) string {
	if in.fields["tool_input"] == nil { // Cursor's events for one kind of tool have them at the top
		return in.fields.shown(names...)
	}
	arguments, _ := members([]byte(in.ToolInput()))
	return arguments.shown(names...)
}

// Unread returns the end of a payload from where it could not be parsed.
func (in *Input) Unread() string { return string(in.unread) }

// An object's members stay undecoded until they are asked for, so one of an odd type spoils no other.
type object map[string]jsontext.Value

// lenient takes what JavaScript writes and reads, such as half of a surrogate pair.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// members splits a JSON object. If it cannot, unread is not nil, and follows the last whole member.
func members(data []byte) (o object, unread []byte) {
	o = object{}
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), lenient())
	if open, err := dec.ReadToken(); err != nil || open.Kind() != '{' {
		return o, append([]byte{}, data...)
	}
	for dec.PeekKind() != '}' {
		start := dec.InputOffset()
		token, err := dec.ReadToken()
		if err != nil {
			return o, data[start:]
		}
		name := token.String()
		value, err := dec.ReadValue()
		if err != nil {
			return o, data[start:]
		}
		end := int(dec.InputOffset())
		o[name] = data[end-len(value) : end]
	}
	return o, nil
}

// text returns the first of the members that is a string with something in it.
func (o object) text(names ...string) string {
	for _, name := range names {
		if s := decoded[string](o[name]); s != "" {
			return s
		}
	}
	return ""
}

// shown is text, but gives a value of another type as JSON.
func (o object) shown(names ...string) string {
	for _, name := range names {
		if kind := o[name].Kind(); kind != 0 && kind != 'n' && kind != '"' {
			return string(o[name])
		}
		if s := o.text(name); s != "" {
			return s
		}
	}
	return ""
}

// decoded returns the zero value for JSON of another type.
func decoded[T any](value jsontext.Value) (v T) {
	if value != nil {
		_ = json.Unmarshal(value, &v, lenient())
	}
	return v
}
