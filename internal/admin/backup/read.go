package backup

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"strings"

	"sluice/internal/core/store"
	"sluice/internal/core/vault"
)

var (
	errNotABackup = errors.New("this is not a file that sluice backup wrote")
	errCutShort   = errors.New("the backup is cut short or damaged: copy it again, or use another")
	errDamaged    = errors.New("the backup is damaged: copy it again, or use another")
)

// Reader is a backup whose header has been read and checked.
type Reader struct {
	Header
	// Key is zero unless the backup holds it.
	Key vault.Key

	schema store.Schema
	text   *bufio.Reader
	sum    hash.Hash
	// tablesRead counts those whose end has been reached, and rows the rows on the way.
	tablesRead int
	rows       int64
	// pending is what has been read of a row and not yet handed on, and midRow says that there is more of that row.
	pending []byte
	midRow  bool
	failure error
}

// Open reads the start of a backup, and refuses one that a release with this schema cannot restore.
func Open(from io.Reader, schema store.Schema) (*Reader, error) {
	zipped, err := gzip.NewReader(from)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return nil, errNotABackup
	} else if err != nil {
		return nil, explain(err)
	}
	r := &Reader{schema: schema, text: bufio.NewReaderSize(zipped, bufferSize), sum: sha256.New()}
	first := r.line()
	if version, ours := strings.CutPrefix(first, magic); r.failure != nil {
		return nil, r.failure
	} else if !ours {
		return nil, errNotABackup
	} else if version != format {
		return nil, fmt.Errorf("the backup has format %.10q, which this Sluice does not know: restore it with a newer release", version)
	}
	header, key := r.line(), r.line()
	if r.checkSum(); r.failure != nil {
		return nil, r.failure
	}
	if json.Unmarshal([]byte(header), &r.Header) != nil || r.Key.UnmarshalText([]byte(key)) != nil {
		return nil, errDamaged
	}
	if r.Schema > schema.Latest() {
		return nil, fmt.Errorf("the backup is from a newer Sluice (%s, schema version %d), and this one knows only version %d: restore it with that release or a later one",
			r.Release, r.Schema, schema.Latest())
	}
	return r, nil
}

// Verify reads what is left of the backup. If that succeeds, all of it is as it was written, and has so many rows.
func (r *Reader) Verify() (rows int64, err error) {
	for r.failure == nil && r.tablesRead < len(r.Tables) {
		_, _ = io.Copy(io.Discard, r.nextTable()) // The reader keeps its failure.
	}
	if r.checkSum(); r.failure != nil {
		return 0, r.failure
	}
	// Only now does gzip look at its own sum.
	if _, err := r.text.ReadByte(); err == nil {
		return 0, errDamaged
	} else if !errors.Is(err, io.EOF) {
		return 0, explain(err)
	}
	return r.rows, nil
}

// piece reads to the end of a line, or as much of it as the buffer holds. It is good until the next is read.
func (r *Reader) piece() (text []byte, whole bool) {
	if r.failure != nil {
		return nil, false
	}
	text, err := r.text.ReadSlice('\n')
	if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
		r.failure = explain(err)
		return nil, false
	}
	r.sum.Write(text)
	return text, err == nil
}

// line reads one that is not a row. If it is too long, what follows does not match its sum.
func (r *Reader) line() string {
	text, _ := r.piece()
	return string(bytes.TrimSuffix(text, []byte("\n")))
}

func (r *Reader) checkSum() {
	if want := fmt.Sprintf("%x", r.sum.Sum(nil)); r.line() != want && r.failure == nil {
		r.failure = errDamaged
	}
}

// tableReader gives the rows of one table.
type tableReader struct {
	*Reader
	index int
}

// nextTable goes on with the first table whose end has not been reached.
func (r *Reader) nextTable() io.Reader { return tableReader{r, r.tablesRead} }

// Read fills p with as many rows as fit, since each Read becomes one message to Postgres.
func (t tableReader) Read(p []byte) (n int, err error) {
	for n < len(p) && t.failure == nil && t.tablesRead == t.index {
		if len(t.pending) == 0 {
			t.advance()
		}
		copied := copy(p[n:], t.pending)
		t.pending, n = t.pending[copied:], n+copied
	}
	if t.failure == nil && t.tablesRead > t.index {
		return n, io.EOF
	}
	return n, t.failure
}

func (r *Reader) advance() {
	text, whole := r.piece()
	if !r.midRow && string(text) == endOfTable {
		r.tablesRead++
		return
	}
	if r.pending, r.midRow = text, !whole; whole {
		r.rows++
	}
}

func explain(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errCutShort
	case corrupt, errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader):
		return errDamaged
	}
	return fmt.Errorf("reading the backup: %w", err)
}
