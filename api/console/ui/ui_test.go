package ui

import (
	"net/url"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/api/console/ui/reveal"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

func draw(t *testing.T, component templ.Component, children ...templ.Component) string {
	t.Helper()
	var html strings.Builder
	if err := component.Render(templ.WithChildren(text.For(t.Context()), templ.Join(children...)), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestARefusedFormKeepsItsTextButNoSecret(t *testing.T) {
	f := &Form{Values: url.Values{"name": {`"><b>`}, "token": {"hunter2"}, "headers": {"X-Key: hunter2"}}}
	html := draw(
		t,
		f.Fields(),
		f.Input(Field{Name: "name"}),
		f.Secret(Field{Name: "token"}),
		f.SecretArea(Field{Name: "headers"}),
	)
	if !strings.Contains(html, `value="&#34;&gt;&lt;b&gt;"`) || strings.Contains(html, "hunter2") {
		t.Error(html)
	}
}

func TestEachProblemIsShownOnceAtItsControlOrElseOnTop(t *testing.T) {
	f := &Form{Refusal: &fault.Error{Message: i18n.Verbatim("The whole."), Fields: fault.Fields{
		{Field: "scopes[1]", Message: i18n.Verbatim("Of a part.")},
		{Field: "names", Message: i18n.Verbatim("Of no control.")},
	}}}
	html := draw(t, f.Fields(), f.Input(Field{Name: "name"}), f.Input(Field{Name: "scopes"}))
	top, controls, _ := strings.Cut(html, `<div class="field">`)
	name, scopes, _ := strings.Cut(controls, `<div class="field">`)
	if !strings.Contains(top, "Of no control.") || strings.Contains(top, "Of a part.") || strings.Contains(top, "The whole.") {
		t.Errorf("on top: %s", top)
	}
	if strings.Contains(name, "aria-invalid") {
		t.Errorf("a sound control is marked: %s", name)
	}
	if !strings.Contains(scopes, `aria-invalid="true"`) || !strings.Contains(scopes, "Of a part.") {
		t.Errorf("the refused control: %s", scopes)
	}
}

// White space is drawn as it is in these elements, so any that a template added would look like part of the value.
func TestTemplatesAddNoSpaceToAValue(t *testing.T) {
	for want, component := range map[string]templ.Component{
		`{&#34;aU+202Eb\n\&#34;&#34;:1}`: JSON(reveal.JSON([]byte(`{"a\u202eb\n\"":1}`))),
		"aU+200Bb":                       Prose("a\u200bb"),
	} {
		var shown strings.Builder
		for _, part := range strings.Split(draw(t, component), "<")[1:] {
			if tag, content, _ := strings.Cut(part, ">"); !strings.Contains(tag, "indent") {
				shown.WriteString(strings.Replace(content, ": ", ":", 1))
			}
		}
		if shown.String() != want {
			t.Errorf("got %q, want %q", shown.String(), want)
		}
	}
}
