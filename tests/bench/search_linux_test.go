package bench

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

const (
	// searches is how many different queries are timed each way.
	searches = 390
	// changes is how many files are changed, one after another.
	changes = 5
)

// BenchmarkSearch indexes FABRIC_BENCH_CHUNKS chunks, by default 100,000, and a tenth as many in another plane. It then searches
// and changes the larger index. Vectors come from a stand-in, whose own time is left out of every figure.
func BenchmarkSearch(b *testing.B) {
	set, chunks := readSciFact(b), setting("FABRIC_BENCH_CHUNKS", 100_000)
	queries := drawQueries(set, searches)
	stores(b, func(b *testing.B, database string) {
		embedder, another := serveStandInEmbedder(b), database
		if database != "sqlite" {
			another = rig.Database(b)
		}
		small := newShelf(b, another, writeLibrary(b, set, chunks/10), embedder)
		tenthLexical, tenthVectors := small.index()
		small.home.Plane.Kill()

		s := newShelf(b, database, writeLibrary(b, set, chunks), embedder)
		lexical, vectors := s.index()
		s.reportGrowth("words", tenthLexical, lexical)
		s.reportGrowth("vectors", tenthVectors, vectors)
		b.ReportMetric(indexMB(b, s.home, database), "index-MB")
		b.ReportMetric(highWaterMB(s.home.Plane.Process.Pid), "indexing-peak-MB")

		s.restart(queries[0])
		s.timeSearches("lexical", record.Lexical, queries, api.Search{Lexical: true})
		s.timeSearches("fused", record.Fused, queries, api.Search{})
		s.timeSearches("collection", record.Fused, queries, api.Search{Collection: few})
		s.timeChanges()
		b.ReportMetric(highWaterMB(s.home.Plane.Process.Pid), "serving-peak-MB")
		b.ReportMetric(0, "ns/op")
	})
}

// A shelf is a plane that is given a library.
type shelf struct {
	*testing.B
	library
	home     *rig.Apps
	client   *api.Client
	embedder *standInEmbedder
}

func newShelf(b *testing.B, database string, l library, embedder *standInEmbedder) *shelf {
	home := rig.ServeApps(b, database)
	return &shelf{b, l, home, home.As("admin").Client(), embedder}
}

func (s *shelf) add(collection string, flags ...string) {
	s.home.Fabric(append([]string{"knowledge", "add", filepath.Join(s.dir, collection), "--root", collection, "--collection", collection}, flags...)...).Exits(0)
}

// ready returns once every chunk has its vector. A title that reads as a link is one more chunk.
func (s *shelf) ready() {
	var view record.KnowledgeView
	s.home.Fabric("knowledge", "status", "--wait", "--json").Exits(0).JSON(&view)
	if x := view.Index; !x.Ready || x.Chunks < s.files*sections || x.Embedded != x.Chunks {
		s.Fatalf("of %d files, the index is %+v", s.files, x)
	}
}

// index returns how long it takes to add the files with no model, and then how much longer to give them vectors.
func (s *shelf) index() (lexical, vectors time.Duration) {
	began := time.Now()
	s.add(few)
	s.add(rest, "--wait")
	lexical = time.Since(began)
	vectors = s.embedder.less(func() {
		allowed(s.Context(), s.client, api.AddModel{Card: s.embedder.card})
		s.ready()
	})
	// The command looks only once a second, which would flatter the ratio.
	return lexical, vectors - time.Since(*s.embedder.last.Load())
}

func (s *shelf) reportGrowth(name string, tenth, whole time.Duration) {
	s.ReportMetric(tenth.Seconds(), name+"-tenth-s")
	s.ReportMetric(whole.Seconds(), name+"-s")
	s.ReportMetric(whole.Seconds()/tenth.Seconds(), name+"-ratio")
}

// restart times a new plane's start, and its first search. The files are in the page cache.
func (s *shelf) restart(query string) {
	s.home.Plane.Kill()
	began := time.Now()
	s.home.Plane = s.home.Serve()
	s.ReportMetric(milliseconds(time.Since(began)), "start-ms")
	s.client = s.home.As("admin").Client()
	s.ReportMetric(milliseconds(s.timeSearch(record.Fused, api.Search{Query: query})), "first-ms")
}

func (s *shelf) timeSearch(mode string, search api.Search) time.Duration {
	return s.embedder.less(func() {
		if found := searchAs(s.B, s.client, mode, search); mode == record.Fused && len(found.Hits) != hits {
			s.Fatalf("%+v has %d hits", search, len(found.Hits))
		}
	})
}

func (s *shelf) timeSearches(name, mode string, queries []string, search api.Search) {
	var all sample
	for _, search.Query = range queries {
		all.latencies = append(all.latencies, s.timeSearch(mode, search))
	}
	all = pooled([]sample{all})
	s.ReportMetric(all.percentile(50), name+"-p50-ms")
	s.ReportMetric(all.percentile(95), name+"-p95-ms")
}

// timeChanges reports the median time from sending a file with one more word to finding that word, and the texts that were embedded
// for each. It then times the whole of `knowledge add` on the folder, in which one more file has changed.
func (s *shelf) timeChanges() {
	change := func(n int) (file int, word string, text []byte) {
		file, word = n*s.files/(changes+1)|1, "zq"+strings.Repeat("x", n)
		text = fmt.Appendf(s.text(file), "%s\n", word)
		check(0, os.WriteFile(s.path(file), text, 0o600))
		return file, word, text
	}
	var all sample
	before := s.embedder.texts.Load()
	for n := range changes {
		// The plane pauses after each pass, and a change that comes alone does not meet that.
		time.Sleep(time.Second)
		file, word, text := change(n)
		began := time.Now()
		allowed(s.Context(), s.client, api.AddSource{Address: rest + ":" + filepath.Base(s.path(file)), Data: text})
		for len(searchAs(s.B, s.client, record.Lexical, api.Search{Query: word, Lexical: true}).Hits) == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		all.latencies = append(all.latencies, time.Since(began))
		s.ready()
	}
	s.ReportMetric(pooled([]sample{all}).percentile(50), "change-ms")
	s.ReportMetric(float64(s.embedder.texts.Load()-before)/changes, "change-texts")

	change(changes)
	s.ReportMetric(s.embedder.less(func() { s.add(rest, "--wait") }).Seconds(), "add-again-s")
}

// indexMB is the room that passages, postings and vectors take, without the log and the sources.
func indexMB(b *testing.B, home *rig.Apps, database string) float64 {
	var size int64
	if database == "sqlite" {
		check(0, filepath.WalkDir(filepath.Join(home.Dir, "plane", "log.db.search"), func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				size += check(entry.Info()).Size()
			}
			return err
		}))
	} else {
		conn := check(pgx.Connect(b.Context(), database))
		check(0, conn.QueryRow(b.Context(), `SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class WHERE relkind = 'r' AND relname LIKE 'search\_%'`).Scan(&size))
		check(0, conn.Close(b.Context()))
	}
	return float64(size) / 1e6
}
