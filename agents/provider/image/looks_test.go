package image_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path"
	"strings"
	"testing"

	"golang.org/x/image/tiff"
)

// compareQuarters compares the middles of the four flat quarters of two pictures.
func compareQuarters(t *testing.T, got, want image.Image, tolerance int) {
	t.Helper()
	middle := func(m image.Image, quarter int) color.Color {
		return m.At(m.Bounds().Dx()*(1+quarter%2*2)/4, m.Bounds().Dy()*(1+quarter/2*2)/4)
	}
	if g, w := got.Bounds(), want.Bounds(); g.Dx()*w.Dy() != g.Dy()*w.Dx() {
		t.Errorf("%v is not the shape of %v", g, w)
	}
	for quarter := range 4 {
		if g, w := middle(got, quarter), middle(want, quarter); distance(g, w) > tolerance {
			t.Errorf("quarter %d is %v, want %v", quarter, g, w)
		}
	}
}

func TestPicturesLookTheSame(t *testing.T) {
	entries, err := os.ReadDir("testdata/looks")
	if err != nil || len(entries) == 0 {
		t.Fatalf("no pictures: %v", err)
	}
	for _, entry := range entries {
		name := entry.Name()
		t.Run(name, func(t *testing.T) {
			shown, tolerance := name, 1
			for _, common := range []string{"opaque", "alpha"} {
				if strings.HasPrefix(name, common) {
					shown = common
				}
			}
			if ext := path.Ext(name); ext == ".jpg" || ext == ".webp" {
				tolerance = 6
			}
			source, want := fixture(t, "looks/"+name), decode(t, fixture(t, "want/"+shown+".png"))
			compareQuarters(t, decode(t, run(t, source, "convert dest=out:a.png")), want, tolerance)
			compareQuarters(t, decode(t, run(t, source, "resize width=36 dest=out:"+name)), want, 2*tolerance)
		})
	}
}

func TestEveryExtensionIsWritten(t *testing.T) {
	source := fixture(t, "want/opaque.png")
	for ext, want := range map[string]string{
		"JPG": "jpeg", "jpeg": "jpeg", "Png": "png", "gif": "gif", "WEBP": "webp", "bmp": "bmp", "tif": "tiff", "TIFF": "tiff",
	} {
		written := run(t, source, "convert dest=out:Été."+ext)
		got, format, err := image.Decode(bytes.NewReader(written))
		if err != nil || format != want {
			t.Fatalf(".%s is %s, %v", ext, format, err)
		}
		compareQuarters(t, got, decode(t, source), 3)
		if !bytes.Equal(written, run(t, source, "convert dest=out:again."+ext)) {
			t.Errorf(".%s differs the second time", ext)
		}
	}
}

func TestTransparencyIsKeptOrRefused(t *testing.T) {
	source := fixture(t, "want/alpha.png")
	for _, ext := range []string{"png", "webp", "tif", "bmp"} {
		compareQuarters(t, decode(t, run(t, source, "convert dest=out:a."+ext)), decode(t, source), 0)
	}
	want := filled(48, 32, color.RGBA{0xff, 0x88, 0, 0xff})
	draw.Draw(want, want.Rect, decode(t, source), image.Point{}, draw.Over)
	for _, ext := range []string{"jpg", "gif"} {
		refuse(t, source, "convert dest=out:a."+ext, "in:picture", "transparent", "background=white")
		compareQuarters(t, decode(t, run(t, source, "convert background=#FF8800 dest=out:a."+ext)), want, 3)
	}
	if run(t, source, "crop dest=out:a.jpg x=0 y=0 width=24 height=32") == nil {
		t.Error("an opaque part of a transparent picture was not written")
	}
}

func TestScalingLeavesNoFringe(t *testing.T) {
	m := filled(64, 64, color.White)
	for i := 0; i < len(m.Pix); i += 4 {
		if i/4%64 > 30 {
			copy(m.Pix[i:], []byte{0, 0xff, 0, 0}) // green, but hidden
		}
	}
	for _, command := range []string{"width=13 dest=out:a.png", "width=100 dest=out:a.png", "width=13 dest=out:a.gif"} {
		got := decode(t, run(t, encode(t, m), "resize "+command))
		width := got.Bounds().Dx()
		for x := range width {
			if r, g, b, a := got.At(x, 5).RGBA(); r != a || g != a || b != a || x == 0 && a != 0xffff || x == width-1 && a != 0 {
				t.Errorf("%s: pixel %d is %v", command, x, got.At(x, 5))
			}
		}
	}
}

// The decoders return many types of picture, and each takes its own path through the libraries.
func TestEveryKindOfPixel(t *testing.T) {
	source := decode(t, fixture(t, "want/alpha.png"))
	r := source.Bounds()
	for _, m := range []draw.Image{image.NewGray(r), image.NewGray16(r), image.NewRGBA(r), image.NewRGBA64(r), image.NewNRGBA64(r)} {
		draw.Draw(m, r, source, image.Point{}, draw.Src)
		var stored bytes.Buffer
		if err := tiff.Encode(&stored, m, nil); err != nil {
			t.Fatal(err)
		}
		for _, command := range []string{"resize width=24", "crop x=6 y=4 width=36 height=24", "convert"} {
			for _, ext := range []string{"png", "tif", "webp", "bmp"} {
				compareQuarters(t, decode(t, run(t, stored.Bytes(), command+" dest=out:a."+ext)), m, 1)
			}
		}
	}
}

func TestCropKeepsSixteenBits(t *testing.T) {
	m, want := image.NewNRGBA64(image.Rect(0, 0, 5, 5)), color.NRGBA64{0x1234, 0x5678, 0x9abc, 0xdef0}
	m.Set(3, 4, want)
	for _, ext := range []string{"png", "tif"} {
		if got := decode(t, run(t, encode(t, m), "crop x=2 y=3 width=3 height=2 dest=out:a."+ext)).At(1, 1); got != want {
			t.Errorf(".%s has %v, want %v", ext, got, want)
		}
	}
}

func TestThePaletteIsFitted(t *testing.T) {
	// One gradient has a few more colours than a palette, and the other more than are counted.
	for side, tolerance := range map[int]int{17: 2, 512: 20} {
		m := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			x, y := i%side, i/side
			m.Set(x, y, color.RGBA{uint8(x / 2), uint8(y / 2), uint8(200 + x%2 + y%2*2), 0xff})
		}
		written := run(t, encode(t, m), "convert dest=out:a.gif")
		got := decode(t, written)
		for i := range side * side {
			if x, y := i%side, i/side; distance(got.At(x, y), m.At(x, y)) > tolerance {
				t.Fatalf("side %d: %v became %v", side, m.At(x, y), got.At(x, y))
			}
		}
		if !bytes.Equal(written, run(t, encode(t, m), "convert dest=out:a.gif")) {
			t.Errorf("side %d: the palette differs the second time", side)
		}
	}
}

func TestPicturesOfOnePixel(t *testing.T) {
	for _, c := range []color.Color{color.Black, color.White, color.Transparent} {
		for _, ext := range []string{"png", "gif", "webp", "bmp", "tif"} {
			if got := decode(t, run(t, encode(t, filled(1, 1, c)), "convert dest=out:a."+ext)).At(0, 0); distance(got, c) > 0 {
				t.Errorf("%v became %v in .%s", c, got, ext)
			}
		}
	}
}
