package record

import "github.com/fabric-intelligence/fabric/api"

// The kinds of record about knowledge and memory.
const (
	KindSource       = "source"
	KindVoucher      = "voucher"
	KindChore        = "chore"
	KindMemory       = "memory"
	KindConversation = "conversation"
)

// A source is active, degraded or unavailable. It, a memory and a conversation end as removed.
const (
	Degraded    State = "degraded"    // its host fails, and its last revision is still searched
	Unavailable State = "unavailable" // it has never been read
	Removed     State = "removed"
)

// A Source is one document of the knowledge base. It is kept under [SourceID].
type Source struct {
	Meta
	State      State      `json:"state"`
	Type       string     `json:"type" doc:"note, file, image, url, git, confluence or sheet."`
	Address    string     `json:"address"`
	Label      string     `json:"label"`
	Collection string     `json:"collection"`
	Suggested  bool       `json:"suggested" doc:"Nobody has chosen its collection."`
	Standing   string     `json:"standing"`
	Principal  string     `json:"principal" doc:"Who first added it."`
	Revision   int64      `json:"revision" doc:"It rises with each new digest."`
	Erased     int64      `json:"erased" doc:"The revision that was last removed."`
	Digest     api.Digest `json:"digest,omitzero" doc:"Of the file or the page. A note's is salted."`
	Upstream   string     `json:"upstream,omitzero" doc:"The revision that its host gave."`
	Content    api.Digest `json:"content,omitzero" doc:"The blob of its document."`
	Author     string     `json:"author,omitzero" doc:"Who brought this revision."`
	Since      api.Time   `json:"since" doc:"When it came to this revision, or was removed."`
	Passages   int        `json:"passages"`
	Secrets    int        `json:"secrets" doc:"The places at which a likely secret was left out."`
	Problem    string     `json:"problem,omitzero" doc:"Why it could not be fetched."`
	Pruned     bool       `json:"pruned,omitzero" doc:"It was removed only because its file had gone."`
}

// SourceID names the record of the source at an address.
func SourceID(address string) string { return "s" + api.DigestOf([]byte(address)).Hex()[:24] }

// Remote reports whether the plane fetches the source itself.
func (s Source) Remote() bool {
	return s.Type != api.SourceNote && s.Type != api.SourceFile && s.Type != api.SourceImage
}

// A Vouch is a producer's word that one revision of a source is right, for one caller to rely on.
type Vouch struct {
	Scope
	Source   string     `json:"source" doc:"Its address."`
	Revision int64      `json:"revision"`
	Digest   api.Digest `json:"digest"`
	Caller   string     `json:"caller"`
	Expires  api.Time   `json:"expires"`
}

// Type implements [Predicate].
func (Vouch) Type() string { return "vouch" }

// A Voucher points at the latest [Vouch] for a source and a caller. It is kept under [VoucherID].
type Voucher struct {
	Meta
	Signer   string     `json:"signer"`
	Evidence api.Digest `json:"evidence"`
	Revision int64      `json:"revision"`
	Expires  api.Time   `json:"expires"`
}

// VoucherID names a [Voucher].
func VoucherID(source, caller string) string { return source + "/" + caller }

// A Chore is the latest request for one of the index's jobs, under whose name it is kept.
type Chore struct {
	Meta
	Principal string   `json:"principal"`
	Since     api.Time `json:"since"`
}

// A Memory is a taught note, under the id of its request. Under the key of another record, such as
// operation/ID, it is a correction or a removal of what was learnt from that.
type Memory struct {
	Meta
	State     State      `json:"state"`
	Principal string     `json:"principal" doc:"Who first wrote it."`
	Author    string     `json:"author" doc:"Who last did."`
	About     string     `json:"about"`
	Private   bool       `json:"private"`
	Revision  int64      `json:"revision"`
	Content   api.Digest `json:"content,omitzero" doc:"The blob of its text."`
	Since     api.Time   `json:"since"`
	Fractal   *Fractal   `json:"fractal,omitzero"`
}

// A Conversation is the working memory of one. It is kept under the id of the request that began it.
type Conversation struct {
	Meta
	State     State        `json:"state"`
	Principal string       `json:"principal"`
	Since     api.Time     `json:"since" doc:"Its last change."`
	Count     int          `json:"count" doc:"Of all its turns."`
	Turns     []TurnLine   `json:"turns" doc:"Those that are whole: the recent and the pinned."`
	Summary   api.Digest   `json:"summary,omitzero" doc:"Of those that are archived."`
	Archives  []api.Digest `json:"archives"`
	Hash      string       `json:"hash" doc:"SHA-256 of the hash before and of its last change."`
}

// A TurnLine points at one turn's text.
type TurnLine struct {
	Turn    int        `json:"turn"`
	Role    string     `json:"role"`
	Content api.Digest `json:"content"`
	Pinned  bool       `json:"pinned"`
}

// An Archive is the blob of some turns.
type Archive struct {
	Turns []ArchivedTurn `json:"turns"`
}

// An ArchivedTurn has its own blob's bytes, so that its digest in the log can still be checked.
type ArchivedTurn struct {
	TurnLine
	Blob []byte `json:"blob"`
}

// Words are the blob of a memory, a turn or a summary, without its secrets.
type Words struct {
	Text string `json:"text"`
	// Model is set if one wrote it.
	Model string `json:"model,omitzero"`
	Salt  string `json:"salt"`
}

func (Source) Kind() string       { return KindSource }
func (Voucher) Kind() string      { return KindVoucher }
func (Chore) Kind() string        { return KindChore }
func (Memory) Kind() string       { return KindMemory }
func (Conversation) Kind() string { return KindConversation }
