package mirror

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

var errNoList = errors.New(`it is not a registry's list, which looks like {"servers": [{"server": …, "_meta": …}]}`)

// Import makes the mirror hold what a file holds. The file has a registry's replies, merged into one or one after
// another. Import changes all or nothing, and prunes unless the last reply names a further page.
func (s *Service) Import(ctx context.Context, file io.Reader) (Sync, error) {
	found, isComplete, err := readFile(file)
	if err != nil {
		return Sync{}, err
	}
	var sync db.RegistrySync
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		// A file has no origin, so this ends the running sync of any registry.
		err := endOtherSync(ctx, tx, "")
		if err != nil {
			return err
		}
		sync, err = tx.CreateSync(ctx, db.CreateSyncParams{ID: store.NewID()})
		if err != nil {
			return fmt.Errorf("store the new sync: %w", err)
		}
		if err := found.apply(ctx, tx, &sync); err != nil {
			return err
		}
		return finishSync(ctx, tx, &sync, isComplete)
	})
	if err != nil {
		return Sync{}, err
	}
	result := viewSync(sync)
	result.Full = isComplete
	return result, nil
}

// readFile reads the records in a file. The file is complete if its last reply names no further page. The errors are
// written to follow the file's name in a message.
func readFile(file io.Reader) (found *changes, isComplete bool, err error) {
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	decoder := jsontext.NewDecoder(text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	found = newChanges()
	last, err := readReplies(decoder, found)
	if err != nil {
		return nil, false, explainReadError(err)
	}
	if found.records > 0 && found.skipped == found.records {
		return nil, false, fmt.Errorf("none of its records can be read. Record 1: %s", found.skips[0].Reason)
	}
	return found, last.NextCursor == "", nil
}

// explainReadError puts an error of the JSON decoder in plain words.
func explainReadError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("it ends before its JSON does, so it may have been cut short")
	}
	if syntax, malformed := errors.AsType[*jsontext.SyntacticError](err); malformed {
		return fmt.Errorf("it is not JSON at byte %d", syntax.ByteOffset)
	}
	return err
}

// readReplies reads one or more replies, up to the end of the input, and returns the metadata of the last reply.
func readReplies(decoder *jsontext.Decoder, found *changes) (metadata, error) {
	for {
		last, err := readReply(decoder, found)
		if err != nil {
			return metadata{}, err
		}
		if decoder.PeekKind() != 0 {
			continue
		}
		// No value follows. Reading on tells the end of the input from text that is not JSON.
		if _, err := decoder.ReadToken(); err != nil && !errors.Is(err, io.EOF) {
			return metadata{}, err
		}
		return last, nil
	}
}

// readReply adds the records of one reply to found, and returns the reply's metadata.
func readReply(decoder *jsontext.Decoder, found *changes) (metadata, error) {
	if err := expectToken(decoder, '{'); err != nil {
		return metadata{}, err
	}
	var page metadata
	hasServers := false
	for decoder.PeekKind() != '}' {
		name, err := decoder.ReadToken()
		if err != nil {
			return metadata{}, err
		}
		switch normalize(name.String()) {
		case "servers":
			hasServers = true
			err = readServers(decoder, found)
		case "metadata":
			err = readMetadata(decoder, &page)
		default:
			err = decoder.SkipValue()
		}
		if err != nil {
			return metadata{}, err
		}
	}
	if !hasServers {
		return metadata{}, errNoList
	}
	if err := expectToken(decoder, '}'); err != nil {
		return metadata{}, err
	}
	return page, nil
}

// readServers reads an array of records one at a time, so that only what the mirror keeps is held in memory.
func readServers(decoder *jsontext.Decoder, found *changes) error {
	if err := expectToken(decoder, '['); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		raw, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		found.add(json.RawMessage(raw))
	}
	return expectToken(decoder, ']')
}

func readMetadata(decoder *jsontext.Decoder, into *metadata) error {
	raw, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	if readEnvelope(raw, into) != nil {
		return errNoList
	}
	return nil
}

// expectToken reads one token. A token of another kind means that the file is not a registry's list.
func expectToken(decoder *jsontext.Decoder, kind jsontext.Kind) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != kind {
		return errNoList
	}
	return nil
}
