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
	// tablesRead counts the tables that have been read to their end, and rows counts the rows read so far.
	tablesRead int
	rows       int64
	// pending is what has been read of a row and not yet handed on, and midRow says that there is more of that row.
	pending []byte
	midRow  bool
	failure error
}

// Open reads the start of a backup. It refuses a backup that a release with this schema cannot restore.
func Open(from io.Reader, schema store.Schema) (*Reader, error) {
	zipped, err := gzip.NewReader(from)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return nil, errNotABackup
	}
	if err != nil {
		return nil, explain(err)
	}
	r := &Reader{schema: schema, text: bufio.NewReaderSize(zipped, bufferSize), sum: sha256.New()}
	if err := r.readFormat(); err != nil {
		return nil, err
	}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	if r.Schema > schema.Latest() {
		return nil, fmt.Errorf("the backup is from a newer Sluice (%s, schema version %d), and this one knows only version %d: "+
			"restore it with that release or a later one", r.Release, r.Schema, schema.Latest())
	}
	return r, nil
}

func (r *Reader) readFormat() error {
	version, isBackup := strings.CutPrefix(r.line(), magic)
	switch {
	case r.failure != nil:
		return r.failure
	case !isBackup:
		return errNotABackup
	case version != format:
		return fmt.Errorf("the backup has format %.10q, which this Sluice does not know: restore it with a newer release", version)
	}
	return nil
}

func (r *Reader) readHeader() error {
	header := r.line()
	key := r.line()
	r.checkSum()
	if r.failure != nil {
		return r.failure
	}
	if json.Unmarshal([]byte(header), &r.Header) != nil || r.Key.UnmarshalText([]byte(key)) != nil {
		return errDamaged
	}
	return nil
}

// Verify reads the rest of the backup, checks that it is as it was written, and returns the number of its rows.
func (r *Reader) Verify() (rows int64, err error) {
	for r.failure == nil && r.tablesRead < len(r.Tables) {
		_, _ = io.Copy(io.Discard, r.nextTable()) // The reader keeps its failure.
	}
	r.checkSum()
	if r.failure != nil {
		return 0, r.failure
	}
	// gzip checks its own sum only when it is read to its end.
	_, err = r.text.ReadByte()
	if err == nil {
		return 0, errDamaged
	}
	if !errors.Is(err, io.EOF) {
		return 0, explain(err)
	}
	return r.rows, nil
}

// readPiece reads to the end of a line, or as much of it as the buffer holds. The text is valid until the next read.
func (r *Reader) readPiece() (text []byte, whole bool) {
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

// line reads a line that is not a row. If the line is too long, what follows does not match its sum.
func (r *Reader) line() string {
	text, _ := r.readPiece()
	return string(bytes.TrimSuffix(text, []byte("\n")))
}

func (r *Reader) checkSum() {
	want := fmt.Sprintf("%x", r.sum.Sum(nil))
	got := r.line()
	if got != want && r.failure == nil {
		r.failure = errDamaged
	}
}

// tableReader gives the rows of one table.
type tableReader struct {
	*Reader
	index int
}

// nextTable goes on with the first table whose end has not been reached.
func (r *Reader) nextTable() io.Reader { return tableReader{Reader: r, index: r.tablesRead} }

// Read fills p with as many rows as fit, since each Read becomes one message to Postgres.
func (t tableReader) Read(p []byte) (n int, err error) {
	for n < len(p) && t.failure == nil && t.tablesRead == t.index {
		if len(t.pending) == 0 {
			t.readRowPiece()
		}
		copied := copy(p[n:], t.pending)
		t.pending = t.pending[copied:]
		n += copied
	}
	if t.failure == nil && t.tablesRead > t.index {
		return n, io.EOF
	}
	return n, t.failure
}

func (r *Reader) readRowPiece() {
	text, whole := r.readPiece()
	if !r.midRow && string(text) == endOfTable {
		r.tablesRead++
		return
	}
	r.pending = text
	r.midRow = !whole
	if whole {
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
