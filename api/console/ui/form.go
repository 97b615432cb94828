package ui

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
)

// Form is what a form holds, and why it was refused if it was. A control is named as the operation names its field,
// which is how a problem finds its control.
type Form struct {
	Values  url.Values
	Refusal *fault.Error

	// drawn lists the controls that have shown their own problems.
	drawn []string
}

// Field describes a control.
type Field struct {
	Name, Label, Hint string
	// ID is needed only where a page has two controls of one name.
	ID string
	// Attributes go on the control: its type, placeholder and so on.
	Attributes templ.Attributes
}

func (f Field) id() string { return cmp.Or(f.ID, f.Name) }

// Option is one of the values that a control offers.
type Option struct {
	Value, Label, Hint string
	// Attributes go on the option's input.
	Attributes templ.Attributes
}

// Get is the value of a control.
func (f *Form) Get(name string) string { return f.Values.Get(name) }

// Checked reports whether a Checkbox is on.
func (f *Form) Checked(name string) bool { return f.Has(name, "on") }

// Text is the value of a TextArea, without the carriage returns that browsers add.
func (f *Form) Text(name string) string { return strings.ReplaceAll(f.Get(name), "\r\n", "\n") }

// Number is the value of a control that takes a positive number, or zero if it is empty. Anything else is -1, which
// leaves it to the operation to say what it takes.
func (f *Form) Number(name string) int32 {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return 0
	}
	number, err := strconv.ParseInt(typed, 10, 32)
	if err != nil || number <= 0 {
		return -1
	}
	return int32(number)
}

// WholeOrZero is like Whole, but takes an empty control for zero.
func (f *Form) WholeOrZero(name string) int64 {
	if number := f.Whole(name); number != nil {
		return *number
	}
	return 0
}

// Whole is the value of a control that takes a whole number, zero too, or nil if it is empty. Anything else is -1.
func (f *Form) Whole(name string) *int64 {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return nil
	}
	number, err := strconv.ParseInt(typed, 10, 64)
	if err != nil {
		number = -1
	}
	return &number
}

// Decimal is the value of a control with the attributes of Amount, or nil if it is empty. What is no number is -1, as
// with Number.
func (f *Form) Decimal(name string) *float64 {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return nil
	}
	number, err := strconv.ParseFloat(typed, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		number = -1
	}
	return &number
}

// Has reports whether a value is among those chosen for a control.
func (f *Form) Has(name, value string) bool { return slices.Contains(f.Values[name], value) }

// Refuses reports whether there is a problem with any of the controls.
func (f *Form) Refuses(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return len(f.problems(name)) > 0 })
}

// Fields draws its children, the form's controls, under whatever part of the refusal none of them shows.
func (f *Form) Fields() templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		var controls bytes.Buffer
		if err := children.Render(ctx, &controls); err != nil {
			return err
		}
		return templ.Join(alert(f.unshown()), templ.Raw(controls.String())).Render(ctx, w)
	})
}

func (f *Form) problems(name string) (messages []i18n.Message) {
	if f.Refusal == nil {
		return nil
	}
	for _, problem := range f.Refusal.Fields {
		if concerns(problem, name) {
			messages = append(messages, problem.Message)
		}
	}
	return messages
}

// claim is problems for the control that will show them.
func (f *Form) claim(name string) []i18n.Message {
	f.drawn = append(f.drawn, name)
	return f.problems(name)
}

func (f *Form) unshown() (messages []i18n.Message) {
	if f.Refusal == nil {
		return nil
	}
	if len(f.Refusal.Fields) == 0 {
		return []i18n.Message{f.Refusal.Message}
	}
	for _, problem := range f.Refusal.Fields {
		if !slices.ContainsFunc(f.drawn, func(name string) bool { return concerns(problem, name) }) {
			messages = append(messages, problem.Message)
		}
	}
	return messages
}

// concerns reports whether a problem is with a field or with a part of it, as scopes[2] is of scopes.
func concerns(problem fault.Field, name string) bool {
	rest, found := strings.CutPrefix(problem.Field, name)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// attributes tie a control to its label, its hint and its problems.
func (f *Form) attributes(field Field) templ.Attributes {
	attributes := templ.Attributes{"id": field.id(), "aria-describedby": field.id() + "-notes"}
	if f.Refuses(field.Name) {
		attributes["aria-invalid"] = "true"
	}
	return attributes
}

// On is the value of a Checkbox, for a form's initial values.
func On(is bool) []string {
	if is {
		return []string{"on"}
	}
	return nil
}

// Amount has the attributes of a control for a sum of money.
var Amount = templ.Attributes{"type": "number", "min": "0", "step": "any"}

// Decimal is the initial value of such a control.
func Decimal(number *float64) []string {
	if number == nil {
		return nil
	}
	return []string{strconv.FormatFloat(*number, 'f', -1, 64)}
}

// Verbatim stops a browser from correcting or completing what is typed.
func Verbatim(attributes templ.Attributes) templ.Attributes {
	attributes["autocomplete"] = "off"
	attributes["autocapitalize"] = "none"
	attributes["spellcheck"] = "false"
	return attributes
}

// IDValues are the initial values of controls that choose by id.
func IDValues(ids []uuid.UUID) []string { return op.Map(ids, uuid.UUID.String) }
