package mirror

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

var errNoList = errors.New(`it is not a registry's list, which looks like {"servers": [{"server": …, "_meta": …}]}`)

// Import makes the mirror what a file holds: the registry's replies, merged or one after another. It changes all or
// nothing, and prunes unless the last reply names a further page.
func (s *Service) Import(ctx context.Context, file io.Reader) (Sync, error) {
	found, whole, err := readFile(file)
	if err != nil {
		return Sync{}, err
	}
	var sync db.RegistrySync
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := displace(ctx, tx, ""); err != nil {
			return err
		}
		if sync, err = tx.CreateSync(ctx, db.CreateSyncParams{ID: store.NewID()}); err != nil {
			return err
		}
		if err := found.apply(ctx, tx, &sync); err != nil {
			return err
		}
		return conclude(ctx, tx, &sync, whole)
	})
	result := view(sync)
	result.Full = whole
	return result, err
}

func readFile(file io.Reader) (found *changes, whole bool, err error) {
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	decoder := jsontext.NewDecoder(text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	found = newChanges()
	var last metadata
	for first := true; err == nil && (first || decoder.PeekKind() != 0); first = false {
		last, err = readReply(decoder, found)
	}
	if err == nil {
		if _, err = decoder.ReadToken(); errors.Is(err, io.EOF) {
			err = nil
		}
	}
	syntax, malformed := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, false, errors.New("it ends before its JSON does, so it may have been cut short")
	case malformed:
		return nil, false, fmt.Errorf("it is not JSON at byte %d", syntax.ByteOffset)
	case err == nil && found.records > 0 && found.skipped == found.records:
		return nil, false, fmt.Errorf("none of its records can be read. Record 1: %s", found.skips[0].Reason)
	}
	return found, last.NextCursor == "", err
}

// readReply takes the records one at a time, so that only what the mirror keeps is held in memory.
func readReply(decoder *jsontext.Decoder, found *changes) (page metadata, err error) {
	open := func(kind jsontext.Kind) error {
		if token, err := decoder.ReadToken(); err != nil || token.Kind() == kind {
			return err
		}
		return errNoList
	}
	if err := open('{'); err != nil {
		return page, err
	}
	listed := false
	for decoder.PeekKind() != '}' {
		name, err := decoder.ReadToken()
		if err != nil {
			return page, err
		}
		switch normalize(name.String()) {
		case "servers":
			listed, err = true, open('[')
			for err == nil && decoder.PeekKind() != ']' {
				var raw jsontext.Value
				if raw, err = decoder.ReadValue(); err == nil {
					found.add(json.RawMessage(raw))
				}
			}
			if err == nil {
				err = open(']')
			}
		case "metadata":
			var raw jsontext.Value
			if raw, err = decoder.ReadValue(); err == nil && readEnvelope(raw, &page) != nil {
				err = errNoList
			}
		default:
			err = decoder.SkipValue()
		}
		if err != nil {
			return page, err
		}
	}
	if !listed {
		return page, errNoList
	}
	return page, open('}')
}

// Export writes the mirror as one reply of a registry, which Import reads back, and returns the number of servers.
func (s *Service) Export(ctx context.Context, to io.Writer) (count int, err error) {
	out := bufio.NewWriter(to)
	// A failed write shows when the buffer is flushed.
	_, _ = out.WriteString(`{"servers":[`)
	for after, separator := "", "\n"; ; {
		rows, err := s.db.MirroredEntries(ctx, after)
		if err != nil {
			return count, err
		} else if len(rows) == 0 {
			break
		}
		for _, row := range rows {
			var r record
			r.Server.Name, r.Server.Title, r.Server.Description, r.Server.Version = row.Key, row.Name, row.Description, row.Version
			r.Server.Remotes, r.Meta.Official.Status, r.Meta.Official.IsLatest = []json.RawMessage{row.Remote}, "active", new(true)
			line, err := rawjson.Marshal(r)
			if err != nil {
				return count, err
			}
			_, _ = fmt.Fprintf(out, "%s%s", separator, line)
			after, separator, count = row.Key, ",\n", count+1
		}
	}
	_, _ = fmt.Fprintf(out, "\n],\"metadata\":{\"count\":%d}}\n", count)
	return count, out.Flush()
}
