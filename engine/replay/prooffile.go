package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"testing/fstest"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// ProofFormat names the layout of a [Proof], and the rules by which its chain is walked.
const ProofFormat = "fabric-proof/1"

const proofName = "fabric-proof.json"

// ProofMagic is the gzip header with which [Proof.Encode] begins.
const ProofMagic = "\x1f\x8b\x08\x08\x00\x00\x00\x00\x00\xff" + proofName

// What a proof may cost.
const (
	// MaxProofBytes bounds it once expanded. It has room for the largest bundle and the largest decision.
	MaxProofBytes = 64 << 20
	// MaxProofSteps is a hundred times what a commissioned write needs.
	MaxProofSteps = 5000
	// maxProofTokens keeps a list of empty objects from growing many times over when it is decoded.
	maxProofTokens = 1 << 19
)

// ErrProofTooLarge means that a chain does not fit in a proof.
var ErrProofTooLarge = fmt.Errorf("a proof may have %d steps and %d MiB", MaxProofSteps, MaxProofBytes>>20)

// A Proof is the chain behind one operation. Its file is its JSON, compressed with gzip.
type Proof struct {
	Format string `json:"format"`
	api.Witnessed
	// Extends proves that the checkpoint extends those which agents put in their receipts, by size.
	Extends map[int64][]tlog.Hash `json:"extends"`
	// Asked is the audit.prove that allowed the proof. What it read fixes the operation, and how far
	// that had come. The operation does not rest on it, so it is not decided again.
	Asked Included `json:"asked"`
	// Steps are in order of index.
	Steps []Included `json:"steps"`
	// Blobs are the steps' requests and evidence, and the values that they read.
	Blobs map[api.Digest]string `json:"blobs"`
	// Bundles are in the order in which the steps first cite them.
	Bundles []BundleChange `json:"bundles"`
}

// Included is a leaf, with its path to the checkpoint's root.
type Included struct {
	Entry     string      `json:"entry"`
	Inclusion []tlog.Hash `json:"inclusion"`
}

// A BundleChange is a bundle, as a JSON merge patch of the one before it. Bundles are large, and mostly alike.
type BundleChange struct {
	Digest api.Digest         `json:"digest"`
	Files  map[string]*string `json:"files"`
}

func bundleChange(digest api.Digest, from, to engine.Files) BundleChange {
	change := BundleChange{digest, map[string]*string{}}
	for name := range from {
		change.Files[name] = nil
	}
	for name, text := range to {
		change.Files[name] = &text
		if old, ok := from[name]; ok && old == text {
			delete(change.Files, name)
		}
	}
	return change
}

// Encode returns the proof's file.
func (p *Proof) Encode() ([]byte, error) {
	text, err := api.Marshal(p)
	if err != nil {
		return nil, err
	}
	if tooLarge(text) {
		return nil, ErrProofTooLarge
	}
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	w.Name = proofName
	_, err = w.Write(append(text, '\n'))
	err = errors.Join(err, w.Close())
	return file.Bytes(), err
}

// DecodeProof reads a proof's file, which may have been expanded. It checks only the form.
func DecodeProof(file io.Reader) (*Proof, error) {
	buffered := bufio.NewReader(io.LimitReader(file, MaxProofBytes+1))
	var in io.Reader = buffered
	switch start, _ := buffered.Peek(2); { // an error comes again with the next read
	case bytes.Equal(start, []byte{0x1f, 0x8b}):
		expanded, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, damaged(err)
		}
		in = expanded
	case !bytes.HasPrefix(start, []byte("{")):
		return nil, errors.New("it is not a proof; name the file that `fabric audit prove` made, or an export's folder")
	}
	text, err := io.ReadAll(io.LimitReader(in, MaxProofBytes+1))
	switch {
	case err != nil:
		return nil, damaged(err)
	case tooLarge(text):
		return nil, fmt.Errorf("it is too large: %w", ErrProofTooLarge)
	}
	var head struct {
		Format string `json:"format"`
	}
	if json.Unmarshal(text, &head) == nil && head.Format != ProofFormat {
		return nil, fmt.Errorf("its format is %.40q, and this verifier knows only %s", head.Format, ProofFormat)
	}
	p := new(Proof)
	if err := api.Unmarshal(text, p); err != nil {
		return nil, fmt.Errorf("it is not a proof: %w", err)
	}
	if len(p.Steps) > MaxProofSteps {
		return nil, fmt.Errorf("it is too large: %w", ErrProofTooLarge)
	}
	return p, nil
}

func damaged(err error) error {
	return fmt.Errorf("it is damaged or cut short (%w); get another copy", err)
}

func tooLarge(text []byte) bool {
	if len(text) >= MaxProofBytes {
		return true
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(text))
	for range maxProofTokens {
		if _, err := dec.ReadToken(); err != nil {
			return false // at its end, or where decoding will say what is wrong
		}
	}
	return true
}

// proofBlobs shows a proof's blobs and bundles as an export's folder has them.
type proofBlobs struct{ *Proof }

func (p proofBlobs) Open(name string) (fs.File, error) {
	digest, _ := api.ParseDigest(path.Base(name)) // no blob is under the empty digest
	folder := fstest.MapFS{}
	if text, ok := p.Blobs[digest]; ok {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	} else if i := slices.IndexFunc(p.Bundles, func(b BundleChange) bool { return b.Digest == digest }); i >= 0 {
		files := engine.Files{}
		for _, change := range p.Bundles[:i+1] {
			for file, text := range change.Files {
				if delete(files, file); text != nil {
					files[file] = *text
				}
			}
		}
		data, err := files.Canonical()
		if err != nil {
			return nil, err
		}
		folder[name] = &fstest.MapFile{Data: data}
	}
	return folder.Open(name)
}
