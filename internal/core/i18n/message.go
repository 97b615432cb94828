// Package i18n is Sluice's one translation system. Each package keeps its texts by key in text/<language>.yaml and
// gives them to Register. A Message names a text and its arguments, and is put into words only when it is read: in the
// reader's language on a page or in mail, and in English everywhere else.
package i18n

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// Message is something that Sluice says. The zero Message says nothing. A Message never changes, so it can be shared.
type Message struct {
	_       [0]func() // Comparing with == would tell apart two messages that say the same.
	content *content
}

// content is a key with its arguments, a row of parts, a time, or else only text.
type content struct {
	key   string
	args  []argument
	parts []Message
	at    time.Time
	// text is a verbatim message, or the English that a message had when it was stored.
	text string

	// A message that is used many times, such as a caller's label, is rendered and encoded once.
	rendered atomic.Pointer[string]
	encoded  atomic.Pointer[[]byte]
}

type argument struct {
	name  string
	value Message
}

// New is the text under a key. Its arguments come in pairs, a name and a value. A value that is a Message, or an error
// that has one, is translated too. Any other value is written as fmt.Sprint does, in every language. An argument named
// Count also chooses the plural form.
func New(key string, args ...any) Message {
	c := &content{key: key}
	for i := 0; i+1 < len(args); i += 2 {
		name, _ := args[i].(string)
		c.args = append(c.args, argument{name, messageOf(args[i+1])})
	}
	return Message{content: c}
}

func messageOf(value any) Message {
	switch value := value.(type) {
	case Message:
		return value
	case string:
		return Verbatim(value)
	case error:
		return FromError(value)
	}
	return Verbatim(fmt.Sprint(value))
}

// Of is New for one value of a family, such as a role or a status. Its key is the family, a dot and the value.
func Of[V ~string](family string, value V, args ...any) Message {
	return New(family+"."+string(value), args...)
}

// Verbatim is text that is never translated: what a server, a library or a person said, or what only programs, models
// and operators read.
func Verbatim(text string) Message {
	if text == "" {
		return Message{}
	}
	return Message{content: &content{text: text}}
}

// Verbatimf is Verbatim with a format.
func Verbatimf(format string, args ...any) Message { return Verbatim(fmt.Sprintf(format, args...)) }

// Moment is a time, to the minute. It is written in UTC, as the language writes times.
func Moment(at time.Time) Message { return Message{content: &content{at: at.UTC()}} }

// Join puts messages one after another, with a space between them. It leaves out those that say nothing.
func Join(messages ...Message) Message {
	parts := slices.DeleteFunc(slices.Clone(messages), Message.IsZero)
	switch len(parts) {
	case 0:
		return Message{}
	case 1:
		return parts[0]
	}
	return Message{content: &content{parts: parts}}
}

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m.content == nil }

// Equal reports whether two messages say the same in English.
func (m Message) Equal(other Message) bool { return m.String() == other.String() }

// isVerbatim reports whether the message reads the same in every language.
func (m Message) isVerbatim() bool {
	return m.IsZero() || (m.content.key == "" && m.content.parts == nil && m.content.at.IsZero())
}

// String is the message in English.
func (m Message) String() string {
	if m.IsZero() {
		return ""
	}
	if m.content.text != "" {
		return m.content.text
	}
	if known := m.content.rendered.Load(); known != nil {
		return *known
	}
	text := english.Render(m)
	m.content.rendered.Store(&text)
	return text
}

// LastMoment finds the last Moment in the message, so that a page can show it in the reader's zone.
func (m Message) LastMoment() (at time.Time, found bool) {
	if m.IsZero() {
		return at, false
	}
	inner := slices.Clone(m.content.parts)
	for _, arg := range m.content.args {
		inner = append(inner, arg.value)
	}
	for _, message := range slices.Backward(inner) {
		at, found = message.LastMoment()
		if found {
			return at, true
		}
	}
	return m.content.at, !m.content.at.IsZero()
}

// Render puts a message into words. A stored message whose text this release lacks reads as its English.
func (l *Language) Render(m Message) string {
	text, _ := l.render(m)
	return text
}

// render also reports whether it found every text that the message needs. A key stands in for a missing one.
func (l *Language) render(m Message) (text string, complete bool) {
	switch {
	case m.IsZero():
		return "", true
	case m.isVerbatim(), l == english && m.content.text != "":
		return m.content.text, true
	case m.content.parts != nil:
		text, complete = l.renderParts(m.content.parts)
	case m.content.key != "":
		text, complete = l.renderKey(m.content.key, m.content.args)
	default:
		return m.content.at.Format(l.momentLayout), true
	}
	if !complete && m.content.text != "" {
		return m.content.text, true
	}
	return text, complete
}

func (l *Language) renderParts(parts []Message) (string, bool) {
	complete := true
	texts := make([]string, len(parts))
	for i, part := range parts {
		text, found := l.render(part)
		texts[i] = text
		complete = complete && found
	}
	return strings.Join(texts, " "), complete
}

func (l *Language) renderKey(key string, args []argument) (string, bool) {
	complete := true
	values := make(map[string]any, len(args))
	for _, arg := range args {
		text, found := l.render(arg.value)
		values[arg.name] = text
		complete = complete && found
	}
	text := l.Text(key, values["Count"], values)
	if text == "" {
		return key, false
	}
	return text, complete
}
