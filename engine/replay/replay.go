// Package replay verifies an audit export offline.
package replay

import (
	"context"
	"errors"
	"io/fs"

	"github.com/fabric-intelligence/fabric/api"
)

// A Problem is one thing wrong with an export.
type Problem struct {
	Index int64  `json:"index"` // -1 if it belongs to no entry
	Cause string `json:"cause"`
}

// A Report says what an export proves.
type Report struct {
	OK           bool      `json:"ok"`
	Entries      int64     `json:"entries"`
	Replayed     int64     `json:"replayed"`
	Undecided    int64     `json:"undecided"`
	Origin       string    `json:"origin"`
	Profile      string    `json:"profile"`
	Problems     []Problem `json:"problems"`
	MoreProblems int64     `json:"more_problems"`
}

// Verify checks an export. An error means that it could not look.
func Verify(_ context.Context, _ fs.FS, _ api.Trust, _ func(done, total int64)) (Report, error) {
	return Report{}, errors.ErrUnsupported
}
