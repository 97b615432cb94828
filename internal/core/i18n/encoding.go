package i18n

import (
	"database/sql/driver"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Message has two encodings. Replies get its English, as a string. Postgres gets its stored form, from which it can
// still be translated.

// MarshalText is the English. It makes a Message a string in JSON and in logs.
func (m Message) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText takes text verbatim. It makes a Message's OpenAPI schema a string.
func (m *Message) UnmarshalText(text []byte) error {
	*m = Verbatim(string(text))
	return nil
}

// stored is a stored format. Only the outermost message has its English in Text, for SQL to search and for a release
// that lacks one of the keys. A message inside it is a string if it is verbatim.
type stored struct {
	Text  string             `json:"text,omitzero"`
	Key   string             `json:"key,omitzero"`
	Args  map[string]Message `json:"args,omitempty"`
	Parts []Message          `json:"parts,omitempty"`
	At    time.Time          `json:"at,omitzero"`
}

var tolerant = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

// innerForm encodes the messages inside a stored one.
var innerForm = json.WithMarshalers(json.MarshalToFunc(func(encoder *jsontext.Encoder, m Message) error {
	if m.isVerbatim() {
		return json.MarshalEncode(encoder, m.String())
	}
	return json.MarshalEncode(encoder, m.structure())
}))

// structure is the stored form without the English.
func (m Message) structure() stored {
	form := stored{Key: m.content.key, Parts: m.content.parts, At: m.content.at, Args: map[string]Message{}}
	for _, arg := range m.content.args {
		form.Args[arg.name] = arg.value
	}
	return form
}

var emptyObject = []byte("{}")

// Encode is the message's stored form, a JSON object. The caller must not change it.
func (m Message) Encode() []byte {
	if m.IsZero() {
		return emptyObject
	}
	if known := m.content.encoded.Load(); known != nil {
		return *known
	}
	text, complete := english.render(m)
	var form stored
	// Without its text, a message would store arguments that its English does not show, and that nobody has scrubbed.
	if complete {
		form = m.structure()
	}
	form.Text = text
	encoded, err := json.Marshal(form, tolerant, innerForm)
	if err != nil {
		// Only a time beyond the year 9999 cannot be encoded.
		return Verbatim(text).Encode()
	}
	m.content.encoded.Store(&encoded)
	return encoded
}

// MarshalStored encodes a value as JSON, with every Message in it in its stored form. Any decoder reads that back.
func MarshalStored(value any) ([]byte, error) {
	storedForm := json.MarshalFunc(func(m Message) ([]byte, error) { return m.Encode(), nil })
	return json.Marshal(value, tolerant, json.WithMarshalers(storedForm))
}

// UnmarshalJSON reads the stored form, or takes a string verbatim.
func (m *Message) UnmarshalJSON(data []byte) error {
	var form stored
	var into any = &form
	if jsontext.Value(data).Kind() == '"' {
		into = &form.Text
	}
	if err := json.Unmarshal(data, into, tolerant); err != nil {
		return fmt.Errorf("read a message: %w", err)
	}
	c := &content{text: form.Text, key: form.Key, parts: form.Parts, at: form.At}
	for _, name := range slices.Sorted(maps.Keys(form.Args)) {
		c.args = append(c.args, argument{name, form.Args[name]})
	}
	*m = Message{content: c}
	if m.isVerbatim() {
		*m = Verbatim(form.Text)
	}
	return nil
}

// Value is the stored form, for a jsonb column.
func (m Message) Value() (driver.Value, error) { return m.Encode(), nil }

// Scan reads a jsonb column.
func (m *Message) Scan(column any) error {
	switch column := column.(type) {
	case []byte:
		return m.UnmarshalJSON(column)
	case string:
		return m.UnmarshalJSON([]byte(column))
	}
	return fmt.Errorf("read a message from a column of the type %T", column)
}
