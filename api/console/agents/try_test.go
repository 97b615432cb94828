package agents

import (
	"errors"
	"net/url"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/ui/schemaform"
	"sluice/internal/core/fault"
)

func TestAToolsFormSaysWhatIsWrongWithEachControl(t *testing.T) {
	view := tryView{
		form: &ui.Form{Values: url.Values{"count": {"many"}}},
		fields: []schemaform.Field{
			{Name: "count", Control: "count", Kind: schemaform.Integer},
			{Name: "title", Control: "title", Kind: schemaform.Text, Required: true},
		},
	}
	_, err := view.readArguments()
	refusal, refused := errors.AsType[*fault.Error](err)
	if !refused {
		t.Fatalf("got %v, want a refusal", err)
	}
	ctx := text.For(t.Context())
	got := map[string]string{}
	for _, problem := range refusal.Fields {
		got[problem.Field] = text.Render(ctx, problem.Message)
	}
	want := map[string]string{
		"count": text.Of(ctx, "argument_problem", schemaform.Integer),
		"title": text.T(ctx, "try.fill_in"),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
