package mailbox

import (
	"bufio"
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/fabric-intelligence/fabric/api/observe"
)

// signatureBytes is the start of an envelope, up to its message.
const signatureBytes = 2*sha256.Size + 1

type tailKey struct {
	Folder
	channel string
}

// A tail is how far one channel's file has been read, and the line that it is in the middle of.
type tail struct {
	offset int64
	length int64
	// line is all of it, or only the signature of one that is too long. Then mac has had the rest.
	line []byte
	mac  hash.Hash
}

func (b *Box) read(ctx context.Context, f Folder) {
	dir, err := f.open(false)
	if err != nil {
		return // the next renewal makes it again, or reports that it cannot
	}
	defer dir.Close()
	entries, _ := fs.ReadDir(dir.FS(), ".")
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), observe.ChannelSuffix)
		info, err := entry.Info()
		if !ok || err != nil || !info.Mode().IsRegular() {
			continue
		}
		t := b.tails[tailKey{f, name}]
		if t == nil || info.Size() < t.offset { // one that was cut is read anew, and its channel refuses what it has had
			t = new(tail)
			b.tails[tailKey{f, name}] = t
		}
		if info.Size() == t.offset {
			continue
		}
		if file, err := dir.OpenFile(entry.Name(), os.O_RDONLY|syscall.O_NONBLOCK, 0); err == nil {
			b.follow(ctx, name, t, io.NewSectionReader(file, t.offset, info.Size()-t.offset))
			file.Close()
		}
	}
}

func (b *Box) follow(ctx context.Context, name string, t *tail, r io.Reader) {
	for lines := bufio.NewReader(r); ctx.Err() == nil; {
		part, _ := lines.ReadSlice('\n') // after an error, the next look starts from the same place
		if len(part) == 0 {
			return
		}
		t.offset += int64(len(part))
		part, whole := bytes.CutSuffix(part, []byte("\n"))
		if t.add(bytes.TrimSuffix(part, []byte("\r")), b.session.Key); !whole {
			continue
		}
		switch {
		case t.mac == nil && t.length > 0:
			b.take(name, t.line)
		case t.mac != nil && hmac.Equal(t.line[:signatureBytes-1], hex.AppendEncode(nil, t.mac.Sum(nil))):
			b.takeUnreadable(name, t.line, errTooLong)
		case t.mac != nil:
			b.refuse(observe.ErrForged, 1)
		}
		t.length, t.line, t.mac = 0, t.line[:0], nil
	}
}

// add takes more of a line in bounded memory.
func (t *tail) add(part []byte, key string) {
	if t.length += int64(len(part)); t.mac != nil {
		t.mac.Write(part)
		return
	}
	if t.line = append(t.line, part...); t.length > observe.MaxLineBytes {
		t.mac = hmac.New(sha256.New, []byte(key))
		t.mac.Write(t.line[signatureBytes:])
		t.line = t.line[:signatureBytes]
	}
}
