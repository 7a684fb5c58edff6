package hook

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Reply is what a hook has to say. The zero value has no objection. There is no way to approve a tool,
// so the harness's own prompt is never skipped.
type Reply struct {
	// Deny refuses the tool of a BeforeTool event, with this reason for the assistant and the user.
	Deny string
	// Tell gives the assistant a message, where [Input.CanTell]. At a stop, it then goes on.
	Tell string
	// Notice is for the user. Cursor has no place for one.
	Notice string
}

// CanTell reports whether a reply to this event can carry a message to the assistant.
func (in *Input) CanTell() bool {
	switch in.name {
	case "Stop", "PostToolUse", "PostToolUseFailure", "stop", "postToolUse":
		return true
	}
	return false
}

// Answer writes r as the event's harness reads it, without what the event cannot carry.
func (in *Input) Answer(w io.Writer, r Reply) error {
	if in.Kind != BeforeTool {
		r.Deny = ""
	}
	if !in.CanTell() {
		r.Tell = ""
	}
	var answer any
	switch {
	case in.Harness == Cursor:
		answer = in.forCursor(r)
	case r == Reply{}:
		return nil // any output might enter the model's context
	default:
		answer = in.forClaude(r)
	}
	data, err := json.Marshal(answer, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = w.Write(append(data, '\n'))
	}
	return err
}

// forClaude serves Codex too, which fails a reply that has a member it does not know.
func (in *Input) forClaude(r Reply) any {
	type specific struct {
		Event    string `json:"hookEventName"`
		Decision string `json:"permissionDecision,omitzero"`
		Reason   string `json:"permissionDecisionReason,omitzero"`
		Context  string `json:"additionalContext,omitzero"`
	}
	answer := struct {
		Decision string   `json:"decision,omitzero"`
		Reason   string   `json:"reason,omitzero"`
		Specific specific `json:"hookSpecificOutput,omitzero"`
		Notice   string   `json:"systemMessage,omitzero"`
	}{Notice: r.Notice}
	switch {
	case r.Deny != "":
		answer.Specific = specific{Event: in.name, Decision: "deny", Reason: r.Deny}
	case r.Tell != "" && in.Kind == Stop:
		answer.Decision, answer.Reason = "block", r.Tell
	case r.Tell != "":
		answer.Specific = specific{Event: in.name, Context: r.Tell}
	}
	return answer
}

// forCursor gives {} for no objection: Cursor takes silence for a failure, and "allow" would be an opinion.
func (in *Input) forCursor(r Reply) any {
	var answer struct {
		Permission string `json:"permission,omitzero"`
		ToUser     string `json:"user_message,omitzero"`
		ToAgent    string `json:"agent_message,omitzero"`
		FollowUp   string `json:"followup_message,omitzero"`
		Context    string `json:"additional_context,omitzero"`
	}
	switch {
	case r.Deny != "":
		answer.Permission, answer.ToUser, answer.ToAgent = "deny", r.Deny, r.Deny
	case in.Kind == Stop:
		answer.FollowUp = r.Tell
	default:
		answer.Context = r.Tell
	}
	return answer
}
