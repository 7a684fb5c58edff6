package image_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"testing"
)

var red, green, blue = color.RGBA{0xff, 0, 0, 0xff}, color.RGBA{0, 0xff, 0, 0xff}, color.RGBA{0, 0, 0xff, 0xff}

func encodeGIF(t *testing.T, g *gif.GIF) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := gif.EncodeAll(&out, g); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// animation paints an 8 by 4 picture in patches two pixels wide, with each way of disposing of one.
func animation(t *testing.T) []byte {
	t.Helper()
	g := &gif.GIF{
		Config: image.Config{Width: 8, Height: 4}, LoopCount: 3, Delay: []int{1, 2, 3, 4},
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone},
	}
	for i, x := range []int{0, 0, 2, 4} {
		g.Image = append(g.Image, image.NewPaletted(image.Rect(x, 0, x+2, 4), color.Palette{[]color.Color{red, green, blue, green}[i]}))
	}
	return encodeGIF(t, g)
}

func TestAGIFKeepsItsFrames(t *testing.T) {
	got, err := gif.DecodeAll(bytes.NewReader(run(t, animation(t), "resize dest=out:a.gif width=16")))
	if err != nil || !slices.Equal(got.Delay, []int{1, 2, 3, 4}) || got.LoopCount != 3 {
		t.Fatalf("got %+v, %v", got, err)
	}
	none := color.Transparent
	for i, patches := range [][]color.Color{{red, none, none}, {green, none, none}, {red, blue, none}, {red, none, green}} {
		for n, want := range patches {
			if c := got.Image[i].At(4*n+2, 4); distance(c, want) > 16 || got.Disposal[i] != gif.DisposalBackground {
				t.Errorf("frame %d, patch %d is %v, want %v", i, n, c, want)
			}
		}
	}
}

func TestFramesAreNeverLostSilently(t *testing.T) {
	refuse(t, animation(t), "convert dest=out:a.png", "in:picture has 4 frames", "write a .gif", "first_frame=true")
	for _, name := range []string{"alpha.png", "alpha.tif", "alpha.webp"} {
		source := fixture(t, "frames/"+name)
		refuse(t, source, "resize width=8 dest=out:"+name, "in:picture has 2 frames", "first_frame=true")
		first := run(t, source, "convert dest=out:a.png first_frame=true")
		compareQuarters(t, decode(t, first), decode(t, fixture(t, "want/alpha.png")), 4)
	}
}

func TestFramesCountTowardsTheLimit(t *testing.T) {
	g := &gif.GIF{Config: image.Config{Width: 10_000, Height: 10_000}, Delay: make([]int, 3)}
	for range 3 {
		g.Image = append(g.Image, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{red}))
	}
	refuse(t, encodeGIF(t, g), "resize dest=out:a.gif width=8", "in:picture is 3 frames of 10000x10000", "250 megapixels in all")
	refuse(t, animation(t), "resize dest=out:a.gif width=20000", "out:a.gif would be 4 frames", "250 megapixels in all")
}
