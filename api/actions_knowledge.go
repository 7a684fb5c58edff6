package api

import (
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Limits of knowledge and memory.
const (
	// MaxSourceBytes bounds a file that is uploaded, which the plane reads in memory.
	MaxSourceBytes = 32 << 20
	// MaxTextBytes bounds a memory, and a turn of a conversation.
	MaxTextBytes = 32 << 10
	// MaxQueryBytes bounds a query and a question, each of whose terms is looked up in every segment of an index.
	MaxQueryBytes = 4 << 10
)

// A Confidential action arrives with users' content, which the plane moves into a blob that no export holds.
// Only its bare form is ever stored, and a denial stores none of its blobs but the evidence that it cites.
type Confidential interface {
	Bare() Action
}

// Kept is the part of a [Confidential] action that the plane fills in. Whatever a caller puts there is replaced.
type Kept struct {
	Content *Blob `json:"content,omitzero" doc:"The plane fills it in."`
}

// Blobs implements [Carrier].
func (k *Kept) Blobs() []*Blob {
	if k.Content == nil {
		return nil
	}
	k.Content = new(*k.Content) // so that a copy of k can be changed alone
	return []*Blob{k.Content}
}

// The kinds of source.
const (
	SourceNote       = "note"
	SourceFile       = "file"
	SourceImage      = "image"
	SourceURL        = "url"
	SourceGit        = "git"
	SourceConfluence = "confluence"
	SourceSheet      = "sheet"
)

// AddSource adds a source, or a new revision of the one at its address.
type AddSource struct {
	Address    string   `json:"address" required:"false" maxLength:"2048" doc:"A URL, which the plane fetches; ROOT:PATH, which only names an upload; or nothing, for a new note."`
	Data       []byte   `json:"data,omitzero" doc:"The file's bytes, or the note's text."`
	Label      string   `json:"label" required:"false" maxLength:"200" doc:"It enters the log. Default: the one that it has, or its file's name."`
	Collection string   `json:"collection" required:"false" maxLength:"63" doc:"Default: the one that it was put in, or else a suggestion."`
	Restore    bool     `json:"restore" required:"false" doc:"Add it even if somebody removed it."`
	Reading    *Reading `json:"reading,omitzero" doc:"The plane fills it in."`
	Kept
}

// UploadAddress returns the one spelling of ROOT:PATH. It is only a name, and nothing is ever opened by it.
func UploadAddress(address string) (string, error) {
	root, rest, _ := strings.Cut(address, ":")
	rest = path.Clean(norm.NFC.String(rest))
	if CheckName(root) != nil || rest == "." || len(rest) > MaxPathBytes || Printable(rest) != rest {
		return "", fmt.Errorf("an address is a URL, or ROOT:PATH with up to %d bytes of characters that can be seen", MaxPathBytes)
	}
	return root + ":" + rest, nil
}

// MaxBody has room for the largest file, in base64.
func (AddSource) MaxBody() int64 { return MaxSourceBytes * 3 / 2 }

// A Reading is the plane's word on what it made of a source.
type Reading struct {
	Kind       string `json:"kind"`
	Name       string `json:"name" doc:"The label, if none is given."`
	Digest     Digest `json:"digest,omitzero" doc:"Of the file or the page. A note's is salted."`
	Upstream   string `json:"upstream,omitzero" doc:"The revision that its host gave."`
	Collection string `json:"collection" doc:"The one suggested."`
	Passages   int    `json:"passages"`
	Secrets    int    `json:"secrets" doc:"The places at which a likely secret was left out."`
	Host       string `json:"host,omitzero" doc:"That of a source which is fetched, as the policy names it if it does."`
	Problem    string `json:"problem,omitzero" doc:"Why it could not be fetched."`
}

// CollectSource is the plane's news of a source that it has fetched again.
type CollectSource struct {
	Source  string  `json:"source"`
	Version int64   `json:"version" doc:"Of its record, when the fetch began."`
	Reading Reading `json:"reading"`
	Kept
}

// AmendSource corrects a source's label or collection.
type AmendSource struct {
	Source     string `json:"source" maxLength:"63"`
	Label      string `json:"label" required:"false" maxLength:"200"`
	Collection string `json:"collection" required:"false" maxLength:"63"`
}

// RankSource sets the standing by which search weighs a source.
type RankSource struct {
	Source   string `json:"source" maxLength:"63"`
	Standing string `json:"standing" maxLength:"63" doc:"One under knowledge.standing in the policy's data."`
}

// RemoveSource leaves a tombstone, and erases the source's content.
type RemoveSource struct {
	Source string `json:"source" maxLength:"63"`
	Pruned bool   `json:"pruned" required:"false" doc:"Its file has gone, and is welcome back."`
}

// VouchSource brings a producer's word on one revision of a source, for one caller.
type VouchSource struct {
	Source string `json:"source" maxLength:"63"`
	Caller string `json:"caller" maxLength:"63"`
	Sealed
}

// VerifySource asks whether a source, as it is now, is authoritative for the caller.
type VerifySource struct {
	Source string `json:"source" maxLength:"63"`
}

// The jobs that can be asked of the index.
const (
	JobRefresh = "refresh" // fetch the remote sources, and index what changed
	JobRebuild = "rebuild" // make it all again, or change nothing
	JobAudit   = "audit"   // embed a sample again, and compare
)

// TendIndex asks for a job, which a plane then does in the background.
type TendIndex struct {
	Job string `json:"job" enum:"refresh,rebuild,audit"`
}

// TeachMemory adds a note to what has been learnt.
type TeachMemory struct {
	Text    string `json:"text,omitzero"`
	About   string `json:"about" required:"false" maxLength:"1100" doc:"Its scope: ticket/T, capability/NAME, graph/NAME or asset/ROOT:PATH. Default: the workspace."`
	Private bool   `json:"private" required:"false" doc:"Only the caller recalls it."`
	Kept
}

// CorrectMemory replaces a note, or puts a correction beside what the log says.
type CorrectMemory struct {
	Memory string `json:"memory" maxLength:"200"`
	Text   string `json:"text,omitzero"`
	Kept
}

// RemoveMemory keeps a memory from being recalled, and erases what was written in it.
type RemoveMemory struct {
	Memory string `json:"memory" maxLength:"200"`
}

// SayTurn adds a turn to a conversation's working memory.
type SayTurn struct {
	Conversation string `json:"conversation" required:"false" maxLength:"63" doc:"Nothing begins one, which has this request's id."`
	Role         string `json:"role" enum:"user,assistant"`
	Text         string `json:"text,omitzero"`
	Pinned       bool   `json:"pinned" required:"false"`
	Kept
}

// PinTurn keeps a turn whole however old it gets, or lets it go.
type PinTurn struct {
	Conversation string `json:"conversation" maxLength:"63"`
	Turn         int    `json:"turn" minimum:"1"`
	Pinned       bool   `json:"pinned"`
}

// FoldTurns has the oldest turns of a conversation summarised and archived.
type FoldTurns struct {
	Conversation string `json:"conversation"`
	Turns        []int  `json:"turns"`
	Summary      Blob   `json:"summary" doc:"Of all that is archived."`
	Archive      Blob   `json:"archive" doc:"These turns, byte for byte."`
}

// Blobs implements [Carrier].
func (f *FoldTurns) Blobs() []*Blob { return []*Blob{&f.Summary, &f.Archive} }

// RemoveConversation erases a conversation.
type RemoveConversation struct {
	Conversation string `json:"conversation" maxLength:"63"`
}

// Bare implements [Confidential].
func (r AddSource) Bare() Action {
	r.Data = nil
	if r.Reading == nil && strings.Contains(r.Address, "://") && strings.ContainsAny(r.Address, "@?") {
		r.Address = "" // until it has been read, it may hold a password or a token
	}
	return r
}

// Bare implements [Confidential].
func (r CollectSource) Bare() Action { return r }

// Bare implements [Confidential].
func (r TeachMemory) Bare() Action { r.Text = ""; return r }

// Bare implements [Confidential].
func (r CorrectMemory) Bare() Action { r.Text = ""; return r }

// Bare implements [Confidential].
func (r SayTurn) Bare() Action { r.Text = ""; return r }

// Bare implements [Confidential].
func (f FoldTurns) Bare() Action { return f }

// Each one's name.

func (AddSource) Action() string          { return "knowledge.add" }
func (CollectSource) Action() string      { return "knowledge.collect" }
func (AmendSource) Action() string        { return "knowledge.amend" }
func (RankSource) Action() string         { return "knowledge.rank" }
func (RemoveSource) Action() string       { return "knowledge.remove" }
func (VouchSource) Action() string        { return "knowledge.vouch" }
func (VerifySource) Action() string       { return "knowledge.verify" }
func (TendIndex) Action() string          { return "knowledge.tend" }
func (TeachMemory) Action() string        { return "memory.teach" }
func (CorrectMemory) Action() string      { return "memory.correct" }
func (RemoveMemory) Action() string       { return "memory.remove" }
func (SayTurn) Action() string            { return "weave.say" }
func (PinTurn) Action() string            { return "weave.pin" }
func (FoldTurns) Action() string          { return "weave.fold" }
func (RemoveConversation) Action() string { return "weave.remove" }
