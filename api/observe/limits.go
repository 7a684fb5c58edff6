package observe

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// Limits of an observation, and of what carries it.
const (
	// MaxStateBytes bounds a state, and a change's arguments. A Unity component's fields fit.
	MaxStateBytes = 8 << 10
	// MaxValueBytes bounds one text in them: a name or a path fits, and a document or a script does not.
	MaxValueBytes = 1024
	// MaxStateDepth bounds their nesting.
	MaxStateDepth = 8
	// MaxNameBytes bounds an id or a name.
	MaxNameBytes = 1024
	// MaxCauseBytes bounds the words for a failure.
	MaxCauseBytes = 500
	// MaxFiles bounds the files of one change.
	MaxFiles = 8
	// MaxLineBytes bounds an adapter's envelope.
	MaxLineBytes = 64 << 10
	// MaxSegment and MaxSegmentBytes bound what one request appends.
	MaxSegment      = 5000
	MaxSegmentBytes = 3 << 20
)

var (
	verbPattern     = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,30}(\.[a-z][a-z0-9_-]{0,30}){0,2}$`)
	argumentPattern = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)
)

// never has the members that no state or argument may have, in lower case and without _ or -.
var never = []string{
	"keystroke", "keystrokes", "keycode", "keysym", "keypress", "keys", "typed", "clipboard", "pasteboard",
	"password", "passphrase", "passwd", "secret", "apikey", "accesstoken",
	"mouse", "mousex", "mousey", "pointer", "cursor", "screenx", "screeny", "regionx", "regiony", "coordinates",
	"script", "scriptbody", "sourcecode",
}

// fixed has, for the sources that see a person's screen, all the members that a state may have. None is free text.
var fixed = map[Source][]string{
	Accessibility: {"roles", "windows", "dialogs", "modal", "controls"},
	Pictures:      {"frame", "changed", "area"},
}

// wordsPattern is a role or an area, or a frame's id.
var wordsPattern = regexp.MustCompile(`^[a-z0-9 -]{0,64}$`)

// CheckVerb refuses what cannot follow a provider in a capability's name.
func CheckVerb(verb string) error {
	if !verbPattern.MatchString(verb) {
		return errors.New("a verb is up to three words in lower case with dots between, as in object.rename")
	}
	return nil
}

// CheckArguments refuses what a change may not keep as its arguments.
func CheckArguments(arguments api.JSON) error { return checkState(Adapter, "arguments", arguments) }

func (c *Change) check(source Source) error {
	if source != Adapter {
		if !reflect.DeepEqual(*c, Change{Before: c.Before}) {
			return fmt.Errorf("%s supplies no verb, argument or file", source)
		}
		return nil
	}
	if len(c.Files) > MaxFiles || len(c.Deduced) > 64 || !slices.Contains([]Check{"", Passed, Mismatch}, c.Check) {
		return fmt.Errorf("a change has at most %d files, and a check that is passed or mismatch", MaxFiles)
	}
	errs := []error{
		CheckVerb(c.Verb), CheckArguments(c.Arguments), checkTexts(MaxNameBytes, c.Document), checkTexts(MaxCauseBytes, c.Unsupported),
	}
	names := slices.Clone(c.Deduced)
	for name, file := range c.Files {
		names, errs = append(names, name), append(errs, checkTexts(MaxNameBytes, file.Name, file.ID))
	}
	if slices.ContainsFunc(names, func(name string) bool { return !argumentPattern.MatchString(name) }) {
		errs = append(errs, errors.New("a file, or what is deduced, is not named as an argument is"))
	}
	return errors.Join(errs...)
}

func checkTexts(limit int, texts ...string) error {
	for _, text := range texts {
		if len(text) > limit || strings.ContainsFunc(text, unicode.IsControl) {
			return fmt.Errorf("a text has over %d bytes, or more than one line", limit)
		}
	}
	return nil
}

func checkState(source Source, what string, state api.JSON) error {
	if state == nil {
		return nil
	}
	if state.Kind() != '{' || len(state) > MaxStateBytes {
		return fmt.Errorf("its %s is not an object of up to %d KiB", what, MaxStateBytes>>10)
	}
	members, limited := fixed[source]
	for d := jsontext.NewDecoder(bytes.NewBuffer(state)); ; {
		token, err := d.ReadToken()
		if err != nil || d.StackDepth() > MaxStateDepth {
			return fmt.Errorf("its %s is not JSON of up to %d levels", what, MaxStateDepth)
		}
		if d.StackDepth() == 0 {
			return nil
		}
		if token.Kind() != '"' {
			continue
		}
		text := token.String()
		container, n := d.StackIndex(d.StackDepth())
		isName := container == '{' && n%2 == 1
		switch {
		case isName && slices.Contains(never, squeeze(text)):
			return fmt.Errorf("its %s has the member %q, which is never kept", what, squeeze(text))
		case limited && (!wordsPattern.MatchString(text) || isName && d.StackDepth() == 1 && !slices.Contains(members, text)):
			return fmt.Errorf("the %s of %s has only %s, and no free text", what, source, strings.Join(members, ", "))
		case checkTexts(MaxValueBytes, text) != nil:
			return fmt.Errorf("its %s has a text of over %d bytes or of more than one line, which may be a script or a document", what, MaxValueBytes)
		}
	}
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func squeeze(name string) string { return strings.ToLower(separators.Replace(name)) }
