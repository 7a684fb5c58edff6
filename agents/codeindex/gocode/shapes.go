package gocode

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// anyType is the spelling of a type that holds a type parameter, which may match any other.
const anyType = "?"

func (x *extractor) declaredMethod(decl *ast.FuncDecl) {
	if function, ok := x.info.Defs[decl.Name].(*types.Func); ok && function.Signature().Recv() != nil {
		x.file.Shapes = append(x.file.Shapes, fact.Shape{Type: typeID(function.Signature().Recv().Type()), Methods: []fact.Method{method(function)}})
	}
}

func (x *extractor) declaredType(spec *ast.TypeSpec) {
	object := x.info.Defs[spec.Name]
	if object == nil || spec.Assign.IsValid() {
		return
	}
	switch t := object.Type().Underlying().(type) {
	case *types.Interface:
		x.wholeShape(object.Type())
	case *types.Struct:
		shape := fact.Shape{Type: typeID(object.Type())}
		for field := range t.Fields() {
			if field.Embedded() {
				shape.Embeds = append(shape.Embeds, typeID(field.Type()))
				x.shape(field.Type())
			}
		}
		if shape.Embeds != nil {
			x.file.Shapes = append(x.file.Shapes, shape)
		}
	}
}

// shape records a type's methods, unless an indexed file declares it and so does that.
func (x *extractor) shape(t types.Type) {
	if n := named(t); n == nil {
		x.wholeShape(t)
	} else if !global(n.Obj()) || !indexed(n.Obj().Pkg().Path()) {
		x.wholeShape(n)
	}
}

func (x *extractor) wholeShape(t types.Type) {
	shape := fact.Shape{Type: typeID(t), Interface: types.IsInterface(t)}
	if x.shaped[shape.Type] {
		return
	}
	if x.shaped[shape.Type] = true; !shape.Interface {
		t = types.NewPointer(t)
	}
	for selection := range types.NewMethodSet(t).Methods() {
		shape.Methods = append(shape.Methods, method(selection.Obj().(*types.Func)))
	}
	x.file.Shapes = append(x.file.Shapes, shape)
}

func method(function *types.Func) fact.Method {
	return fact.Method{ID: functionID(function), Name: function.Id(), Types: spellSignature(function.Signature())}
}

func spellSignature(s *types.Signature) (spelled []string) {
	for v := range s.Params().Variables() {
		spelled = append(spelled, spell(v.Type()))
	}
	if s.Variadic() {
		spelled = append(spelled, "...")
	}
	spelled = append(spelled, "")
	for v := range s.Results().Variables() {
		spelled = append(spelled, spell(v.Type()))
	}
	return spelled
}

// spell gives identical types one spelling, whatever their aliases and their parameters' names.
func spell(t types.Type) (s string) {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return anyType
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Pointer:
		s = "*" + spell(t.Elem())
	case *types.Slice:
		s = "[]" + spell(t.Elem())
	case *types.Array:
		s = fmt.Sprintf("[%d]%s", t.Len(), spell(t.Elem()))
	case *types.Map:
		s = fmt.Sprintf("map[%s]%s", spell(t.Key()), spell(t.Elem()))
	case *types.Chan:
		s = fmt.Sprintf("chan%d %s", t.Dir(), spell(t.Elem()))
	case *types.Signature:
		s = "func(" + strings.Join(spellSignature(t), ",") + ")"
	case *types.Named:
		parts := []string{typeID(t)}
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, spell(argument))
		}
		s = strings.Join(parts, " ")
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
		s = t.String()
	default:
		s = t.String()
	}
	if strings.Contains(s, anyType) {
		return anyType
	}
	return s
}
