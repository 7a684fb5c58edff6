package desktop

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var red = image.NewUniform(color.RGBA{R: 0xb3, G: 0x14, B: 0x14, A: 0xff})

// paint draws a banner for a monitor of some size, and says where its buttons are. A text that is too long is cut short.
// It brings its own font, since an X server need have none that is legible.
func paint(b Banner, monitor image.Point) (*image.RGBA, []image.Rectangle, error) {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, nil, err
	}
	em := max(15, monitor.Y/72)
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: float64(em), DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, nil, err
	}
	width := func(text string) int { return font.MeasureString(face, text).Ceil() }
	height, gap := 2*em, em/4

	room := monitor.X - 2*em
	for _, label := range b.Buttons {
		room -= width(label) + 2*em + gap
	}
	text := strings.Join(strings.Fields(b.Text), " ")
	for letters := []rune(text); width(text) > room && len(letters) > 0; text = string(letters) + "…" {
		letters = letters[:len(letters)*9/10]
	}

	x := width(text) + 2*em
	buttons := make([]image.Rectangle, len(b.Buttons))
	for i, label := range b.Buttons {
		buttons[i] = image.Rect(x, gap, x+width(label)+2*em, height-gap)
		x = buttons[i].Max.X + gap
	}

	picture := image.NewRGBA(image.Rect(0, 0, x, height))
	write := func(text string, x int, ink image.Image) {
		(&font.Drawer{Dst: picture, Src: ink, Face: face, Dot: fixed.P(x+em, em*4/3)}).DrawString(text)
	}
	draw.Draw(picture, picture.Rect, red, image.Point{}, draw.Src)
	write(text, 0, image.White)
	for i, button := range buttons {
		draw.Draw(picture, button, image.White, image.Point{}, draw.Src)
		write(b.Buttons[i], button.Min.X, red)
	}
	return picture, buttons, nil
}
