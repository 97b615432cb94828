package i18n

import "strings"

// Edit passes a message through a function that scrubs, cuts or escapes text. The result's English is exactly what edit
// makes of the message's English, and its arguments hold nothing that this English does not show. It stays translatable
// as far as editing each argument gives that same English. The rest becomes verbatim.
func (m Message) Edit(edit func(string) string) Message {
	before := m.String()
	after := edit(before)
	if after == before {
		return m
	}
	edited := m.editEach(edit)
	if edited.String() == after {
		return edited
	}
	if shortened := edited.keepLeadingParts(after); shortened.String() == after {
		return shortened
	}
	return Verbatim(after)
}

// editEach edits every piece of verbatim text by itself. It drops the English of a stored message.
func (m Message) editEach(edit func(string) string) Message {
	if m.isVerbatim() {
		return Verbatim(edit(m.String()))
	}
	edited := &content{key: m.content.key, at: m.content.at}
	for _, arg := range m.content.args {
		edited.args = append(edited.args, argument{arg.name, arg.value.editEach(edit)})
	}
	for _, part := range m.content.parts {
		edited.parts = append(edited.parts, part.editEach(edit))
	}
	return Message{content: edited}
}

// keepLeadingParts says text with those of the message's first parts that text begins with, and the rest verbatim.
func (m Message) keepLeadingParts(text string) Message {
	if m.IsZero() {
		return Verbatim(text)
	}
	var kept []Message
	for _, part := range m.content.parts {
		rest, found := strings.CutPrefix(text, part.String()+" ")
		if !found {
			break
		}
		kept = append(kept, part)
		text = rest
	}
	return Join(append(kept, Verbatim(text))...)
}
