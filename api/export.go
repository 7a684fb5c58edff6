package api

// The files of an audit export.
const (
	// ExportCheckpoint is the signed note that covers every entry.
	ExportCheckpoint = "checkpoint"
	// ExportEntries has one entry a line. The line, without its newline, is the leaf.
	ExportEntries = "entries.jsonl"
	// ExportLeaves has each leaf's hash in base64, one a line. It proves nothing more
	// than the entries do, and lets a verifier say which of them was changed.
	ExportLeaves = "leaves"
	// ExportBlobs is the folder of the requests, evidence and bundles that entries cite.
	ExportBlobs = "blobs"
)

// ExportBlob returns the name of a blob's file in an export.
func ExportBlob(digest Digest) string { return ExportBlobs + "/" + digest.Hex() }
