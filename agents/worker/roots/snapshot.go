package roots

import (
	"context"
	"crypto/sha256"
	"errors"
	"hash/maphash"
	"io"
	"io/fs"
	"os"
	"sync"
	"syscall"

	"github.com/fabric-intelligence/fabric/api"
)

const blockSize = 64 << 10

var blockSeed = maphash.MakeSeed()

// A snapshot is an open regular file that yields the bytes that were hashed, or an
// error. It keeps a sum of each block, so even a change that is later undone cannot
// reach a provider.
type snapshot struct {
	file   *os.File
	info   fs.FileInfo
	size   int64
	digest api.Digest
	sums   []uint64

	mu     sync.Mutex
	block  []byte // checked, unless it is empty
	offset int64  // of block
}

func openSnapshot(ctx context.Context, links LinkRule, dir *os.Root, name string) (*snapshot, error) {
	file, info, err := links.open(dir, name, regular)
	if err != nil {
		return nil, err
	}
	s := &snapshot{file: file, info: info}
	if err := s.hash(ctx); err != nil {
		file.Close()
		return nil, err
	}
	return s, nil
}

// hashFile returns a closed snapshot.
func hashFile(ctx context.Context, links LinkRule, dir *os.Root, name string) (*snapshot, error) {
	s, err := openSnapshot(ctx, links, dir, name)
	if err != nil {
		return nil, err
	}
	return s, s.file.Close()
}

func (s *snapshot) hash(ctx context.Context) error {
	sum, buf := sha256.New(), make([]byte, blockSize)
	for ctx.Err() == nil {
		n, err := io.ReadFull(s.file, buf)
		sum.Write(buf[:n])
		s.sums = append(s.sums, maphash.Bytes(blockSeed, buf[:n]))
		s.size += int64(n)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			s.digest = api.DigestFromSum(sum.Sum(nil))
			return nil
		} else if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// ReadAt implements [io.ReaderAt].
func (s *snapshot) ReadAt(p []byte, off int64) (n int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for n < len(p) {
		at := off + int64(n)
		if at < 0 || at >= s.size {
			return n, io.EOF
		}
		if err := s.load(at - at%blockSize); err != nil {
			return n, err
		}
		n += copy(p[n:], s.block[at-s.offset:])
	}
	return n, nil
}

func (s *snapshot) load(offset int64) error {
	if len(s.block) > 0 && s.offset == offset {
		return nil
	}
	if s.block == nil {
		s.block = make([]byte, min(blockSize, s.size))
	}
	block := s.block[:min(blockSize, s.size-offset)]
	s.block = block[:0]
	n, err := s.file.ReadAt(block, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if maphash.Bytes(blockSeed, block[:n]) != s.sums[offset/blockSize] {
		return errChanged
	}
	s.block, s.offset = block, offset
	return nil
}

// openKind opens a file that passes kind. It looks first, because opening a device can
// act on it, and does not wait, in case a pipe has since taken the file's place.
func openKind(dir *os.Root, name string, kind func(fs.FileInfo) error) (*os.File, fs.FileInfo, error) {
	info, err := dir.Stat(name)
	if err == nil {
		err = kind(info)
	}
	if err != nil {
		return nil, nil, err
	}
	file, err := dir.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	if info, err = file.Stat(); err == nil {
		err = kind(info)
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

func regular(info fs.FileInfo) error {
	switch mode := info.Mode(); {
	case mode.IsRegular():
		return nil
	case mode.IsDir():
		return errFolder
	case mode&fs.ModeSymlink != 0:
		return errLink
	default:
		return errSpecial
	}
}

func folder(info fs.FileInfo) error {
	if !info.IsDir() {
		return errNotFolder
	}
	return nil
}
