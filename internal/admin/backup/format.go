// Package backup copies Sluice's database to a stream and back.
//
// A backup is gzip around lines of text:
//
//	sluice backup 1
//	the Header, in JSON
//	the master key, or nothing
//	the SHA-256 of all that is above
//	for each table of the header: its rows in the text format of COPY, and then \.
//	the SHA-256 of all that is above
//
// The first sum lets a reader trust the header before the rest has been read.
package backup

import (
	"time"
)

const (
	magic = "sluice backup "
	// format rises when an older release could no longer read the stream.
	format = "1"
	// endOfTable cannot be a row, since COPY doubles every backslash in a value.
	endOfTable = "\\.\n"
	// bufferSize also bounds the lines that are not rows.
	bufferSize = 1 << 20
)

// Header describes a backup.
type Header struct {
	// Release is the version of the program that made the backup, and Schema is the version of the database's schema.
	Release string    `json:"release"`
	Schema  int64     `json:"schema"`
	MadeAt  time.Time `json:"made_at"`
	// KeyID names the master key that its secrets are sealed under. It is empty if Sluice never served that database.
	KeyID     string     `json:"master_key_id"`
	HoldsKey  bool       `json:"holds_master_key"`
	Tables    []Table    `json:"tables"`
	Sequences []Sequence `json:"sequences"`
}
