package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// appBuiltins are what Rego written for OPA commonly uses, besides the gates' own. They too give one
// answer everywhere: time.now_ns and io.jwt.decode_verify are given the decision's time, print and
// trace do nothing, and the calendar is held to UTC.
var appBuiltins = append(strings.Fields(`
	print internal.print trace rego.metadata.chain rego.metadata.rule
	numbers.range numbers.range_step bits.and bits.negate bits.or bits.rsh bits.xor
	strings.split_n regex.find_all_string_submatch_n regex.globs_match regex.template_match
	base64url.encode_no_pad json.marshal_with_options yaml.is_valid yaml.marshal yaml.unmarshal uuid.parse
	uri.is_valid uri.parse urlquery.decode urlquery.decode_object urlquery.encode urlquery.encode_object
	net.cidr_contains_matches net.cidr_merge
	crypto.md5 crypto.sha1 crypto.hmac.equal crypto.hmac.md5 crypto.hmac.sha1 crypto.hmac.sha256 crypto.hmac.sha512
	io.jwt.decode io.jwt.decode_verify io.jwt.verify_eddsa
	io.jwt.verify_es256 io.jwt.verify_es384 io.jwt.verify_es512 io.jwt.verify_hs256 io.jwt.verify_hs384 io.jwt.verify_hs512
	io.jwt.verify_ps256 io.jwt.verify_ps384 io.jwt.verify_ps512 io.jwt.verify_rs256 io.jwt.verify_rs384 io.jwt.verify_rs512
	time.now_ns
`), calendar...)

// calendar has the built-ins that can be given a time zone, whose rules they would take from the machine.
var calendar = strings.Fields(`time.add_date time.clock time.date time.diff time.format time.parse_ns time.weekday`)

// maxRange keeps a caller's number from filling the plane's memory before the evaluation runs out of time.
const maxRange = 250_000

var (
	errZone  = errors.New("a time zone's rules differ between machines, so this would not replay; use UTC, and add the offset to the time")
	errRange = fmt.Errorf("a range may have %d numbers", maxRange)
)

var appCapabilities = sync.OnceValue(func() *ast.Capabilities {
	c := *capabilities()
	c.Builtins = slices.Clone(c.Builtins)
	for _, name := range appBuiltins {
		c.Builtins = append(c.Builtins, ast.BuiltinMap[name])
	}
	return &c
})

// OPA has one table of built-ins for the process, and a query cannot replace any.
func init() {
	guard := func(name string, refuses func(name string, operands []*ast.Term) bool, why error) {
		original := topdown.GetBuiltin(name)
		topdown.RegisterBuiltinFunc(name, func(ctx topdown.BuiltinContext, operands []*ast.Term, iter func(*ast.Term) error) error {
			if refuses(name, operands) {
				return topdown.Halt{Err: &topdown.Error{Code: topdown.BuiltinErr, Message: why.Error(), Location: ctx.Location}}
			}
			return original(ctx, operands, iter)
		})
	}
	for _, name := range calendar {
		guard(name, zoned, errZone)
	}
	guard(ast.NumbersRange.Name, vast, errRange)
	guard(ast.NumbersRangeStep.Name, vast, errRange)
}

// vast reports whether a call for a range would make more than maxRange numbers.
func vast(name string, operands []*ast.Term) bool {
	number := func(i int) float64 {
		n, _ := operands[i].Value.(ast.Number)
		f, _ := strconv.ParseFloat(string(n), 64) // OPA refuses what is not a number
		return f
	}
	step := 1.0
	if name == ast.NumbersRangeStep.Name {
		step = max(step, number(2))
	}
	return math.Abs(number(0)-number(1))/step >= maxRange
}

// zoned reports whether a call of the calendar names a zone other than UTC, or reads a zone's abbreviation.
func zoned(name string, operands []*ast.Term) bool {
	if name == ast.ParseNanos.Name && len(operands) > 0 {
		layout, _ := operands[0].Value.(ast.String)
		return strings.Contains(string(layout), "MST") || slices.Contains([]ast.String{"UnixDate", "RFC822", "RFC850", "RFC1123"}, layout)
	}
	// What follows the arguments is where the result goes, which may be an array too.
	return slices.ContainsFunc(operands[:min(len(operands), ast.BuiltinMap[name].Decl.Arity())], func(operand *ast.Term) bool {
		array, ok := operand.Value.(*ast.Array)
		if !ok || array.Len() < 2 {
			return false
		}
		zone, _ := array.Elem(1).Value.(ast.String)
		return zone != "" && zone != "UTC"
	})
}

// checkZones refuses, at load, the calls that are sure to fail.
func checkZones(module *ast.Module) (err error) {
	check := func(call []*ast.Term) {
		if name := call[0].String(); err == nil && slices.Contains(calendar, name) && zoned(name, call[1:]) {
			err = fmt.Errorf("%s: %s: %w", at(call[0].Location), name, errZone)
		}
	}
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Call:
			check(node)
		case *ast.Expr:
			if call, ok := node.Terms.([]*ast.Term); ok {
				check(call)
			}
		}
		return false
	}).Walk(module)
	return err
}
