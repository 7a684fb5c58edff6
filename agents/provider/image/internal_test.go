package image

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/webp"

	"github.com/fabric-intelligence/fabric/agents/provider"
)

func TestAPanicBecomesAnError(t *testing.T) {
	_, err := isolate(t.Context(), "in:a.png", func() (int, error) { panic("out of range\n/home/someone/decoder.go") })
	if err == nil || !strings.HasPrefix(err.Error(), "in:a.png ") || strings.Contains(err.Error(), "/home") || provider.IsBadInput(err) {
		t.Errorf("got %v", err)
	}
}

func TestStuckWorkIsLeftBehind(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := isolate(ctx, "in:a.png", func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStoredWebPIsExact(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 37, 11))
	for i := range m.Pix {
		m.Pix[i] = byte(rand.N(256))
	}
	back, err := webp.Decode(bytes.NewReader(storeWebP(m)))
	if err != nil || !bytes.Equal(back.(*image.NRGBA).Pix, m.Pix) {
		t.Errorf("it reads back differently: %v", err)
	}
}

func TestAnEncodersErrorIsNotBadInput(t *testing.T) {
	source := &picture{format: webpFormat, data: storeWebP(image.NewNRGBA(image.Rect(0, 0, 1, 1)))}
	broken := &format{encode: func(io.Writer, image.Image) error { return io.ErrShortWrite }}
	j := &job{source: source, format: broken, edit: func(m image.Image) image.Image { return m }}
	if _, err := j.render(t.Context()); !errors.Is(err, io.ErrShortWrite) || provider.IsBadInput(err) {
		t.Errorf("got %v", err)
	}
}
