package inbox

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/planning"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// maxReviews is how many of the latest art reviews a page shows.
const maxReviews = 3

// An advice is what the specialist in art has said of a visual review, and whether it can be asked now.
type advice struct {
	request string
	reviews []record.ConsultationView
	// model would answer the visitor. If none would, why says so.
	model, why string
}

// adviceOn returns nothing for a request that is no visual review, or that has no advice and can get none.
func adviceOn(v *web.Visit, s sheet) (templ.Component, error) {
	if len(s.Sheets) == 0 {
		return nil, nil
	}
	reviews, err := v.ArtReviews(v.Ctx, s.ID, s.Sheets)
	if err != nil && !user.Unseen(err) {
		return nil, err
	}
	a := advice{request: s.ID, reviews: ui.First(reviews, maxReviews)}
	if s.State == record.Held && s.Unshown == nil && v.May(api.AskAdvice{}, "") {
		var status record.AdviceStatus
		if err := v.AdviceStatus(v.Ctx, &status); err != nil {
			return nil, err
		}
		a.model, a.why = planning.Specialist(status, api.RoleArt)
	} else if len(reviews) == 0 {
		return nil, nil
	}
	return adviceCard(a), nil
}

func askForAdvice(v *web.Visit) error {
	var consulted record.Consulted
	if err := v.ReviewArt(v.Ctx, api.ReviewArt{Request: v.ID()}, &consulted); err != nil {
		return err
	}
	if consulted.Why != "" {
		return api.Problemf(http.StatusConflict, "there is no advice: %s", consulted.Why)
	}
	return v.Done(v.From(), ui.Flash{Tone: ui.Plain, Text: consulted.Model + " has looked. Its remarks are below the sheets, and decide nothing."})
}
