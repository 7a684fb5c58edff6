package store

import "context"

// An Index holds postings, which are derived from the log and can be made again. They are
// written a segment of the log at a time, and read a bucket at a time.
type Index interface {
	// PutSegment stores a segment's data for each bucket, all of it or none. What is there
	// already stays, so calls may repeat and race.
	PutSegment(ctx context.Context, segment int64, buckets map[int32][]byte) error
	// Postings returns what a bucket has from segment from up to, not including, segment to, in order.
	Postings(ctx context.Context, bucket int32, from, to int64) ([]Posting, error)
	// EntriesAt returns leaves in the order asked. If any is missing it returns [ErrNotFound].
	EntriesAt(ctx context.Context, indexes []int64) ([][]byte, error)
}

// A Posting is one bucket's data for one segment.
type Posting struct {
	Segment int64
	Data    []byte
}
