package backup

import (
	"bufio"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store"
	"sluice/internal/core/vault"
)

// Source is a database to back up.
type Source struct {
	Conn    *pgx.Conn
	Schema  store.Schema
	Release string
	// Key finds the master key with an id. If it is nil, the backup holds no key.
	Key func(id string) (vault.Key, error)
}

// Write copies every table as it stood at one moment, while Sluice goes on serving. It changes nothing, the schema's
// version included.
func Write(ctx context.Context, to io.Writer, from Source) (header Header, rows int64, err error) {
	version, err := from.Schema.Version(ctx, from.Conn)
	if err != nil {
		return header, 0, err
	}
	if version == 0 {
		return header, 0, errors.New("this database holds nothing of Sluice's: set SLUICE_DATA_DIR or SLUICE_DATABASE_URL as it is for sluice serve")
	}
	tables, err := tablesOf(ctx, from.Conn)
	if err != nil {
		return header, 0, err
	}
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err = pgx.BeginTxFunc(ctx, from.Conn, snapshot, func(tx pgx.Tx) error {
		// Before the first query takes the snapshot: a table that a migration rewrote after that would look empty.
		if _, err := tx.Exec(ctx, textFormats+"; LOCK TABLE "+nameList(tables)+" IN ACCESS SHARE MODE"); err != nil {
			return err
		}
		if header, err = from.describe(ctx, tx); err != nil {
			return err
		}
		var key []byte
		if header.HoldsKey {
			found, err := from.Key(header.KeyID)
			if err != nil {
				return err
			}
			key = found.Reveal()
		}
		rows, err = writeStream(ctx, tx, to, header, key)
		return err
	})
	return header, rows, err
}

func (s Source) describe(ctx context.Context, tx pgx.Tx) (h Header, err error) {
	h.Release = s.Release
	if err := tx.QueryRow(ctx, "SELECT now(), master_key_id FROM deployment").Scan(&h.MadeAt, &h.KeyID); err != nil {
		return h, err
	}
	h.MadeAt = h.MadeAt.UTC()
	h.HoldsKey = s.Key != nil && h.KeyID != ""
	if h.Schema, err = s.Schema.Version(ctx, tx); err != nil {
		return h, err
	}
	if h.Tables, err = tablesOf(ctx, tx); err != nil {
		return h, err
	}
	// A snapshot does not cover sequences. They are read after it was taken, so they are past every value in its rows.
	h.Sequences, err = sequencesOf(ctx, tx)
	return h, err
}

// checksumWriter writes text, and on request the sum of all of it so far. Its first error is kept until Flush.
type checksumWriter struct {
	*bufio.Writer
	sum hash.Hash
}

func (s checksumWriter) writeSum() {
	_ = s.Flush()
	_, _ = fmt.Fprintf(s, "%x\n", s.sum.Sum(nil))
}

func writeStream(ctx context.Context, tx pgx.Tx, to io.Writer, header Header, key []byte) (rows int64, err error) {
	described, err := json.Marshal(header)
	if err != nil {
		return 0, err
	}
	// Most of the data is sealed and does not compress, so the fastest level is enough: it wins back what hex adds.
	zipped, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // The level is a valid one.
	sum := sha256.New()
	out := checksumWriter{Writer: bufio.NewWriterSize(io.MultiWriter(zipped, sum), bufferSize), sum: sum}
	_, _ = fmt.Fprintf(out, "%s%s\n%s\n%s\n", magic, format, described, key)
	out.writeSum()
	for _, t := range header.Tables {
		statement := fmt.Sprintf("COPY (SELECT %s FROM %s) TO STDOUT", t.columnList(), quote(t.Name))
		copied, err := tx.Conn().PgConn().CopyTo(ctx, out, statement)
		if err != nil {
			return 0, fmt.Errorf("copying %s: %w", t.Name, err)
		}
		rows += copied.RowsAffected()
		_, _ = out.WriteString(endOfTable)
	}
	out.writeSum()
	if err := out.Flush(); err != nil {
		return 0, err
	}
	return rows, zipped.Close()
}
