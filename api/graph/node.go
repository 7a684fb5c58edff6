package graph

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
)

// maxWait bounds a timed wait.
const maxWait = 30 * 24 * time.Hour

// A node is one as the file has it, before any are joined.
type node struct {
	api.Node
	place
	// needs holds where the file first names each node that this one needs.
	needs      map[string]place
	each       operand
	conditions []condition
	call, undo *step
	// alone keeps it from being joined with another.
	alone bool

	item   shape           // of its list's elements, once it is checked
	before map[string]bool // the nodes that end before it starts
}

// A step is a node's call, or its rollback.
type step struct {
	api.Step
	place
	// contract is nil if it could not be found.
	contract  *contracts.Compiled
	arguments []argument
}

// An operand is an expression, and where it stands. It is empty if it could not be read.
type operand struct {
	api.Expr
	place
}

type argument struct {
	member
	operand operand
}

// A form is a kind of node, the key that makes it one, and the keys that only it takes.
type form struct {
	kind api.NodeKind
	keys []string
}

var (
	forms = []form{
		{api.NodeCall, []string{"uses", "with", "for_each", "retries", "agent", "replace", "rollback"}},
		{api.NodeApproval, []string{"approval"}},
		{api.NodeWait, []string{"wait"}},
		{api.NodeJoin, []string{"join"}},
	}
	nodeKeys = slices.Concat(forms[0].keys, []string{"approval", "wait", "join", "after", "when"})
)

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
		if !namePattern.MatchString(m.key) {
			c.fault(m.place, "that cannot name a node; %s", nameRule)
		}
		if reserved(m.key) {
			c.fault(m.place, "${%s} has a meaning of its own; give the node another name", m.key)
		}
		c.nodes[m.key] = c.readNode(m)
	}
}

func reserved(name string) bool { return name == "inputs" || name == "item" || name == "run" }

func (c *compiler) readNode(m member) *node {
	n, v := &node{place: m.place, needs: map[string]place{}, item: unread}, m.value
	n.Node = api.Node{Name: m.key, Needs: []string{}, When: []api.Condition{}, Each: api.Ref{}, Steps: []api.Step{}, Rollback: []api.Step{}}
	c.only(v, nodeKeys...)
	i := slices.IndexFunc(forms, func(f form) bool { return v.get(f.keys[0]) != nil })
	if i < 0 {
		c.fault(m.place, "it does nothing; give it one of uses, approval, wait and join")
		return n
	}
	n.Kind = forms[i].kind
	for _, other := range v.members {
		if slices.Contains(nodeKeys, other.key) && !slices.Contains(forms[i].keys, other.key) && !slices.Contains([]string{"join", "after", "when"}, other.key) {
			c.fault(other.place, "%s does not go with %s; move it to a node of its own", other.key, forms[i].keys[0])
		}
	}

	for _, name := range v.get("after").each() {
		if c.is(name, "after", text) {
			n.need(name.spelt, name.place)
		}
	}
	for _, written := range v.get("when").each() {
		c.readCondition(n, written)
	}
	n.Any = c.choice(v, "join", "any", "all") == "any"
	n.alone = slices.ContainsFunc([]string{"for_each", "when", "rollback", "join"}, func(key string) bool { return len(v.get(key).each()) > 0 })
	switch n.Kind {
	case api.NodeCall:
		c.readCall(n, v)
	case api.NodeApproval:
		if n.Asks = c.words(v, "approval"); strings.Contains(n.Asks, "${") {
			c.fault(v.get("approval").place, "an approval's question is shown as it is written, so it cannot hold a reference")
		}
	case api.NodeWait:
		n.Wait = c.readWait(v)
	case api.NodeJoin:
	}
	if v.get("join") != nil && len(n.needs) == 0 {
		c.fault(v.get("join").place, "there is nothing to join; list the branches in after")
	}
	return n
}

func (n *node) need(name string, at place) {
	if _, known := n.needs[name]; !known {
		n.needs[name] = at
	}
}

// refer notes the nodes that an operand needs. Only a rollback may name its own.
func (n *node) refer(o operand, rollback bool) {
	for _, ref := range refs(o.Expr) {
		if !reserved(ref[0]) && (!rollback || ref[0] != n.Name) {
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

func (c *compiler) readCall(n *node, v *value) {
	n.call = c.readStep(n, v, false)
	n.Agent = c.name(v, "agent")
	n.Retries = c.whole(v, "retries", 0, api.MaxRetries)
	n.alone = n.alone || n.Retries > 0
	if each := v.get("for_each"); each != nil {
		if each.kind != text || !strings.HasPrefix(each.spelt, "${") || strings.Index(each.spelt, "}") != len(each.spelt)-1 {
			c.fault(each.place, "for_each takes one reference to a list, as in ${inputs.names}; a fixed list can be an input's default")
		} else {
			n.each = c.readOperand(each)
		}
		n.each.place = each.place
		n.refer(n.each, false)
	}
	undo := v.get("rollback")
	if c.is(undo, "rollback", object) {
		c.only(undo, "uses", "with", "replace")
		n.undo = c.readStep(n, undo, true)
	}
	switch contract := n.call.contract; {
	case contract == nil:
	case contract.Effect != api.EffectRead && n.Retries > 0:
		c.fault(v.get("retries").place, "%s is not a read, and what may have happened is never sent again; remove retries", contract.Name)
	case contract.Effect == api.EffectRead && undo != nil:
		c.fault(undo.place, "%s only reads, so there is nothing to undo; remove rollback", contract.Name)
	}
}

// loops reports whether the file gives the node a for_each, be it right or wrong.
func (n *node) loops() bool { return n.each.line > 0 }

func (c *compiler) readStep(n *node, v *value, rollback bool) *step {
	s := &step{place: v.place, Step: api.Step{Name: n.Name, With: map[string]api.Expr{}, Replace: c.flag(v, "replace")}}
	if uses := v.get("uses"); uses == nil {
		c.fault(v.place, "uses is missing; name the capability to call")
	} else if c.is(uses, "uses", text) {
		s.place = uses.place
		s.contract, s.Digest = c.pinned(uses)
	}
	for _, m := range c.members(v, "with") {
		a := argument{m, c.readOperand(m.value)}
		s.arguments = append(s.arguments, a)
		n.refer(a.operand, rollback)
	}
	if s.contract == nil {
		return s
	}
	s.Capability = s.contract.Name
	if c.exceeds(s.contract.Effect) {
		c.fault(s.place, "%s has the effect %s, but the graph declares %s; set effect: %[2]s, or remove the step", s.Capability, s.contract.Effect, c.graph.Effect)
	}
	if s.Replace && len(s.contract.Targets) == 0 {
		c.fault(v.get("replace").place, "%s writes no file; remove replace", s.Capability)
	}
	return s
}

func (c *compiler) readOperand(v *value) operand {
	var e api.Expr
	var err error
	if v.kind == text {
		e, err = parseText(v.spelt)
	} else {
		e, err = literalOf(c.constant(v, "a list or an object"))
	}
	if err != nil {
		c.fault(v.place, "%v", err)
	}
	return operand{e, v.place}
}
