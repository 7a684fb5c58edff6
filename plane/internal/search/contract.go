package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
)

// canary is embedded with every call. Its vector is in the contract, so a model that changes under its name is caught at once.
const canary = "The artist exported 12 sprites before the review on Friday."

// minPiece bytes fit any model, so a shorter text is not cut.
const minPiece = 64

var (
	// ErrTooLong is for an [Embedder] to return if a text does not fit its model. It must not cut it.
	ErrTooLong = errors.New("a text does not fit the model's context")
	// ErrNoModel is for an [Embedder] to return if the workspace has none at all.
	ErrNoModel = errors.New("no model is in the lane embed; add one, as with `fabric model discover OLLAMA_URL | fabric model add -`")
)

// An Embedder is a way to the model that gives vectors.
type Embedder interface {
	// Model says which would serve now, or why none would. It asks no model.
	Model(context.Context) (Model, error)
	// Embed has that one, and no other, give a vector for each text.
	Embed(ctx context.Context, m Model, texts []string) ([][]float32, error)
}

// A Model is one that gives vectors.
type Model struct {
	Name, Digest string
	Prefixes     record.Prefixes
	Context      int64
	// Agreement is the least cosine between two of its vectors for one text.
	Agreement float64
}

// A contract is one space of vectors.
type contract struct {
	record.EmbeddingContract
	Space  string    `json:"space"`
	Canary []float32 `json:"canary"`
	Began  api.Time  `json:"began"`
	// Context is that for which passages are cut.
	Context int64 `json:"context"`
	// Drift says how the model was found to have changed, after which its vectors are never used.
	Drift string `json:"drift,omitzero"`
	// Refused has the passages for which the model gives no vector.
	Refused []int64 `json:"refused,omitempty"`
	// Rebuild is the request for the one that it is part of, if it is.
	Rebuild int64 `json:"rebuild,omitzero"`
}

// under returns the contract of a space, or nil.
func (m *manifest) under(space string) *contract {
	for _, c := range []*contract{m.Contract, m.Next} {
		if c != nil && c.Space == space {
			return c
		}
	}
	return nil
}

// adopt has a contract, which may be nil, take over. Its making is then the index's last build.
func (m *manifest) adopt(c *contract, now api.Time) {
	if c != nil && c != m.Contract {
		m.Built, m.Took = now, now.Sub(c.Began).Milliseconds()
	}
	m.Contract, m.Next, m.Stalled = c, nil, ""
}

// misfit says why a model's vectors do not compare with a contract's, or nothing. The contract may be nil.
func (c *contract) misfit(m Model) string {
	switch {
	case c == nil:
		return "the passages have no vectors yet"
	case c.Drift != "":
		return c.Drift
	case c.Model != m.Name:
		return fmt.Sprintf("the vectors are from %s, and %s serves now", c.Model, m.Name)
	case c.Digest != m.Digest:
		return fmt.Sprintf("%s has another digest than when it gave the vectors", m.Name)
	case c.Prefixes != m.Prefixes:
		return fmt.Sprintf("%s has other prefixes than when it gave the vectors", m.Name)
	}
	return ""
}

// drift says how a model's vector for the canary differs from the contract's, or nothing.
func (c *contract) drift(m Model, canary []float32) string {
	if len(canary) != c.Dimensions {
		return fmt.Sprintf("%s has drifted: its vectors had %d dimensions, and have %d", m.Name, c.Dimensions, len(canary))
	}
	var cosine float32
	for i, x := range canary {
		cosine += x * c.Canary[i]
	}
	return m.disagreement(cosine)
}

func (m Model) disagreement(cosine float32) string {
	if float64(cosine) >= m.Agreement {
		return ""
	}
	return fmt.Sprintf("%s has drifted: a text's old and new vectors have a cosine of %.3f", m.Name, cosine)
}

// embed returns a vector of unit length for each text, and the canary's. A text that is too long for the
// model is embedded in pieces, and gets their mean. How it is cut does not depend on the other texts.
func embed(ctx context.Context, e Embedder, m Model, prefix string, texts []string) (vectors [][]float32, sign []float32, err error) {
	for finer := 1; ; finer *= 2 {
		inputs, owners, longest := []string{m.Prefixes.Document + canary}, []int{len(texts)}, 0
		for i, text := range texts {
			for _, piece := range pieces(text, finer*int(1+terms.Tokens(prefix+text)/max(m.Context, 1))) {
				inputs, owners, longest = append(inputs, prefix+piece), append(owners, i), max(longest, len(piece))
			}
		}
		given, err := e.Embed(ctx, m, inputs)
		switch tooLong := errors.Is(err, ErrTooLong); {
		case tooLong && len(texts) > 1:
			return embedEach(ctx, e, m, prefix, texts)
		case tooLong && longest > minPiece:
			continue
		case err != nil:
			return nil, nil, err
		}
		if vectors, err = means(given, owners); err != nil {
			return nil, nil, fmt.Errorf("%s %w", m.Name, err)
		}
		return vectors[:len(texts)], vectors[len(texts)], nil
	}
}

func embedEach(ctx context.Context, e Embedder, m Model, prefix string, texts []string) (vectors [][]float32, sign []float32, err error) {
	for i := 0; err == nil && i < len(texts); i++ {
		var one [][]float32
		one, sign, err = embed(ctx, e, m, prefix, texts[i:i+1])
		vectors = append(vectors, one...)
	}
	return vectors, sign, err
}

// means returns one for each owner, of whom the first is the highest.
func means(given [][]float32, owners []int) ([][]float32, error) {
	if len(given) != len(owners) || slices.ContainsFunc(given, func(v []float32) bool { return len(v) != len(given[0]) || !normalise(v) }) {
		return nil, errors.New("gave vectors that are zero, missing or of different sizes")
	}
	sums := make([][]float32, owners[0]+1)
	for i, vector := range given {
		sum := &sums[owners[i]]
		if *sum == nil {
			*sum = make([]float32, len(vector))
		}
		for j, x := range vector {
			(*sum)[j] += x
		}
	}
	if slices.ContainsFunc(sums, func(v []float32) bool { return !normalise(v) }) {
		return nil, errors.New("gave vectors that cancel out")
	}
	return sums, nil
}

func normalise(vector []float32) bool {
	var sum float64
	for _, x := range vector {
		sum += float64(x) * float64(x)
	}
	for i := range vector {
		vector[i] = float32(float64(vector[i]) / math.Sqrt(sum))
	}
	return sum > 0 && !math.IsInf(sum, 0)
}

// pieces cuts a text into about so many, of about one size.
func pieces(text string, count int) (all []string) {
	for ; count > 1 && len(text) > minPiece; count-- {
		n := max(len(text)/count, minPiece/2)
		if space := strings.LastIndexByte(text[:n], ' '); space > n/2 {
			n = space
		}
		for !utf8.RuneStart(text[n]) {
			n--
		}
		all, text = append(all, text[:n]), text[n:]
	}
	return append(all, text)
}

// A Probe is a query's vector.
type Probe struct {
	model          Model
	vector, canary []float32
}

// NewProbe embeds a query.
func NewProbe(ctx context.Context, e Embedder, m Model, query string) (Probe, error) {
	vectors, sign, err := embed(ctx, e, m, m.Prefixes.Query, []string{query})
	if err != nil {
		return Probe{}, err
	}
	return Probe{m, vectors[0], sign}, nil
}
