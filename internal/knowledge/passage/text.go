package passage

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const supportedFormatsAdvice = "Sluice reads text, Markdown, HTML, CSV, PDF and Word (.docx), so save it as one of those."

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Tidy gives text one kind of line end, and no byte-order mark.
func Tidy(text string) string { return lineEnds.Replace(strings.TrimPrefix(text, "\ufeff")) }

// decodeByBOM decodes what has a byte-order mark, and leaves anything else as it is.
func decodeByBOM(content []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // Neither decoder fails.
	return decoded
}

// Decode returns a file as text, with its line ends tidied. It takes UTF-8, and UTF-16 that has a byte-order mark.
func Decode(content []byte) (string, error) {
	text := Tidy(string(decodeByBOM(content)))
	if bytes.HasPrefix(content, []byte(`{\rtf`)) {
		return "", unreadable("It is a file of the type %s. "+supportedFormatsAdvice, "application/rtf")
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
				return "", unreadable("It is a file of the type %s. "+supportedFormatsAdvice, kind)
			}
			if r == 0 {
				return "", unreadable("Line %d has a NUL character, so the file is damaged or in another encoding. Save it as UTF-8, and add it again.", line)
			}
			return "", unreadable("It is not text in UTF-8: line %d is in another encoding. Save it as UTF-8, and add it again.", line)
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
