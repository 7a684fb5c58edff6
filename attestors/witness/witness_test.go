package witness

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
)

const origin = "test/log"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A testLog signs any tree, given as a letter for each entry.
type testLog struct {
	note.Signer
	trust api.Trust
}

func newLog() testLog {
	secret, public, err := note.GenerateKey(rand.Reader, origin)
	return testLog{must(note.NewSigner(must(secret, err))), api.Trust{Origin: origin, LogKey: public}}
}

func treeOf(letters string) (tlog.Tree, tlog.HashReaderFunc) {
	var frontier proof.Frontier
	var stored []tlog.Hash
	for _, letter := range []byte(letters) {
		stored = append(stored, frontier.Append(tlog.RecordHash([]byte{letter}))...)
	}
	return frontier.Tree(), func(indexes []int64) (hashes []tlog.Hash, _ error) {
		for _, i := range indexes {
			hashes = append(hashes, stored[i])
		}
		return hashes, nil
	}
}

func textOf(letters string) string {
	tree, _ := treeOf(letters)
	return fmt.Sprintf("%s\n%d\n%s\n", origin, tree.N, tree.Hash)
}

func (l testLog) sign(text string) string { return string(must(note.Sign(&note.Note{Text: text}, l))) }

var placeholder = regexp.MustCompile(`\{(\w+) (.*?)\}`)

// expand fills in a body, as testdata/cases.yaml describes.
func (l testLog) expand(body string) string {
	hash := tlog.RecordHash(nil).String()
	return placeholder.ReplaceAllStringFunc(body, func(match string) (text string) {
		parts := placeholder.FindStringSubmatch(match)
		switch what := parts[2]; parts[1] {
		case "checkpoint":
			return l.sign(textOf(what))
		case "forged":
			return newLog().sign(textOf(what))
		case "altered":
			return textOf(what) + strings.TrimPrefix(l.sign(textOf("z")), textOf("z"))
		case "signed":
			return l.sign(strings.NewReplacer("|", "\n", "ROOT", hash).Replace(what))
		case "hashes":
			return strings.Repeat(hash+"\n", must(strconv.Atoi(what)))
		default:
			old, letters, _ := strings.Cut(what, " ")
			tree, stored := treeOf(letters)
			for _, h := range must(tlog.ProveTree(tree.N, must(strconv.ParseInt(old, 10, 64)), stored)) {
				text += h.String() + "\n"
			}
			return text
		}
	})
}

// A bench is a witness of one log.
type bench struct {
	*testing.T
	*Witness
	testLog
	dir  string
	said bytes.Buffer
}

func newBench(t *testing.T) *bench {
	b := &bench{T: t, testLog: newLog(), dir: t.TempDir()}
	must(0, b.open())
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func (b *bench) open() error {
	w, err := Open(b.dir, "ash", []api.Trust{b.trust}, slog.New(slog.NewTextHandler(&b.said, nil)))
	if err == nil {
		b.Witness = w
	}
	return err
}

func (b *bench) call(method, path, body string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	b.Handler().ServeHTTP(reply, httptest.NewRequest(method, path, strings.NewReader(b.expand(body))))
	return reply
}

func (b *bench) post(body string, want int) *httptest.ResponseRecorder {
	b.Helper()
	reply := b.call(http.MethodPost, "/add-checkpoint", body)
	if reply.Code != want {
		b.Fatalf("got %d %s, want %d", reply.Code, reply.Body, want)
	}
	return reply
}

// holds checks what a monitor is shown.
func (b *bench) holds(letters *string) {
	b.Helper()
	reply := b.call(http.MethodGet, fmt.Sprintf("/%x/checkpoint", sha256.Sum256([]byte(origin))), "")
	if letters == nil {
		if reply.Code != http.StatusNotFound {
			b.Fatalf("with nothing cosigned, a monitor got %d %s", reply.Code, reply.Body)
		}
		return
	}
	line, ok := strings.CutPrefix(reply.Body.String(), b.sign(textOf(*letters)))
	if !ok {
		b.Fatalf("a monitor got %d %s, want the tree %q", reply.Code, reply.Body, *letters)
	}
	b.cosigns(line, *letters)
}

// cosigns checks a line by the letter of C2SP's tlog-cosignature, without the library that made it.
func (b *bench) cosigns(line, letters string) {
	b.Helper()
	parts := strings.SplitN(b.Key, "+", 3)
	key := must(base64.StdEncoding.DecodeString(parts[2]))
	id := sha256.Sum256(append([]byte("ash\n"), key...))
	payload, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(line, "— ash "))
	if err != nil || len(payload) != 4+8+64 || !strings.HasSuffix(line, "\n") || key[0] != 0x04 ||
		parts[1] != fmt.Sprintf("%x", id[:4]) || !bytes.HasPrefix(payload, id[:4]) ||
		!ed25519.Verify(key[1:], fmt.Appendf(nil, "cosignature/v1\ntime %d\n%s", binary.BigEndian.Uint64(payload[4:]), textOf(letters)), payload[12:]) {
		b.Fatalf("%q is not the cosignature of %q by %s", line, letters, b.Key)
	}
}

func TestConformance(t *testing.T) {
	var cases []struct {
		Name   string  `json:"name"`
		After  *string `json:"after"`
		Body   string  `json:"body"`
		Status int     `json:"status"`
		Says   string  `json:"says"`
		Holds  *string `json:"holds"`
		Keeps  string  `json:"keeps"`
	}
	must(0, api.UnmarshalFile(must(os.ReadFile("testdata/cases.yaml")), &cases))
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			b := newBench(t)
			if c.After != nil {
				b.post("old 0\n\n{checkpoint "+*c.After+"}", http.StatusOK)
			}
			reply := b.post(c.Body, c.Status)
			switch text := reply.Body.String(); {
			case c.Status == http.StatusOK:
				b.cosigns(text, *c.Holds)
				c.After = c.Holds
			case c.Status == http.StatusConflict && (text != c.Says || reply.Header().Get("Content-Type") != "text/x.tlog.size"):
				t.Errorf("got %q as %s", text, reply.Header().Get("Content-Type"))
			case !strings.Contains(text, c.Says) || strings.Contains(text, "—"):
				t.Errorf("got %q, want %q", text, c.Says)
			}
			b.holds(c.After)

			// All of it outlasts the process.
			must(0, errors.Join(b.Close(), b.open()))
			b.holds(c.After)
			m := append(must(Recall(b.dir)), Memory{})[0]
			alarms := strings.Count(b.said.String(), "FORK")
			if (m.Fork != nil) != (c.Keeps == "fork") || (m.Unproved != "") != (c.Keeps == "unproved") || alarms != len(m.Fork) {
				t.Errorf("it keeps %+v, want %q; and said:\n%s", m, c.Keeps, &b.said)
			}
		})
	}
}

func TestTheFirstForkIsKept(t *testing.T) {
	b := newBench(t)
	b.post("old 0\n\n{checkpoint abc}", http.StatusOK)
	b.post("old 3\n\n{checkpoint abx}", http.StatusUnprocessableEntity)
	b.post("old 3\n{proof 3 abcd}\n{checkpoint abcd}", http.StatusOK)
	b.post("old 4\n\n{checkpoint abxy}", http.StatusUnprocessableEntity)
	for i, letters := range []string{"abc", "abx"} {
		want, _ := treeOf(letters)
		if got, err := proof.Open(must(os.ReadFile(must(Recall(b.dir))[0].Fork[i])), b.trust); got != want {
			t.Errorf("file %d of the proof is not the tree %q: %v", i, letters, err)
		}
	}
}

func TestOfRivalsOneIsCosigned(t *testing.T) {
	b := newBench(t)
	b.post("old 0\n\n{checkpoint abc}", http.StatusOK)
	server := httptest.NewServer(b.Handler())
	defer server.Close()
	won := make(chan string, 26)
	var rivals sync.WaitGroup
	for letter := 'a'; letter <= 'z'; letter++ {
		letters := "abc" + string(letter)
		r := must(parseRequest([]byte(b.expand(fmt.Sprintf("old 3\n{proof 3 %s}\n{checkpoint %[1]s}", letters)))))
		rivals.Go(func() {
			if _, err := r.Send(t.Context(), server.URL+"/"); err == nil {
				won <- letters
			} else if !errors.Is(err, Conflict(4)) {
				t.Error(err)
			}
		})
	}
	if rivals.Wait(); len(won) != 1 {
		t.Fatalf("%d histories were cosigned", len(won))
	}
	b.holds(new(<-won))
}

func TestNothingIsCosignedThatIsNotSaved(t *testing.T) {
	b := newBench(t)
	file := filepath.Join(b.dir, originHash(origin)+latest)
	must(0, os.Mkdir(file, 0o700))
	b.post("old 0\n\n{checkpoint abc}", http.StatusInternalServerError)
	b.holds(nil)
	must(0, os.Remove(file))
	b.post("old 0\n\n{checkpoint abc}", http.StatusOK)
	must(0, b.Close())
	b.post("old 3\n{proof 3 abcd}\n{checkpoint abcd}", http.StatusServiceUnavailable)
}

func TestTheFolder(t *testing.T) {
	b := newBench(t)
	refused := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refused(b.open(), "another witness is running")
	if key := must(Key(b.dir, "")); key != b.Key {
		t.Errorf("the key of a running witness is %s, not %s", b.Key, key)
	}
	_, err := Key(b.dir, "birch")
	refused(err, "is named ash")
	_, err = Key(t.TempDir(), "two words")
	refused(err, "cannot be named")
	_, err = Open(t.TempDir(), "", []api.Trust{b.trust, newLog().trust}, nil)
	refused(err, "different keys")

	b.post("old 0\n\n{checkpoint abc}", http.StatusOK)
	must(0, errors.Join(b.Close(), os.Truncate(must(Recall(b.dir))[0].Checkpoint, 0)))
	refused(b.open(), "cannot tell what it has cosigned")
}

func TestARedirectIsNotFollowed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/add-checkpoint" {
			http.Redirect(out, r, "/elsewhere", http.StatusTemporaryRedirect)
		}
	}))
	defer server.Close()
	if _, err := (Request{}).Send(t.Context(), server.URL); api.StatusOf(err) != http.StatusTemporaryRedirect {
		t.Errorf("got %v", err)
	}
}
