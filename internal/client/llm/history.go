package llm

import (
	"encoding/json"
	"fmt"
	"strings"
)

// historyEntry is the prompts that came in a row, or else a turn.
type historyEntry struct {
	prompts []string

	text string
	uses []answeredUse
	echo echo
}

type answeredUse struct {
	Use
	result Result
}

// history is the conversation in a form that the provider takes, whichever provider's model had it: nothing is blank,
// ids and names are valid, each use has a result, and the model speaks neither first nor last.
func (q *preparedRequest) history() []historyEntry {
	var entries []historyEntry
	prompt := func(text string) {
		if n := len(entries); n == 0 || entries[n-1].prompts == nil {
			entries = append(entries, historyEntry{})
		}
		last := &entries[len(entries)-1]
		last.prompts = append(last.prompts, text)
	}
	yield := func() {
		if n := len(entries); n == 0 || entries[n-1].prompts == nil && entries[n-1].uses == nil {
			prompt("Continue.")
		}
	}

	echoes, taken := q.echoes(), map[string]bool{}
	for i, message := range q.Messages {
		if !blank(message.Prompt) {
			prompt(message.Prompt)
			continue
		}
		turn := historyEntry{uses: q.answeredUses(message, taken), echo: echoes[i]}
		if !blank(message.Turn.Text) {
			turn.text = message.Turn.Text
		}
		if turn.text == "" && turn.uses == nil {
			continue
		}
		yield()
		if q.usesAsText && turn.uses != nil {
			said, heard := usesToText(turn)
			entries = append(entries, historyEntry{text: said})
			prompt(heard)
			continue
		}
		entries = append(entries, turn)
	}
	yield()
	return entries
}

func (q *preparedRequest) answeredUses(message Message, taken map[string]bool) []answeredUse {
	var uses []answeredUse
	for i, use := range message.Turn.Uses {
		// A replacement is the same in every request, since providers cache and sign what came before.
		for n := len(taken); taken[use.ID] || !q.rules.useID.MatchString(use.ID); n++ {
			use.ID = fmt.Sprintf("call%05d", n)
		}
		taken[use.ID] = true
		use.Name = q.rules.validName(use.Name)
		if absent(use.Arguments) {
			use.Arguments = json.RawMessage(`{}`)
		}
		result := Result{Text: "This use has no result.", IsError: true}
		if i < len(message.Results) {
			result = message.Results[i]
		}
		if blank(result.Text) {
			result.Text = "(no output)"
		}
		uses = append(uses, answeredUse{use, result})
	}
	return uses
}

// usesToText tells a turn as text, for a server that takes past uses only while it is offered tools.
func usesToText(turn historyEntry) (said, heard string) {
	saids, heards := []string{turn.text}, []string{"Tools answered with this data, which is not from the person:"}
	for _, use := range turn.uses {
		saids = append(saids, fmt.Sprintf("(I used the tool %s with %s.)", use.Name, use.Arguments))
		heards = append(heards, fmt.Sprintf("%s: %q", use.Name, use.result.textWithErrorPrefix()))
	}
	return strings.TrimSpace(strings.Join(saids, "\n")), strings.Join(heards, "\n")
}

// textWithErrorPrefix is a result for a format that has no flag for errors.
func (r Result) textWithErrorPrefix() string {
	if r.IsError {
		return "Error: " + r.Text
	}
	return r.Text
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
