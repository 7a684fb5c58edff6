package postgres

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A pipeline is statements that return nothing, sent in one round trip.
type pipeline []statement

type statement struct {
	text string
	args []any // none is NULL
}

func (p *pipeline) queue(text string, args ...any) { *p = append(*p, statement{text, args}) }

var (
	scratch   = sync.Pool{New: func() any { return new(make([]byte, 0, 64<<10)) }}
	allBinary = []int16{pgx.BinaryFormatCode}
)

// send does what a [pgx.Batch] would, but encodes into a buffer that it keeps. pgx
// grows one from nothing for each statement, which for arrays of entries makes
// several times their size in garbage.
func (p pipeline) send(ctx context.Context, conn *pgx.Conn) error {
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)

	var batch pgconn.Batch
	for _, s := range p {
		prepared, err := conn.Prepare(ctx, s.text, s.text) // only the first reaches the server
		if err != nil {
			return err
		}
		*buf = (*buf)[:0]
		params := make([][]byte, len(s.args))
		for i, arg := range s.args {
			longer, err := conn.TypeMap().Encode(prepared.ParamOIDs[i], pgx.BinaryFormatCode, arg, *buf)
			if err != nil {
				return err
			}
			params[i], *buf = longer[len(*buf):], longer
		}
		batch.ExecPrepared(prepared.Name, params, allBinary, nil)
	}
	return conn.PgConn().ExecBatch(ctx, &batch).Close()
}
