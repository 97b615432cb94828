package i18n

import (
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

var (
	// folders are the file systems given to Register.
	folders []fs.FS
	// loaded is set once any language has read them.
	loaded atomic.Bool
)

// Register adds a package's texts: the files en.yaml, pl.yaml and de.yaml, in any folder of files. Call it from init.
// It reads nothing, so it costs a program's start nothing.
func Register(files fs.FS) {
	if loaded.Load() {
		panic("i18n: a message was rendered while the program's packages were still being initialized")
	}
	folders = append(folders, files)
}

// Language renders texts in one language. It reads its files when the first text is asked for.
type Language struct {
	tag language.Tag
	// momentLayout is a layout of the package time.
	momentLayout string
	localizer    func() *goi18n.Localizer
	printer      func() *message.Printer
}

var (
	english = newLanguage(language.English, "2 January 2006, 15:04 MST")
	// languages starts with the one for a reader whose preferences cannot be met.
	languages = []*Language{
		english,
		newLanguage(language.Polish, "2.01.2006, 15:04 MST"),
		newLanguage(language.German, "02.01.2006, 15:04 MST"),
	}
	matcher = sync.OnceValue(func() language.Matcher {
		var tags []language.Tag
		for _, l := range languages {
			tags = append(tags, l.tag)
		}
		return language.NewMatcher(tags)
	})
)

func newLanguage(tag language.Tag, momentLayout string) *Language {
	return &Language{
		tag:          tag,
		momentLayout: momentLayout,
		localizer:    sync.OnceValue(func() *goi18n.Localizer { return loadTexts(tag) }),
		printer:      sync.OnceValue(func() *message.Printer { return message.NewPrinter(tag) }),
	}
}

// loadTexts reads one language's file from every registered folder.
func loadTexts(tag language.Tag) *goi18n.Localizer {
	loaded.Store(true)
	bundle := goi18n.NewBundle(tag)
	bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
	for _, files := range folders {
		err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == tag.String()+".yaml" {
				_, err = bundle.LoadMessageFileFS(files, path)
			}
			return err
		})
		if err != nil {
			panic(fmt.Errorf("load the texts in %s: %w", tag, err)) // The files are embedded, and a test loads them all.
		}
	}
	return goi18n.NewLocalizer(bundle, tag.String())
}

// Match returns the language of the first preference that can be met, or else English. Each preference is a tag or an
// Accept-Language header.
func Match(preferred ...string) *Language {
	_, best := language.MatchStrings(matcher(), preferred...)
	return languages[best]
}

// Tag is the language's tag, such as "pl".
func (l *Language) Tag() string { return l.tag.String() }

// Number writes a number with the language's separators, and at most two decimals.
func (l *Language) Number(value any) string {
	return l.printer().Sprint(number.Decimal(value, number.MaxFractionDigits(2)))
}

// strict fails on a placeholder that has no value, as in a message that was stored before its text gained one.
var strict = &template.TextParser{Option: "missingkey=error"}

// Text is the text under a key, with values in its placeholders. A count that is not nil chooses the plural form.
// The result is empty if the language has no such key, or a placeholder has no value.
func (l *Language) Text(key string, count any, values map[string]any) string {
	// A missing plural form is an error too, but the form "other" comes back with it.
	text, _ := l.localizer().Localize(&goi18n.LocalizeConfig{
		MessageID: key, PluralCount: count, TemplateData: values, TemplateParser: strict,
	})
	return text
}
