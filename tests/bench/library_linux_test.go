package bench

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

const (
	// A file has so many sections, each of which is one chunk.
	sections, sectionBytes = 10, 1000
	// few is the collection of one file in a hundred, and rest is that of the others.
	few, rest = "few", "rest"
)

// A library is files of SciFact's sentences, drawn at random. Each section also names a ticket of its own.
type library struct {
	dir       string
	files     int
	sentences []string
}

func writeLibrary(b *testing.B, set sciFact, chunks int) library {
	l := library{dir: b.TempDir(), files: chunks / sections}
	for _, a := range set.abstracts {
		for sentence := range strings.SplitSeq(a.Text, ". ") {
			if sentence = strings.Join(strings.Fields(sentence), " "); len(sentence) > 40 && len(sentence) < 300 {
				l.sentences = append(l.sentences, strings.TrimSuffix(sentence, ".")+".")
			}
		}
	}
	for i := range l.files {
		check(0, os.MkdirAll(filepath.Dir(l.path(i)), 0o700))
		check(0, os.WriteFile(l.path(i), l.text(i), 0o600))
	}
	return l
}

func (l library) path(file int) string {
	collection := rest
	if file%100 == 0 {
		collection = few
	}
	return filepath.Join(l.dir, collection, fmt.Sprint(file, ".md"))
}

func (l library) text(file int) (text []byte) {
	random := rand.New(rand.NewPCG(1, uint64(file)))
	sentence := func() string { return l.sentences[random.IntN(len(l.sentences))] }
	heading := func() string {
		words := strings.Fields(sentence())
		return strings.Join(words[:min(4, len(words))], " ")
	}
	text = fmt.Appendf(nil, "# %s\n", heading())
	for section := range sections {
		text = fmt.Appendf(text, "\n## %s\n\nSee ART-%d.", heading(), file*sections+section)
		for end := len(text) + sectionBytes*9/10; len(text) < end; {
			text = append(append(text, ' '), sentence()...)
		}
		text = append(text, '\n')
	}
	return text
}

// drawQueries returns runs of 3 to 15 words of SciFact's claims, with as many of each length.
func drawQueries(set sciFact, n int) (queries []string) {
	for random := rand.New(rand.NewPCG(2, 0)); len(queries) < n; {
		words, length := strings.Fields(set.queries[random.IntN(len(set.queries))].Text), 3+len(queries)%13
		if len(words) >= length {
			queries = append(queries, strings.Join(words[random.IntN(len(words)-length+1):][:length], " "))
		}
	}
	return queries
}

// A standInEmbedder speaks as Ollama does, and runs no model. Its vectors have the size of nomic-embed-text's. Each is one of
// some centres, plus its hashed words. The least of those hashes picks the centre, so texts that share words tend to share it.
type standInEmbedder struct {
	card    api.ModelCard
	centres [256][768]float32
	// texts leaves out each call's canary. spent is in nanoseconds, and last is when it last answered.
	texts, spent atomic.Int64
	last         atomic.Pointer[time.Time]
}

func serveStandInEmbedder(b *testing.B) *standInEmbedder {
	e, random := new(standInEmbedder), rand.New(rand.NewPCG(3, 0))
	for i := range e.centres {
		for j := range e.centres[i] {
			e.centres[i][j] = float32(random.NormFloat64() / math.Sqrt(float64(len(e.centres[i]))))
		}
	}
	models, mux := standin.NewModels(b, api.Ollama, "stand-in"), http.NewServeMux()
	mux.Handle("/", models.Config.Handler)
	mux.HandleFunc("POST /api/embed", e.embed)
	server := httptest.NewServer(mux)
	b.Cleanup(server.Close)
	e.card = models.Card("stand-in", api.Local, 0.9, api.LaneEmbed)
	e.card.URL = server.URL
	return e
}

func (e *standInEmbedder) embed(w http.ResponseWriter, r *http.Request) {
	began := time.Now()
	var request struct {
		Input []string `json:"input"`
	}
	check(0, json.UnmarshalRead(r.Body, &request))
	var vectors [][]float32
	for _, text := range request.Input {
		vectors = append(vectors, e.vector(text))
	}
	reply := check(json.Marshal(map[string]any{"embeddings": vectors, "prompt_eval_count": standin.InputTokens}))
	e.texts.Add(int64(len(vectors) - 1))
	e.spent.Add(int64(time.Since(began)))
	e.last.Store(new(time.Now()))
	_, _ = w.Write(reply) // the plane may have gone
}

func (e *standInEmbedder) vector(text string) []float32 {
	var hashes []uint32
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		hash := fnv.New32a()
		hash.Write([]byte(word))
		hashes = append(hashes, hash.Sum32())
	}
	vector, step := e.centres[slices.Min(hashes)%uint32(len(e.centres))], float32(1/math.Sqrt(float64(len(hashes))))
	for _, hash := range hashes {
		vector[hash/2%uint32(len(vector))] += step * (1 - 2*float32(hash%2))
	}
	return vector[:]
}

// less returns how long f takes, without the stand-in's own time.
func (e *standInEmbedder) less(f func()) time.Duration {
	spent, began := e.spent.Load(), time.Now()
	f()
	return time.Since(began) - time.Duration(e.spent.Load()-spent)
}
