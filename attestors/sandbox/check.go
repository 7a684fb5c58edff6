package sandbox

import (
	"errors"
	"fmt"
	"strings"
)

// ErrUnverified means that a check failed, and so nothing was signed.
var ErrUnverified = errors.New("nothing was signed")

// A Check is one thing that the attestor looks at for itself.
type Check struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Cause  string `json:"cause,omitzero"`
}

// Checks are in the order in which they were made.
type Checks []Check

func (all *Checks) add(name string, err error) {
	c := Check{Name: name, Passed: err == nil}
	if err != nil {
		c.Cause = strings.ReplaceAll(err.Error(), "\n", "; ")
	}
	*all = append(*all, c)
}

func (all Checks) names(passed bool) (names []string) {
	for _, c := range all {
		if c.Passed == passed {
			names = append(names, c.Name)
		}
	}
	return names
}

func (all Checks) err() error {
	if failed := all.names(false); len(failed) > 0 {
		return fmt.Errorf("%w: %s did not hold", ErrUnverified, strings.Join(failed, ", "))
	}
	return nil
}
