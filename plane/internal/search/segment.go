package search

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

// fullSegment passages end a segment. A change of one item writes its segment again, and a search reads from each.
const fullSegment = 4096

// A segment is some whole items. Its parts are its directory, each passage, and then the buckets of its terms,
// and each ends in its CRC-32.
//
// A bucket has, for each term, that and then its postings, each after its size. A posting is the distance from the
// passage before and the term's count. All numbers there are varints.
type segment struct {
	Name    string  `json:"-"`
	Items   []entry `json:"items"`
	Keys    []int64 `json:"keys"`
	Lengths []int32 `json:"lengths"` // in terms
}

// An entry is one item of a segment.
type entry struct {
	ID       string `json:"id"`
	Stamp    string `json:"stamp"`
	Title    string `json:"title,omitzero"`
	Passages int    `json:"passages"`
	Problem  string `json:"problem,omitzero"`
}

// size counts an item without passages as one.
func (s *segment) size() int { return max(len(s.Keys), len(s.Items)) }

func (s *segment) buckets() int { return len(s.Keys)/2 + 1 }

func (s *segment) passage(n int) store.Part { return store.Part{Segment: s.Name, N: 1 + n} }

func (s *segment) bucket(term string) store.Part {
	return store.Part{Segment: s.Name, N: 1 + len(s.Keys) + int(crc32.ChecksumIEEE([]byte(term))%uint32(s.buckets()))}
}

// wording is what is embedded of a passage, and what makes two the same.
func wording(title string, p record.Passage) string {
	if strings.HasPrefix(p.Heading, title) {
		title = ""
	}
	return strings.Join(strings.Fields(title+"\n"+p.Heading+"\n"+p.Text), " ")
}

// A builder makes one segment.
type builder struct {
	segment
	passages [][]byte
	postings map[string]*postings
	splitter terms.Splitter
}

type postings struct {
	data []byte
	// at is the passage that is being counted, and last the one that data ends in.
	at, last, count int
}

func (p *postings) flush() {
	if p.count > 0 {
		p.data = binary.AppendUvarint(binary.AppendUvarint(p.data, uint64(p.at-p.last)), uint64(p.count))
		p.last, p.count = p.at, 0
	}
}

func (b *builder) add(id string, item Item) error {
	if b.postings == nil {
		b.postings = map[string]*postings{}
	}
	b.Items = append(b.Items, entry{id, item.Stamp, item.Title, len(item.Passages), item.Problem})
	for _, passage := range item.Passages {
		data, err := api.Marshal(passage)
		if err != nil {
			return err
		}
		at, length, text := len(b.Keys), int32(0), wording(item.Title, passage)
		b.splitter.Each(item.Name+" "+text, func(term string) {
			p := b.postings[term]
			if p == nil {
				p = new(postings)
				b.postings[term] = p
			}
			if p.at != at {
				p.flush()
			}
			p.at, p.count, length = at, p.count+1, length+1
		})
		sum := sha256.Sum256([]byte(text))
		b.passages, b.Keys, b.Lengths = append(b.passages, data), append(b.Keys, int64(binary.BigEndian.Uint64(sum[:]))), append(b.Lengths, length)
	}
	return nil
}

func (b *builder) parts() ([][]byte, error) {
	directory, err := api.Marshal(b.segment)
	parts := append(append([][]byte{directory}, b.passages...), make([][]byte, b.buckets())...)
	for term, p := range b.postings {
		p.flush()
		bucket := &parts[b.bucket(term).N]
		*bucket = append(binary.AppendUvarint(*bucket, uint64(len(term))), term...)
		*bucket = append(binary.AppendUvarint(*bucket, uint64(len(p.data))), p.data...)
	}
	for i, part := range parts {
		parts[i] = binary.BigEndian.AppendUint32(part, crc32.ChecksumIEEE(part))
	}
	return parts, err
}

// intact returns a part without its checksum, if that is right.
func intact(part []byte) ([]byte, bool) {
	n := len(part) - crc32.Size
	if n < 0 {
		return nil, false
	}
	return part[:n], binary.BigEndian.Uint32(part[n:]) == crc32.ChecksumIEEE(part[:n])
}

// occurrences yields the passages that have a term, with its count in each.
func occurrences(bucket []byte, term string) iter.Seq2[int, int] {
	next := func(data *[]byte) int {
		value, n := binary.Uvarint(*data)
		*data = (*data)[n:]
		return int(value)
	}
	field := func() (data []byte) {
		n := next(&bucket)
		data, bucket = bucket[:n], bucket[n:]
		return data
	}
	return func(yield func(int, int) bool) {
		for len(bucket) > 0 {
			if name, data := field(), field(); string(name) == term {
				for at := 0; len(data) > 0; {
					at += next(&data)
					if !yield(at, next(&data)) {
						break
					}
				}
				return
			}
		}
	}
}
