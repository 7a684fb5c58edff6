package bench

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

const (
	// referenceVariable names a Python that has bm25s and PyStemmer.
	referenceVariable = "FABRIC_BENCH_BM25S_PYTHON"
	// hits is how many a search gives by default, and the depth of nDCG.
	hits = 10
)

// BenchmarkSciFact scores bm25s, lexical search and fused search by nDCG@10. The vectors are real MiniLM's, and the second
// store is given those that were made for the first. FABRIC_BENCH_VECTORS names a folder that keeps them for another run.
func BenchmarkSciFact(b *testing.B) {
	rig.NeedOllama(b)
	set := readSciFact(b)
	reference, dir := set.score(set.reference(b)), b.TempDir()
	for _, a := range set.abstracts {
		check(0, os.WriteFile(filepath.Join(dir, a.ID+".md"), fmt.Appendf(nil, "# %s\n\n%s\n", a.Title, a.Text), 0o600))
	}
	card := api.ModelCard{
		Name: rig.EmbedModel, API: api.Ollama, Location: api.Local, Context: 512, Capabilities: map[string]float64{api.LaneEmbed: 0.9},
		URL: memoise(b, check(rig.ServeOllama(b)).URL, cmp.Or(os.Getenv("FABRIC_BENCH_VECTORS"), b.TempDir())),
	}
	stores(b, func(b *testing.B, database string) {
		home := rig.ServeApps(b, database)
		client := home.As("admin").Client()
		home.Fabric("knowledge", "add", dir, "--root", "scifact", "--wait").Exits(0)
		lexical := set.score(set.search(b, client, record.Lexical))

		allowed(b.Context(), client, api.AddModel{Card: card})
		var view record.KnowledgeView
		home.Fabric("knowledge", "status", "--wait", "--json").Exits(0).JSON(&view)
		if view.Sources != len(set.abstracts) || !view.Index.Ready {
			b.Fatalf("of %d abstracts, the plane has %+v", len(set.abstracts), view)
		}
		fused := set.score(set.search(b, client, record.Fused))

		b.Logf("%d queries, of %d abstracts in %d chunks", len(set.queries), view.Sources, view.Index.Chunks)
		b.ReportMetric(mean(reference), "bm25s-nDCG")
		b.ReportMetric(mean(lexical), "lexical-nDCG")
		b.ReportMetric(mean(fused), "fused-nDCG")
		reportGain(b, "lexical-less-bm25s", lexical, reference)
		reportGain(b, "fused-less-lexical", fused, lexical)
		b.ReportMetric(0, "ns/op")
	})
}

// A sciText is an abstract or a query.
type sciText struct {
	ID    string `json:"_id"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// sciFact has only the queries that are judged. Each judgement is that an abstract is relevant, with no grade.
type sciFact struct {
	abstracts, queries []sciText
	relevant           map[string][]string
}

func readSciFact(b *testing.B) sciFact {
	fixtures := os.Getenv("FABRIC_FIXTURES")
	if fixtures == "" {
		b.Skip("FABRIC_FIXTURES is not set")
	}
	file := func(name string) []byte { return check(os.ReadFile(filepath.Join(fixtures, "scifact", name))) }
	texts := func(lines []byte) (all []sciText) {
		for line := range bytes.Lines(lines) {
			var t sciText
			check(0, json.Unmarshal(line, &t))
			all = append(all, t)
		}
		return all
	}
	set := sciFact{relevant: map[string][]string{}}
	for line := range strings.Lines(string(file("qrels.tsv"))) {
		if fields := strings.Fields(line); fields[2] == "1" {
			set.relevant[fields[0]] = append(set.relevant[fields[0]], fields[1])
		}
	}
	set.abstracts = texts(check(io.ReadAll(check(gzip.NewReader(bytes.NewReader(file("corpus.jsonl.gz")))))))
	set.queries = slices.DeleteFunc(texts(file("queries.jsonl")), func(q sciText) bool { return set.relevant[q.ID] == nil })
	return set
}

// reference returns the ids that bm25s ranks first for each query. It indexes each abstract whole, with its title.
func (s sciFact) reference(b *testing.B) (rankings [][]string) {
	python := os.Getenv(referenceVariable)
	if python == "" {
		b.Skip(referenceVariable + " is not set to a Python that has bm25s and PyStemmer")
	}
	var documents, queries []string
	for _, a := range s.abstracts {
		documents = append(documents, a.Title+" "+a.Text)
	}
	for _, q := range s.queries {
		queries = append(queries, q.Text)
	}
	cmd := exec.CommandContext(b.Context(), python, filepath.Join("testdata", "reference.py"))
	cmd.Stdin = bytes.NewReader(check(json.Marshal(map[string]any{"documents": documents, "queries": queries, "k": hits})))
	var found [][]int
	rig.Run(b, cmd).Exits(0).JSON(&found)
	for _, positions := range found {
		var ids []string
		for _, at := range positions {
			ids = append(ids, s.abstracts[at].ID)
		}
		rankings = append(rankings, ids)
	}
	return rankings
}

// search returns the ids among each query's ten passages. An abstract counts once, so a ranking may be shorter than the reference's.
func (s sciFact) search(b *testing.B, client *api.Client, mode string) (rankings [][]string) {
	for _, q := range s.queries {
		var ids []string
		for _, hit := range searchAs(b, client, mode, api.Search{Query: q.Text, K: hits}).Hits {
			if id := strings.TrimSuffix(strings.TrimPrefix(hit.Source, "scifact:"), ".md"); !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		rankings = append(rankings, ids)
	}
	return rankings
}

// searchAs fails the benchmark if a search is in another mode than the one that is being measured.
func searchAs(b *testing.B, client *api.Client, mode string, s api.Search) (found record.Found) {
	if check(0, client.SearchKnowledge(b.Context(), s, &found)); found.Mode != mode {
		b.Fatalf("a search for %q was %s: %s", s.Query, found.Mode, found.Why)
	}
	return found
}

// score returns each query's nDCG.
func (s sciFact) score(rankings [][]string) (scores []float64) {
	for i, q := range s.queries {
		var gain, ideal float64
		for rank := range hits {
			discount := 1 / math.Log2(float64(rank+2))
			if rank < len(rankings[i]) && slices.Contains(s.relevant[q.ID], rankings[i][rank]) {
				gain += discount
			}
			if rank < len(s.relevant[q.ID]) {
				ideal += discount
			}
		}
		scores = append(scores, gain/ideal)
	}
	return scores
}

func mean(values []float64) (m float64) {
	for _, v := range values {
		m += v / float64(len(values))
	}
	return m
}

// reportGain gives a difference with its standard error over the queries, which says how far other queries would bear it out.
func reportGain(b *testing.B, name string, ours, theirs []float64) {
	gain, squares := mean(ours)-mean(theirs), 0.0
	for i := range ours {
		off := ours[i] - theirs[i] - gain
		squares += off * off
	}
	b.ReportMetric(gain, name)
	b.ReportMetric(math.Sqrt(squares/float64(len(ours)*(len(ours)-1))), name+"-error")
}

// memoise returns the URL of a proxy that asks Ollama for each text's vector once, and keeps it in a folder.
// All else passes through, as does the refusal of a text that is too long.
func memoise(b *testing.B, ollama, dir string) string {
	check(0, os.MkdirAll(dir, 0o700))
	type reply struct {
		Embeddings []api.JSON `json:"embeddings"`
		Tokens     int        `json:"prompt_eval_count"`
	}
	mux := http.NewServeMux()
	mux.Handle("/", httputil.NewSingleHostReverseProxy(check(url.Parse(ollama))))
	mux.HandleFunc("POST /api/embed", func(w http.ResponseWriter, r *http.Request) {
		var request map[string]any
		check(0, json.UnmarshalRead(r.Body, &request))
		var all reply
		for _, text := range request["input"].([]any) {
			request["input"] = text
			body := check(json.Marshal(request, json.Deterministic(true)))
			name := filepath.Join(dir, api.DigestOf(body).Hex())
			var one reply
			if kept, err := os.ReadFile(name); err != nil || json.Unmarshal(kept, &one) != nil {
				response, err := http.Post(ollama+r.URL.Path, "application/json", bytes.NewReader(body))
				check(0, err)
				data := check(io.ReadAll(response.Body))
				if check(0, response.Body.Close()); response.StatusCode != http.StatusOK {
					http.Error(w, string(data), response.StatusCode)
					return
				}
				check(0, cmp.Or(json.Unmarshal(data, &one), os.WriteFile(name, data, 0o600)))
			}
			all.Embeddings, all.Tokens = append(all.Embeddings, one.Embeddings...), all.Tokens+one.Tokens
		}
		_ = json.MarshalWrite(w, all) // the plane may have gone
	})
	server := httptest.NewServer(mux)
	b.Cleanup(server.Close)
	return server.URL
}
