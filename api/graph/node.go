package graph

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

// maxWait bounds a timed wait.
const maxWait = 30 * 24 * time.Hour

// A node is one as the file has it, before any are joined.
type node struct {
	api.Node
	place
	// needs holds where the file first names each node that this one needs.
	needs              map[string]place
	each               operand
	conditions, checks []condition
	calls              []*step
	undo               *step
	// listed has the names under steps, if the file gives it those.
	listed []string
	// alone keeps it from being joined with another.
	alone bool

	item   shape           // of its list's elements, once it is checked
	before map[string]bool // the nodes that end before it starts
	sure   map[string]bool // those that are not skipped if it is not
}

// A form is a kind of node, and the keys that it takes. The first of them makes a node one.
type form struct {
	kind api.NodeKind
	keys []string
}

var (
	forms = []form{
		{api.NodeCall, []string{"uses", "with", "for_each", "retries", "agent", "replace", "rollback", "hold"}},
		{api.NodeCall, []string{"steps", "for_each", "retries", "agent", "replace", "rollback", "hold"}},
		{api.NodeApproval, []string{"approval", "shows", "final"}},
		{api.NodeWait, []string{"wait"}},
		{api.NodeCheck, []string{"check", "otherwise"}},
		{api.NodeJoin, []string{"notify"}},
		{api.NodeJoin, []string{"join"}},
	}
	// commonKeys go with any form.
	commonKeys = []string{"join", "after", "when", "boundary"}
	nodeKeys   = allKeys()
)

func allKeys() []string {
	keys := slices.Clone(commonKeys)
	for _, f := range forms {
		keys = append(keys, f.keys...)
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

func (c *compiler) readNodes(root *value) {
	members := c.members(root, "nodes")
	switch given := root.get("nodes"); {
	case len(members) > api.MaxNodes:
		c.fault(members[api.MaxNodes].place, "a graph may have at most %d nodes; split it, or use for_each", api.MaxNodes)
		return
	case given == nil || given.kind == object && len(members) == 0:
		c.fault(root.place, "the graph has no nodes; give at least one under nodes")
	}
	for _, m := range members {
		c.checkName(m, "node")
		c.nodes[m.key] = c.readNode(m)
	}
	for _, m := range members {
		c.nameSteps(c.nodes[m.key])
	}
}

func (c *compiler) checkName(m member, noun string) {
	if !namePattern.MatchString(m.key) {
		c.fault(m.place, "that cannot name a %s; %s", noun, nameRule)
	}
	if reserved(m.key) {
		c.fault(m.place, "${%s} has a meaning of its own; give the %s another name", m.key, noun)
	}
}

var reservedNames = []string{"inputs", "item", "loop", "run"}

func reserved(name string) bool { return slices.Contains(reservedNames, name) }

func (c *compiler) readNode(m member) *node {
	n, v := &node{place: m.place, needs: map[string]place{}, item: unread}, m.value
	n.Node = api.Node{Name: m.key, Needs: []string{}, When: []api.Condition{}, Each: api.Ref{}, Steps: []api.Step{}, Rollback: []api.Step{}}
	c.only(v, nodeKeys...)
	i := slices.IndexFunc(forms, func(f form) bool { return v.get(f.keys[0]) != nil })
	if i < 0 {
		c.fault(m.place, "it does nothing; give it one of uses, steps, approval, check, wait, notify and join")
		return n
	}
	n.Kind = forms[i].kind
	for _, other := range v.members {
		if slices.Contains(nodeKeys, other.key) && !slices.Contains(forms[i].keys, other.key) && !slices.Contains(commonKeys, other.key) {
			c.fault(other.place, "%s does not go with %s; move it to a node of its own", other.key, forms[i].keys[0])
		}
		// Taken as left out, these would let the node run unguarded.
		if other.value.kind == null && slices.Contains([]string{"when", "after", "check", "hold", "shows", "final", "boundary"}, other.key) {
			c.fault(other.place, "%s is empty; give it a value, or remove it", other.key)
		}
	}

	for _, name := range v.get("after").each() {
		if c.is(name, "after", text) {
			n.need(name.spelt, name.place)
		}
	}
	n.conditions, n.Boundary = c.readConditions(n, v.get("when")), c.flag(v, "boundary")
	n.Any = c.choice(v, "join", "any", "all") == "any"
	n.alone = n.Boundary || slices.ContainsFunc([]string{"for_each", "when", "rollback", "join"}, func(key string) bool { return len(v.get(key).each()) > 0 })
	switch n.Kind {
	case api.NodeCall:
		c.readCall(n, v)
	case api.NodeApproval:
		c.readApproval(n, v)
	case api.NodeWait:
		n.Wait = c.readWait(v)
	case api.NodeCheck:
		n.checks, n.Otherwise = c.readConditions(n, v.get("check")), c.words(v, "otherwise")
		if len(v.get("check").each()) == 0 {
			c.fault(v.get("check").place, "check is empty; give it a condition, or remove the node")
		}
		if strings.Contains(n.Otherwise, "${") {
			c.fault(v.get("otherwise").place, "otherwise is shown as it is written, so it cannot hold a reference; the value that failed is shown with it")
		}
	case api.NodeJoin:
		if n.Notice = c.words(v, "notify"); strings.Contains(n.Notice, "${") {
			c.fault(v.get("notify").place, "a notice is sent as it is written, so it cannot hold a reference; the run and its ticket are sent with it")
		}
	}
	// With after: [] it is a start, which is never skipped, for a later join: any to fall back on.
	starts := n.Kind == api.NodeJoin && !n.Any && v.get("after") != nil
	if v.get("join") != nil && len(n.needs) == 0 && !starts {
		c.fault(v.get("join").place, "there is nothing to join; list the branches in after")
	}
	return n
}

func (n *node) need(name string, at place) {
	if _, known := n.needs[name]; !known {
		n.needs[name] = at
	}
}

// refer notes the nodes that an operand needs. If it may name the node's own steps, those are no need.
func (n *node) refer(o operand, own bool) {
	for _, ref := range refs(o.Expr) {
		if !reserved(ref[0]) && (!own || ref[0] != n.Name && !slices.Contains(n.listed, ref[0])) {
			n.need(ref[0], o.place)
		}
	}
}

var waitPattern = regexp.MustCompile(`^(?:(\d{1,4})d)?([\d.hms]*)$`)

func (c *compiler) readWait(v *value) api.Seconds {
	written := c.words(v, "wait")
	if match := waitPattern.FindStringSubmatch(strings.ReplaceAll(written, " ", "")); match != nil {
		days, _ := strconv.Atoi(match[1])
		rest, err := time.ParseDuration("0s" + match[2])
		wait := time.Duration(days)*24*time.Hour + rest
		if err == nil && wait >= time.Second && wait <= maxWait && wait%time.Second == 0 {
			return api.Seconds(wait / time.Second)
		}
	}
	if written != "" {
		c.fault(v.get("wait").place, "wait cannot be %.40q; give whole seconds from 1s to 30d, as in 90s, 10m or 1d12h", written)
	}
	return 0
}
