package i18n

import (
	"regexp"
	"time"
)

const englishMoment = "2 January 2006, 15:04 MST"

var (
	// momentLayouts has each language that is translated into.
	momentLayouts = map[string]string{"pl": "2.01.2006, 15:04 MST", "de": "02.01.2006, 15:04 MST"}
	moments       = regexp.MustCompile(`\b\d\d? [A-Z][a-z]+ \d{4}, \d\d:\d\d UTC`)
)

// Moment words a time for a sentence, in a way that CutMoment finds again.
func Moment(at time.Time) string { return at.UTC().Format(englishMoment) }

// CutMoment slices a text around its last Moment, so that a page can show that in the reader's zone.
func CutMoment(text string) (before string, at time.Time, after string, found bool) {
	all := moments.FindAllStringIndex(text, -1)
	if len(all) == 0 {
		return text, time.Time{}, "", false
	}
	start, end := all[len(all)-1][0], all[len(all)-1][1]
	at, err := time.Parse(englishMoment, text[start:end])
	if err != nil {
		return text, time.Time{}, "", false
	}
	return text[:start], at, text[end:], true
}

// Letter is Sentences for a reader whose zone is not known. A Moment stays in UTC, written as the language does.
func Letter(language, message string) string {
	message = Sentences(language, message)
	if before, at, after, found := CutMoment(message); found && translates(language) {
		return before + at.Format(momentLayouts[language]) + after
	}
	return message
}
