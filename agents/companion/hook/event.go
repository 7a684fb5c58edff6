// Package hook reads what Claude Code, Codex and Cursor send to a hook, and writes what they take back.
//
// An [Event] may be kept. Each of its strings is a constant of this program or a digest, so nothing that
// a payload says can reach it. The rest of an [Input] is the user's content, and is only held in memory.
package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// A Harness runs a coding assistant.
type Harness string

// The harnesses.
const (
	Claude Harness = "claude"
	Codex  Harness = "codex"
	Cursor Harness = "cursor"
)

// Harnesses lists them.
var Harnesses = []Harness{Claude, Codex, Cursor}

// A Kind is what happened, whatever the harness calls it.
type Kind string

// The kinds of event.
const (
	SessionStart  Kind = "session_start"
	SessionEnd    Kind = "session_end"
	Prompt        Kind = "prompt"
	BeforeTool    Kind = "before_tool"
	Permission    Kind = "permission" // the harness asks its user
	AfterTool     Kind = "after_tool"
	ToolFailed    Kind = "tool_failed"
	Response      Kind = "response" // Cursor sends the assistant's message on its own, before Stop
	Stop          Kind = "stop"
	SubagentStart Kind = "subagent_start"
	SubagentStop  Kind = "subagent_stop"
	Compact       Kind = "compact"
	Notification  Kind = "notification"
	Unknown       Kind = "unknown"
	Unreadable    Kind = "unreadable"
)

// A Tool is what a tool does, whatever the harness calls it.
type Tool string

// The kinds of tool.
const (
	Shell     Tool = "shell"
	ReadFile  Tool = "read"
	Edit      Tool = "edit"
	Patch     Tool = "patch" // edits, adds and deletes files
	Delete    Tool = "delete"
	Search    Tool = "search"
	Web       Tool = "web"
	Delegate  Tool = "delegate"
	MCP       Tool = "mcp"
	OtherTool Tool = "other"
)

// An Event is the one shape of metadata, and a line of the log.
type Event struct {
	Time    api.Time `json:"time"`
	Harness Harness  `json:"harness"`
	Kind    Kind     `json:"event"`
	// Session, Turn and Call are digests of the harness's ids.
	Session string `json:"session,omitzero"`
	Turn    string `json:"turn,omitzero"`
	Call    string `json:"call,omitzero"`
	Tool    Tool   `json:"tool,omitzero"`
	// Model is a family, since the name of a private deployment is whatever its owner chose.
	Model string `json:"model,omitzero"`
	// Mode is the harness's mode of permission.
	Mode string `json:"mode,omitzero"`
	// Reason is why a session started or ended, how a turn ended ("aborted"), or how a tool failed.
	Reason string `json:"reason,omitzero"`
	// Subagent says that the event is a delegate's.
	Subagent bool `json:"subagent,omitzero"`
	// Continued says, at a stop, that a hook has made this turn go on before.
	Continued    bool  `json:"continued,omitzero"`
	Milliseconds int64 `json:"duration_ms,omitzero"`
	// Classes and Verdict are the gate's, for a material action.
	Classes []string `json:"classes,omitzero"`
	Verdict string   `json:"verdict,omitzero"`
}

// other stands for a value that is not in its list.
const other = "other"

var (
	families = []string{"claude", "gpt", "composer", "gemini", "grok"}
	modes    = []string{"default", "plan", "acceptEdits", "auto", "dontAsk", "bypassPermissions"}
	reasons  = []string{
		"startup", "resume", "clear", "compact", "fork", "manual", "auto", "logout", "prompt_input_exit",
		"completed", "aborted", "error", "window_close", "user_close", "timeout", "permission_denied",
		"idle_prompt", "permission_prompt",
	}
)

func kindOf(name string) Kind {
	switch name {
	case "SessionStart", "sessionStart":
		return SessionStart
	case "SessionEnd", "sessionEnd":
		return SessionEnd
	case "UserPromptSubmit", "beforeSubmitPrompt":
		return Prompt
	case "PreToolUse", "preToolUse", "beforeShellExecution", "beforeMCPExecution", "beforeReadFile":
		return BeforeTool
	case "PermissionRequest":
		return Permission
	case "PostToolUse", "postToolUse", "afterShellExecution", "afterMCPExecution", "afterFileEdit":
		return AfterTool
	case "PostToolUseFailure", "postToolUseFailure":
		return ToolFailed
	case "afterAgentResponse":
		return Response
	case "Stop", "stop":
		return Stop
	case "SubagentStart", "subagentStart":
		return SubagentStart
	case "SubagentStop", "subagentStop":
		return SubagentStop
	case "PreCompact", "preCompact":
		return Compact
	case "Notification":
		return Notification
	}
	return Unknown
}

// toolOf takes the event's name too, since Cursor has events of their own for some tools.
func toolOf(event, name string) Tool {
	switch event {
	case "beforeShellExecution", "afterShellExecution":
		return Shell
	case "beforeMCPExecution", "afterMCPExecution":
		return MCP
	case "beforeReadFile":
		return ReadFile
	case "afterFileEdit":
		return Edit
	}
	switch name {
	case "":
		return ""
	case "Bash", "Shell", "PowerShell", "Monitor":
		return Shell
	case "Read":
		return ReadFile
	case "Edit", "MultiEdit", "NotebookEdit", "Write", "StrReplace":
		return Edit
	case "apply_patch", "ApplyPatch":
		return Patch
	case "Delete":
		return Delete
	case "Grep", "Glob":
		return Search
	case "WebFetch", "WebSearch":
		return Web
	case "Agent", "Task":
		return Delegate
	}
	if strings.HasPrefix(name, "mcp__") || strings.HasPrefix(name, "MCP:") {
		return MCP
	}
	return OtherTool
}

func oneOf(list []string, value string) string {
	if value == "" || slices.Contains(list, value) {
		return value
	}
	return other
}

// digest lets lines be matched by an id without showing it.
func digest(id string) string {
	if id == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:8])
}
