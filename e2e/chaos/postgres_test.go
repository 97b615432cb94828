package chaos

import (
	"bytes"
	byteorder "encoding/binary"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// valveBefore puts a valve before a database, and returns the URL that leads through it.
func valveBefore(t testing.TB, databaseURL string, inspect func() inspector) (*valve, string) {
	t.Helper()
	through := databaseAddress(t, databaseURL)
	v := newValve(t, through.Host, inspect)
	through.Host = v.address
	return v, through.String()
}

func databaseAddress(t testing.TB, databaseURL string) *url.URL {
	t.Helper()
	address, err := url.Parse(databaseURL)
	if err != nil {
		t.Fatal("the database's URL does not parse") // The error would quote its password.
	}
	return address
}

// sqlMoment is a point in the life of a query, which goes by its name in sql/.
type sqlMoment struct {
	query string
	phase sqlPhase
}

type sqlPhase int

const (
	// beforePostgres is a query that has left its process, and that Postgres has not seen.
	beforePostgres sqlPhase = iota
	// updated is a query that has changed some rows, before its process knows.
	updated
	// afterCommit is a query whose transaction has been committed, before its process knows.
	afterCommit
)

// sqlInspector follows one unencrypted connection to Postgres, so that a fault can strike at an exact step of Sluice's
// without a hook in the product.
type sqlInspector struct {
	at func(sqlMoment) (pass bool)

	unread   []byte
	greeted  bool
	prepared map[string]string

	mu sync.Mutex
	// latest is the query that awaits its answer, and begun those since the transaction began.
	latest        string
	begun         []string
	committing    bool
	inTransaction bool
}

func inspectSQL(at func(sqlMoment) (pass bool)) func() inspector {
	return func() inspector { return &sqlInspector{at: at, prepared: map[string]string{}} }
}

var sqlcName = regexp.MustCompile(`^-- name: (\w+)`)

// updatedSome matches the tag with which Postgres ends an UPDATE of at least one row.
var updatedSome = regexp.MustCompile(`UPDATE [1-9]\d*\x00`)

// readyAndIdle is the message with which Postgres says that the connection is in no transaction.
const readyAndIdle = "Z\x00\x00\x00\x05I"

func (s *sqlInspector) asked(chunk []byte) bool {
	s.unread = append(s.unread, chunk...)
	for {
		// A message is a kind, a length that counts itself, and a body. The first has no kind.
		kind := 0
		if s.greeted {
			kind = 1
		}
		if len(s.unread) < kind+4 {
			return true
		}
		end := kind + int(byteorder.BigEndian.Uint32(s.unread[kind:]))
		if len(s.unread) < end {
			return true
		}
		message := s.unread[:end]
		s.unread = s.unread[end:]
		s.greeted = true
		if kind == 1 && !s.read(message[0], bytes.SplitN(message[5:], []byte{0}, 3)) {
			return false
		}
	}
}

func (s *sqlInspector) read(kind byte, fields [][]byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch kind {
	case 'P': // Parse: a statement's name, and its text.
		if name := sqlcName.FindSubmatch(fields[1]); name != nil {
			s.prepared[string(fields[0])] = string(name[1])
		}
	case 'B': // Bind: a portal, and a statement's name.
		s.latest = s.prepared[string(fields[1])]
		if !s.inTransaction {
			// The query is a transaction of its own.
			s.begun = nil
			s.committing = true
		}
		s.begun = append(s.begun, s.latest)
		return s.at(sqlMoment{s.latest, beforePostgres})
	case 'Q':
		s.committing = string(fields[0]) == "commit"
		// Outside a transaction, the only other such message is the pool's ping.
		s.inTransaction = strings.HasPrefix(string(fields[0]), "begin")
		if s.inTransaction {
			s.begun = nil
		}
	}
	return true
}

func (s *sqlInspector) answered(chunk []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if updatedSome.Match(chunk) && !s.at(sqlMoment{s.latest, updated}) {
		return false
	}
	if !s.committing || !bytes.HasSuffix(chunk, []byte(readyAndIdle)) {
		return true
	}
	s.committing = false
	for _, query := range s.begun {
		if !s.at(sqlMoment{query, afterCommit}) {
			return false
		}
	}
	return true
}
