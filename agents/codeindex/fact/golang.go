package fact

// A Decl is what other Go files can see of a declaration or a field: all but function bodies.
type Decl struct {
	Name string
	Hash uint64
	// Mentions are the identifiers in it.
	Mentions []string
	// Type marks a type, and Inferred a value whose type comes from an expression.
	Type, Inferred bool
}

// A Shape is some of a Go type's methods. Those that files give for one type add up.
type Shape struct {
	Type      string
	Interface bool
	Methods   []Method
	// Embeds are the types whose methods are promoted.
	Embeds []string
}

// A Method is compared by its name and its types.
type Method struct {
	ID, Name string
	// Types are those of the parameters, then "", then those of the results.
	Types []string
}
