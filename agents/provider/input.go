package provider

import (
	"errors"
	"fmt"
)

type badInputError struct{ error }

func (e badInputError) Unwrap() error { return e.error }

// BadInput returns the error, worded as by [fmt.Errorf], with which Perform says that this
// input or these arguments cannot be done. It promises that the call did nothing outside
// [Files.Create], and it does not count against the capability. So it is never for a fault
// of the provider, its application or the disk. From Check it is an error like any other.
func BadInput(format string, args ...any) error { return badInputError{fmt.Errorf(format, args...)} }

// IsBadInput reports whether err is, or wraps, an error from [BadInput].
func IsBadInput(err error) bool { return errors.As(err, new(badInputError)) }
