package passage

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sluice/internal/core/i18n"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Normalize gives text one kind of line end, and no byte-order mark.
func Normalize(text string) string { return lineEnds.Replace(strings.TrimPrefix(text, "\ufeff")) }

// decodeByBOM decodes what has a byte-order mark, and leaves anything else as it is.
func decodeByBOM(content []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // Neither decoder fails.
	return decoded
}

// Decode returns a file as text, with its line ends normalized. It takes UTF-8, and UTF-16 that has a byte-order mark.
func Decode(content []byte) (string, error) {
	text := Normalize(string(decodeByBOM(content)))
	if bytes.HasPrefix(content, []byte(`{\rtf`)) {
		return "", unreadable(i18n.New("passage.unknown_type", "Type", "application/rtf"))
	}
	line := 1
	for at, r := range text {
		isInvalidUTF8 := r == utf8.RuneError && !strings.HasPrefix(text[at:], "\ufffd")
		switch {
		case r == '\n':
			line++
		case r == 0, isInvalidUTF8:
			kind := http.DetectContentType(content)
			if !strings.HasPrefix(kind, "text/") && kind != "application/octet-stream" {
				return "", unreadable(i18n.New("passage.unknown_type", "Type", kind))
			}
			if r == 0 {
				return "", unreadable(i18n.New("passage.nul_character", "Line", line))
			}
			return "", unreadable(i18n.New("passage.not_utf8", "Line", line))
		}
	}
	return text, nil
}

// terminalEscape matches the colour codes in text that was saved from a terminal. Left in, a code would join the word
// after it.
var terminalEscape = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)

func readText(format Format, content []byte, c *cutter) error {
	text, err := Decode(content)
	if err != nil {
		return err
	}
	text = terminalEscape.ReplaceAllString(text, "")
	switch format {
	case HTML:
		readHTML(text, 1, c)
	case Markdown:
		readMarkdown(withoutEmbeddedFiles(text), c)
	case CSV:
		readCSV(text, c)
	default:
		readPlain(withoutDataURLs(text), c)
	}
	return nil
}

func readPlain(text string, c *cutter) {
	var number int32
	for line := range strings.SplitSeq(text, "\n") {
		number++
		c.write(line, number, number)
	}
}

func countNewlines(text string) int32 { return int32(strings.Count(text, "\n")) } //nolint:gosec // A file has far fewer.
