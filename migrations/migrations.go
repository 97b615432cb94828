// Package migrations holds the database schema as goose files, which sqlc reads too.
package migrations

import "embed"

// Files are the migrations, in the order of their names.
//
//go:embed *.sql
var Files embed.FS
