package api

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/research"
)

// readInput gathers the body and the parameters into the one object that an operation takes.
func (r route) readInput(c echo.Context) ([]byte, error) {
	fields, err := r.readBody(c.Request())
	if err != nil {
		return nil, err
	}
	for _, p := range r.parameters {
		if _, misplaced := fields[p.field]; misplaced {
			return nil, fault.InvalidFrom(p.field, i18n.Verbatimf("This belongs in the %s, as %s, not in the body.", p.in, p.name))
		}
		value, err := p.read(c)
		if err != nil {
			return nil, err
		}
		if value != nil {
			fields[p.field] = value
		}
	}
	return rawjson.Marshal(fields)
}

// readBody returns the members of the request's JSON object, or the fields of its form.
func (r route) readBody(request *http.Request) (map[string]json.RawMessage, error) {
	fields := map[string]json.RawMessage{}
	if !r.hasBody() {
		return fields, nil
	}
	body, refusal := wire.Body(request, r.bodyLimit())
	if refusal != nil {
		if r.Upload && refusal.Code == fault.TooLarge {
			return nil, op.FileTooLarge()
		}
		return nil, refusal
	}
	if r.Upload {
		if boundary := formBoundary(request); boundary != "" {
			return r.formFields(body, boundary)
		}
		if err := op.CheckUpload(body); err != nil {
			return nil, err
		}
	}
	if len(bytes.TrimSpace(body)) == 0 {
		return fields, nil
	}
	if err := op.CheckJSON(body); err != nil {
		return nil, err
	}
	if !rawjson.IsObject(body) {
		return nil, fault.NewFrom(fault.InvalidInput, i18n.Verbatim("The request must be a JSON object."))
	}
	return fields, rawjson.Unmarshal(body, &fields)
}

func (r route) bodyLimit() int64 {
	switch {
	case r.Access == op.Anyone:
		return wire.MaxUncounted
	case r.Rate == op.ToolCalls:
		return wire.MaxToolCall
	case r.Rate == research.ToolRate:
		return wire.MaxResearch
	case r.Upload:
		return wire.MaxUpload
	default:
		return wire.MaxOperation
	}
}

// read returns the parameter as JSON, or nil if it was not given.
func (p parameter) read(c echo.Context) (json.RawMessage, error) {
	var text string
	switch p.in {
	case "path":
		text = wire.PathValue(c, p.name)
		if p.name == "id" && uuid.Validate(text) != nil {
			return nil, fault.NewFrom(fault.NotFound, i18n.Verbatim("Nothing has this id."))
		}
	case "query":
		text = strings.TrimSpace(c.QueryParam(p.name))
	default:
		text = c.Request().Header.Get(p.name)
	}
	switch {
	case text == "":
		return nil, nil
	case !utf8.ValidString(text):
		return nil, fault.InvalidFrom(p.name, i18n.Verbatim("This is not text in UTF-8."))
	case p.schema.Type != huma.TypeInteger:
		return rawjson.Marshal(text)
	}
	number, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return nil, fault.InvalidFrom(p.name, i18n.Verbatim("This must be a whole number below 2,147,483,648."))
	}
	return rawjson.Marshal(number)
}
