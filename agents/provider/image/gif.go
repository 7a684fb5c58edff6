package image

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"io"

	"github.com/kovidgoyal/imaging"

	"github.com/fabric-intelligence/fabric/agents/provider"
)

var gifFormat = &format{
	name: "gif", extensions: []string{".gif"}, magic: []string{"GIF87a", "GIF89a"},
	config: gif.DecodeConfig, scan: scanGIF, decode: decodeGIF,
	encode: func(w io.Writer, m image.Image) error { return gif.Encode(w, quantise(imaging.AsNRGBA(m)), nil) },
}

// scanGIF counts frames, which the decoder can do only by allocating them all.
func scanGIF(data []byte) (metadata, error) {
	const extension, frame, trailer = 0x21, 0x2c, 0x3b
	// paletteBytes reads the flags of the screen or of a frame.
	paletteBytes := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	var m metadata
	for at := 13 + paletteBytes(data[10]); at < len(data); at++ {
		switch {
		case data[at] == trailer:
			return m, nil
		case data[at] == extension:
			at += 2
		case data[at] == frame && at+9 < len(data):
			m.frames++
			at += 11 + paletteBytes(data[at+9])
		default:
			return m, fmt.Errorf("no whole block at byte %d", at)
		}
		for at < len(data) && data[at] != 0 { // Runs of bytes follow, each after its length.
			at += 1 + int(data[at])
		}
	}
	return m, io.ErrUnexpectedEOF
}

// decodeGIF draws the first frame, which may be smaller than the picture.
func decodeGIF(data []byte) (image.Image, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	frame, err := gif.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return canvas, nil
}

// animation decodes every frame of a GIF.
func (p *picture) animation() (*gif.GIF, error) {
	if err := checkSize(p.stored, p.frames, maxSide, maxPixels); err != nil {
		return nil, provider.BadInput("%s is %w; shorten it, or add first_frame=true", p.path, err)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(p.data))
	if err != nil {
		return nil, p.unreadable(err)
	}
	return animation, nil
}

// renderAnimation edits what a viewer shows at each frame, since a stored frame
// may be only a patch on the ones before it. Each written frame is whole.
func (j *job) renderAnimation(ctx context.Context) ([]byte, error) {
	in, err := j.source.animation()
	if err != nil {
		return nil, err
	}
	out := &gif.GIF{Delay: in.Delay, LoopCount: in.LoopCount}
	canvas := image.NewRGBA(image.Rectangle{Max: j.source.stored})
	for i, patch := range in.Image {
		var previous []byte
		if in.Disposal[i] == gif.DisposalPrevious {
			previous = bytes.Clone(canvas.Pix)
		}
		draw.Draw(canvas, patch.Rect, patch, patch.Rect.Min, draw.Over)
		frame, err := j.develop(ctx, canvas)
		if err != nil {
			return nil, err
		}
		out.Image = append(out.Image, quantise(imaging.AsNRGBA(frame)))
		out.Disposal = append(out.Disposal, gif.DisposalBackground)

		switch in.Disposal[i] {
		case gif.DisposalBackground:
			draw.Draw(canvas, patch.Rect, image.Transparent, image.Point{}, draw.Src)
		case gif.DisposalPrevious:
			canvas.Pix = previous
		}
	}
	var encoded bytes.Buffer
	err = gif.EncodeAll(&encoded, out)
	return encoded.Bytes(), err
}
