package api

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	// MinPrefix is how much of a digest or an id a query needs, so that it does not match by chance.
	MinPrefix = 8
	// maxFilterBytes is above the longest ticket.
	maxFilterBytes = 4000
)

// A Query selects the decisions that pass all of its filters. The zero value selects every one.
type Query struct {
	// Action is a name, or the start of one followed by *.
	Action    string
	Principal string
	// Resource is KIND, ID or KIND/ID. An id that Fabric made up may be a prefix.
	Resource string
	// Wrote is KIND/ID, or kinds with commas between, of a record that the decision wrote.
	Wrote string
	// Ticket is that of the operation, run, recording or held request that the decision is about, however it is spelt.
	Ticket string
	// Path is ROOT:PATH, or a name alone, of a file that an operation which has ended was to read or write. Case is ignored.
	Path string
	// Digest, or a prefix, is that of the request, of cited evidence, of a file in an accepted receipt, or of a blob that it erased.
	Digest  Digest
	Verdict Verdict
	// NoDenials is for the plane to set, and is not sent.
	NoDenials bool
	// Among is likewise. It has actions, with spaces between, of which any will do.
	Among string
	// Unmet is the id of a requirement.
	Unmet string
	// Bundle may be a prefix.
	Bundle Digest
	// Reported and Replay are those of a [ReportedDecision].
	Reported, Replay string
	// Location is that of an allowed route: [Cloud] if it let the call reach any cloud model, and otherwise [Local].
	Location string

	// Since and From are included, and Until and To are not. Zero is no bound.
	Since, Until Time
	From, To     int64
	// Newest reverses the order.
	Newest bool
}

func (q *Query) texts() map[string]*string {
	return map[string]*string{
		"action": &q.Action, "principal": &q.Principal, "resource": &q.Resource, "wrote": &q.Wrote, "ticket": &q.Ticket,
		"digest": (*string)(&q.Digest), "verdict": (*string)(&q.Verdict), "unmet": &q.Unmet, "bundle": (*string)(&q.Bundle),
		"reported": &q.Reported, "replay": &q.Replay, "path": &q.Path, "location": &q.Location,
	}
}

// Check refuses a query that could match nothing in any log.
func (q Query) Check() error {
	for name, text := range q.texts() {
		if len(*text) > maxFilterBytes {
			return Invalidf("the %s is over %d bytes, and none in a log is that long", name, maxFilterBytes)
		}
	}
	if q.Since != 0 && q.Until != 0 && q.Since >= q.Until {
		return Invalidf("since (%s) is not before until (%s); swap them", q.Since, q.Until)
	}
	return cmp.Or(
		oneOf("verdict", q.Verdict, Allow, Deny, Hold), oneOf("reported", q.Reported, "allow", "deny", "other"),
		oneOf("replay", q.Replay, "same", "differs", "unchecked"), checkPrefix("digest", q.Digest), checkPrefix("bundle", q.Bundle),
		checkFile(q.Path), oneOf("location", q.Location, Local, Cloud),
	)
}

func oneOf[S ~string](name string, value S, values ...S) error {
	if value == "" || slices.Contains(values, value) {
		return nil
	}
	var others []string
	for _, other := range values[:len(values)-1] {
		others = append(others, string(other))
	}
	return Invalidf("%s must be %s or %s, not %.40q", name, strings.Join(others, ", "), values[len(values)-1], value)
}

func checkPrefix(name string, prefix Digest) error {
	digits := Digest(strings.ToLower(string(prefix))).Hex()
	if prefix != "" && (len(digits) < MinPrefix || len(digits) > 64 || strings.Trim(digits, "0123456789abcdef") != "") {
		return Invalidf("the %s %.80q is not a SHA-256 digest; give %d to 64 of its hexadecimal digits", name, prefix, MinPrefix)
	}
	return nil
}

// checkFile refuses what is neither a path nor a name, such as where the file is on someone's own machine.
func checkFile(text string) (err error) {
	if strings.ContainsAny(text, `/\`) {
		_, err = ParsePath(strings.ToLower(text))
	}
	if err != nil {
		return Invalidf("give a file's name alone, or its path from an agent's root, as in art:icons/hero.png, not %.80q", text)
	}
	return nil
}

// Values spells q as the parameters of a URL.
func (q Query) Values() url.Values {
	values := url.Values{}
	set := func(name, text string, given bool) {
		if given {
			values.Set(name, text)
		}
	}
	for name, text := range q.texts() {
		set(name, *text, *text != "")
	}
	set("since", q.Since.String(), q.Since != 0)
	set("until", q.Until.String(), q.Until != 0)
	set("from", strconv.FormatInt(q.From, 10), q.From != 0)
	set("to", strconv.FormatInt(q.To, 10), q.To != 0)
	set("order", "newest", q.Newest)
	return values
}

// ParseQuery undoes [Query.Values], and checks the result.
func ParseQuery(values url.Values) (q Query, err error) {
	for name, text := range q.texts() {
		if *text = values.Get(name); len(values[name]) > 1 {
			return q, Invalidf("%s is given more than once, and takes one value; ask once for each", name)
		}
	}
	for name, t := range map[string]*Time{"since": &q.Since, "until": &q.Until} {
		if text := values.Get(name); text != "" && t.UnmarshalText([]byte(text)) != nil {
			return q, Invalidf("%s must be an RFC 3339 time, not %.40q", name, text)
		}
	}
	for name, index := range map[string]*int64{"from": &q.From, "to": &q.To} {
		if *index, err = strconv.ParseInt(cmp.Or(values.Get(name), "0"), 10, 64); err != nil || *index < 0 {
			return q, Invalidf("%s must be a whole number, not %.40q", name, values.Get(name))
		}
	}
	order := values.Get("order")
	if q.Newest = order == "newest"; !q.Newest && order != "" && order != "oldest" {
		return q, Invalidf("order must be oldest or newest, not %.40q", order)
	}
	return q, q.Check()
}
