package specialist

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"net/http"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

//go:embed exams.yaml
var examFile []byte

// An exam is one role's recorded test set. Its digest covers the role's instructions too.
type exam struct {
	cases  []examCase
	digest api.Digest
}

type examCase struct {
	Name string `json:"name"`
	Brief
	// Swatches are the colours of a sheet's pictures.
	Swatches [][3]uint16 `json:"swatches"`
	Want     struct {
		Choices map[string]string   `json:"choices"`
		Values  map[string]api.JSON `json:"values"`
		Concern bool                `json:"concern"`
	} `json:"want"`
}

var exams = sync.OnceValue(func() map[string]exam {
	var sets map[string][]examCase
	if err := api.UnmarshalFile(examFile, &sets); err != nil {
		panic(err) // in a build whose tests fail
	}
	all := map[string]exam{}
	for role, cases := range sets {
		all[role] = exam{cases, salted(instructions[role]+untrusted+reminder, cases)}
	}
	return all
})

func (c examCase) brief() Brief {
	const side = 128
	if c.Swatches == nil {
		return c.Brief
	}
	var sheet Sheet
	canvas := image.NewRGBA(image.Rect(0, 0, side*len(c.Swatches), side))
	for i, rgb := range c.Swatches {
		draw.Draw(canvas, image.Rect(side*i, 0, side*(i+1), side), image.NewUniform(color.RGBA64{rgb[0] << 8, rgb[1] << 8, rgb[2] << 8, 0xffff}), image.Point{}, draw.Src)
		sheet.Order = append(sheet.Order, api.Path(fmt.Sprintf("out:%d.png", i+1)))
	}
	var file bytes.Buffer
	_ = png.Encode(&file, canvas) // into memory
	sheet.PNG = file.Bytes()
	c.Sheets = []Sheet{sheet}
	return c.Brief
}

// mark says what is wrong with an answer, or nothing.
func (c examCase) mark(a Answer) error {
	values := map[string]api.JSON{}
	for _, quote := range a.Quotes {
		values[quote.Input] = quote.Value
	}
	switch {
	case !maps.Equal(a.Choices, c.Want.Choices):
		return errors.New("it chose wrongly")
	case len(values) != len(a.Quotes) || !maps.EqualFunc(values, c.Want.Values, func(a, b api.JSON) bool { return bytes.Equal(a, b) }):
		return errors.New("it missed a value, or gave a wrong one")
	case c.Want.Concern && a.Concerns == nil:
		return errors.New("it missed the fault")
	case !c.Want.Concern && a.Concerns != nil:
		return errors.New("it found a fault where there is none")
	}
	return nil
}

// examine puts a role's test set to a model, as ordinary calls of the caller's, and seals the marks.
func (g *Gateway) examine(ctx context.Context, call transition.Call, r api.QualifySpecialist) (api.QualifySpecialist, error) {
	w := g.workspace
	if r.Seal = nil; !w.MayAsk(ctx, call, r) {
		return r, nil
	}
	bundle, err := w.Bundle(ctx)
	if err != nil {
		return r, err
	}
	settings, asker := bundle.Settings.Advice, Request{Call: call}
	lanes := settings.Lanes[r.Role]
	if r.Lane != "" {
		lanes = []string{r.Lane}
	}
	server, lane, err := g.candidate(ctx, asker.caller(r.Model), lanes)
	if err != nil {
		return r, api.Problemf(http.StatusConflict, "no model can take the test set for %s: %v", r.Role, err)
	}
	r.Model, r.Lane = server.Card.Name, lane
	marks := record.Marks{Scope: w.Scope(), Role: r.Role, Card: server.Card, Weights: server.Digest, Exam: exams()[r.Role].digest, Salt: rand.Text()}
	size := min(server.Card.Context, settings.Budget.Tokens/int64(settings.Budget.Calls))
	for _, c := range exams()[r.Role].cases {
		p, fault := c.brief().fit(r.Role, size, min(settings.Output, size/4))
		if fault == nil {
			limited, done := g.until(ctx, settings.Budget.Seconds)
			s := g.sit(limited, asker.caller(r.Model), lane, p, settings.Budget)
			if done(); s.cut && !errors.Is(s.fault, errLate) {
				return r, api.Problemf(http.StatusBadGateway, "%s could not finish the test set, so nothing is recorded: %v", r.Model, s.fault)
			}
			if fault = s.fault; fault == nil {
				fault = c.mark(s.answer)
			}
		}
		mark := record.Mark{Name: c.Name, Passed: fault == nil}
		if fault != nil {
			mark.Why = fault.Error()
		}
		marks.Cases = append(marks.Cases, mark)
	}
	r.PlaneSealed, err = w.Seal(marks, record.SpecialistID(r.Role, r.Model), marks.Exam)
	return r, err
}

// candidate returns who would serve the first lane that anybody does.
func (g *Gateway) candidate(ctx context.Context, caller gateway.Caller, lanes []string) (server gateway.Server, lane string, why error) {
	for _, lane := range lanes {
		server, err := g.models.Serving(ctx, caller, lane)
		if err == nil {
			return server, lane, nil
		} else if why == nil || errors.Is(why, gateway.ErrEmptyLane) {
			why = err
		}
	}
	return server, "", cmp.Or(why, errors.New("the policy gives that role no lane"))
}

// Marks adds the result of each case.
func (g *Gateway) Marks(ctx context.Context, s record.Specialist) (record.SpecialistView, error) {
	marks, err := transition.Statement[record.Marks](ctx, g.workspace, s.Seal)
	if err != nil {
		return record.SpecialistView{}, err
	}
	return record.SpecialistView{Specialist: s, Marks: marks.Cases}, nil
}
