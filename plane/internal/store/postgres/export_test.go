package postgres

import (
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const SetTenant = setTenant

// Pools returns the very connections that s serves on.
func Pools(s store.Store) []*pgxpool.Pool {
	db := s.(*database)
	return []*pgxpool.Pool{db.appends, db.reads}
}
