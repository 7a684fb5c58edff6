package knowledge

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

const (
	maxHits = 20
	// maxOptions is how many collections the form offers: the largest.
	maxOptions = 200
)

// What the form's buttons ask for.
const (
	ofSources  = "sources"
	ofMemories = "memories"
	ofModel    = "ask"
)

// A query is posted, though a search changes nothing, since proxies log addresses.
type query struct {
	api.Search
	of    string
	local bool
}

func searchForm(v *web.Visit, view record.KnowledgeView) error {
	return searched(v, view, query{}, templ.NopComponent)
}

func searched(v *web.Visit, view record.KnowledgeView, q query, result templ.Component) error {
	names := ui.First(largest(view), maxOptions)
	slices.Sort(names)
	return v.Page(ui.Page{
		Title: "Search", Lead: "What is found is reference. It is never a value for production, or a permission.", Tabs: tabs(v), Scripts: []string{"query.js"},
	}, searchPage(v, q, slices.Insert(names, 0, ""), result))
}

func search(v *web.Visit, view record.KnowledgeView) error {
	q := query{
		Search: api.Search{Query: v.Value("query"), K: maxHits, Collection: v.Value("collection"), Follow: v.Value("follow") != ""},
		of:     v.Value("of"), local: v.Value("local") != "",
	}
	var found record.Found
	var err error
	switch q.of {
	case ofModel:
		var answer record.Advice
		if err := v.AskKnowledge(v.Ctx, api.Question{Question: q.Query, Collection: q.Collection, Local: q.local}, &answer); err != nil {
			return err
		}
		return searched(v, view, q, answerPart(v, answer))
	case ofMemories:
		err = v.SearchMemories(v.Ctx, api.Search{Query: q.Query, K: q.K}, &found)
	default:
		q.of = ofSources
		err = v.SearchKnowledge(v.Ctx, q.Search, &found)
	}
	if err != nil {
		return err
	}
	return searched(v, view, q, foundPart(v, view, q, found))
}

// A run is some of an answer's text, which may be the number of a passage.
type run struct {
	text  string
	cites int
}

var citation = regexp.MustCompile(`\[\d+(?:, ?\d+)*\]`)

var number = regexp.MustCompile(`\d+`)

// cited has the passages that an answer cites, of those that there are.
func cited(a record.Advice) map[int]bool {
	all := map[int]bool{}
	for _, n := range a.Citations {
		all[n] = 1 <= n && n <= len(a.Passages)
	}
	return all
}

// runs cuts an answer at its citations. Only those that the plane checked become links.
func runs(a record.Advice) (all []run) {
	checked, done := cited(a), 0
	for _, group := range citation.FindAllStringIndex(a.Answer, -1) {
		for _, digits := range number.FindAllStringIndex(a.Answer[group[0]:group[1]], -1) {
			start, end := group[0]+digits[0], group[0]+digits[1]
			n, _ := strconv.Atoi(a.Answer[start:end]) // one that is too long is no passage's
			if !checked[n] {
				continue
			}
			if start == group[0]+1 && end == group[1]-1 { // its brackets make it easier to hit
				start, end = group[0], group[1]
			}
			all, done = append(all, run{text: a.Answer[done:start]}, run{a.Answer[start:end], n}), end
		}
	}
	return append(all, run{text: a.Answer[done:]})
}
