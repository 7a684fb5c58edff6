package image

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/kovidgoyal/imaging"

	"github.com/fabric-intelligence/fabric/agents/provider"
)

// A job is a write, worked out from the request and the source's header.
type job struct {
	request
	source *picture
	format *format
	// edit takes an upright frame to the size that is wanted.
	edit func(image.Image) image.Image
	want summary
}

func plan(ctx context.Context, files provider.Reader, r request) (*job, error) {
	source, err := open(ctx, files, r.Source)
	if err != nil {
		return nil, err
	}
	j := &job{request: r, source: source, want: source.summary()}
	if j.format, err = formatNamed(r.Dest); err != nil {
		return nil, err
	}
	j.want.Format = j.format.name
	if err := j.planFrames(); err != nil {
		return nil, err
	}
	return j, j.planEdit()
}

func (j *job) planFrames() error {
	switch {
	case j.FirstFrame || j.source.frames == 1:
		j.want.Frames = 1
	case j.source.format != gifFormat:
		return provider.BadInput("%s has %d frames or pages, and only a GIF's can be kept; add first_frame=true to take the first alone", j.Source, j.source.frames)
	case j.format != gifFormat:
		return provider.BadInput("%s has %d frames, which %s would lose; write a .gif, or add first_frame=true to take the first alone", j.Source, j.source.frames, j.Dest)
	}
	return nil
}

func (j *job) planEdit() error {
	size := j.source.summary().size()
	switch j.capability {
	case "image.resize":
		j.want.Width = j.Width
		j.want.Height = max(1, int(math.Round(float64(size.Y)*float64(j.Width)/float64(size.X))))
		j.edit = func(m image.Image) image.Image {
			// Resize weights colours by their opacity, so hidden ones leave no fringe.
			return imaging.Resize(m, j.want.Width, j.want.Height, imaging.CatmullRom)
		}
	case "image.crop":
		area := image.Rect(0, 0, j.Width, j.Height).Add(image.Pt(j.X, j.Y))
		if !area.In(image.Rectangle{Max: size}) {
			return provider.BadInput("%s is %dx%d pixels as displayed, so %dx%d at x=%d y=%d reaches outside it; keep x+width within %[2]d and y+height within %[3]d",
				j.Source, size.X, size.Y, j.Width, j.Height, j.X, j.Y)
		}
		j.want.Width, j.want.Height = j.Width, j.Height
		j.edit = func(m image.Image) image.Image { return crop(m, area) }
	default:
		j.edit = func(m image.Image) image.Image { return m }
	}
	if j.want.Width < 1 || j.want.Height < 1 {
		return provider.BadInput("%s would have no pixels; ask for at least one each way", j.Dest)
	}
	return nil
}

func (j *job) checkLimits() error {
	if err := checkSize(j.want.size(), j.want.Frames, maxSide, maxPixels); err != nil {
		return provider.BadInput("%s would be %w; ask for a smaller width", j.Dest, err)
	}
	if err := checkSize(j.want.size(), 1, maxWebPSide, maxWebPPixels); err != nil && j.format == webpFormat {
		return provider.BadInput("%s would be %w for WebP; make it smaller, or write a .png", j.Dest, err)
	}
	return nil
}

// render returns the bytes of dest.
func (j *job) render(ctx context.Context) ([]byte, error) {
	if j.want.Frames > 1 {
		return j.renderAnimation(ctx)
	}
	frame, err := j.source.decode()
	if err != nil {
		return nil, err
	}
	if frame, err = j.develop(ctx, frame); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := j.format.encode(&out, frame); err != nil {
		return nil, fmt.Errorf("%s could not be encoded (%w); write it in another format", j.Dest, err)
	}
	return out.Bytes(), nil
}

// develop takes a stored frame to the one that is written.
func (j *job) develop(ctx context.Context, frame image.Image) (image.Image, error) {
	toSRGB, err := conversion(j.source.profile, frame)
	if err != nil {
		return nil, provider.BadInput("%s has a colour profile that cannot be applied (%w); export it again in sRGB", j.Source, err)
	}
	// Converting is the slowest step, so it waits for the edit to leave fewer
	// pixels, unless the edit would lose the inks or the bits that it needs.
	steps := []func(image.Image) image.Image{j.source.upright, j.edit, toSRGB, j.Background.behind}
	if _, inks := frame.(*image.CMYK); inks || deep(frame) {
		steps = []func(image.Image) image.Image{toSRGB, j.source.upright, j.edit, j.Background.behind}
	}
	for _, step := range steps {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		frame = step(frame)
	}
	if !deep(frame) {
		frame = imaging.AsNRGBA(frame)
	}

	const next = "write a .png or .webp, or add background=white (or another colour) to fill them"
	switch {
	case j.format == jpegFormat && !opaque(frame):
		return nil, provider.BadInput("%s has transparent parts, which %s cannot hold; %s", j.Source, j.Dest, next)
	case j.format == gifFormat && j.source.format != gifFormat && translucent(imaging.AsNRGBA(frame)):
		return nil, provider.BadInput("%s has partly transparent areas, which %s cannot hold; %s", j.Source, j.Dest, next)
	}
	return frame, context.Cause(ctx)
}
