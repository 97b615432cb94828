package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2/validation"
)

// literals are the strings in a Go file, without the summaries of operations, which no page shows.
func literals(t *testing.T, path string) (found []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.KeyValueExpr:
			key, _ := node.Key.(*ast.Ident)
			return key == nil || key.Name != "Summary"
		case *ast.BasicLit:
			if text, err := strconv.Unquote(node.Value); err == nil && node.Kind == token.STRING {
				found = append(found, text)
			}
		}
		return true
	})
	return found
}

var (
	verb   = regexp.MustCompile(`%[+.\d]*[dfqsvw]`)
	tokens = regexp.MustCompile(`[\pL\d]+|[^\s_]`)
)

// stock is the pieces that Sluice's messages are put together from: its strings, cut at their verbs and between their
// sentences.
type stock map[string]bool

func (s stock) add(literal string) {
	for _, stretch := range verb.Split(literal, -1) {
		for piece := range strings.SplitAfterSeq(stretch, ". ") {
			s[strings.Join(tokens.FindAllString(piece, -1), " ")] = true
		}
	}
}

// makes reports whether all of an entry outside its placeholders is a row of whole pieces.
func (s stock) makes(english string) bool {
	for _, stretch := range placeholder.Split(english, -1) {
		words, ends := tokens.FindAllString(stretch, -1), []int{0}
		for end := 1; end <= len(words); end++ {
			if slices.ContainsFunc(ends, func(start int) bool { return s[strings.Join(words[start:end], " ")] }) {
				ends = append(ends, end)
			}
		}
		if !slices.Contains(ends, len(words)) {
			return false
		}
	}
	return true
}

func TestEveryEntryIsStillSaid(t *testing.T) {
	said := stock{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "testkit") {
			for _, literal := range literals(t, path) {
				said.add(literal)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	// The pipeline makes sentences of the validator's messages.
	for _, message := range []string{
		validation.MsgExpectedMinLength, validation.MsgExpectedMaxLength, validation.MsgExpectedMinimumNumber, validation.MsgExpectedMaximumNumber,
		validation.MsgExpectedMinItems, validation.MsgExpectedMaxItems, validation.MsgExpectedOneOf, validation.MsgExpectedExclusiveMinimumNumber,
	} {
		said.add(strings.ToUpper(message[:1]) + message[1:] + ".")
	}

	for _, e := range allEntries() {
		if !said.makes(e.texts[English]) {
			t.Errorf("no code says %q any more; reword the entry or remove it", e.texts[English])
		}
	}
	for _, reworded := range []string{"The call did not work.", "The agent was deleted!", "Rule {n} of the agent stops it: {reason}"} {
		if said.makes(reworded) {
			t.Errorf("%q passes for something that the code says", reworded)
		}
	}
}

func TestWhatApproversAndThoseSigningInMeetIsTranslated(t *testing.T) {
	sentence := regexp.MustCompile(`^[A-Z][^%]* [^%]*\.$`)
	for _, path := range strings.Fields(`gateway/agent/gate.go gateway/call/approval.go gateway/call/call.go gateway/call/decide.go gateway/call/panel.go gateway/call/recheck.go gateway/call/unknown.go gateway/call/void.go
		org/identity/account.go org/identity/admission.go org/identity/input.go org/identity/invitation.go org/identity/reset.go org/identity/session.go core/op/validate.go org/sso/attempt.go`) {
		for _, literal := range literals(t, filepath.Join("../..", path)) {
			if sentence.MatchString(literal) && Sentences("pl", literal) == literal {
				t.Errorf("%s says %q, which has no entry", path, literal)
			}
		}
	}
}
