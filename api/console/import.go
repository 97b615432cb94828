package console

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/servers/mcpjson"
)

const importURL = "/mcp-servers/import"

var importTones = map[mcpjson.Outcome]ui.Tone{
	mcpjson.Connected: ui.Good, mcpjson.Planned: ui.Info, mcpjson.Exists: ui.Neutral, mcpjson.Skipped: ui.Warning, mcpjson.Failed: ui.Bad,
}

func showImport(v *visit) error {
	if err := admit(v, mcpjson.Import); err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "import.title"), importPage(v.form(importURL, nil)))
}

func importServers(v *visit) error {
	in, err := v.readImport()
	if err != nil {
		return v.refused(err, showImport)
	}
	report, err := invoke(v, mcpjson.Import, in)
	if err != nil {
		return v.refused(err, showImport)
	}
	return v.page(text.T(v.ctx, "import.title"), importedPage(report))
}

func (v *visit) readImport() (in mcpjson.ClientFile, err error) {
	uploaded, err := v.upload("upload")
	if err != nil {
		return in, err
	}
	in = mcpjson.ClientFile{File: v.posted.Text("file"), DryRun: v.posted.Checked("dry_run"), Values: map[string]string{}}
	if len(uploaded) > 0 {
		if strings.TrimSpace(in.File) != "" {
			return in, fault.Invalid("file", "%s", text.T(v.ctx, "import.choose_one"))
		}
		in.File = mcpjson.Text(uploaded)
	}
	for i, line := range strings.Split(v.posted.Text("values"), "\n") {
		if name, value, found := strings.Cut(line, "="); found {
			in.Values[strings.TrimSpace(name)] = value
		} else if strings.TrimSpace(line) != "" {
			return in, fault.Invalid("values", "%s", text.T(v.ctx, "import.values_line", "Line", i+1))
		}
	}
	return in, nil
}

// upload reads a form that may carry a file. No form is larger than what is kept in memory, so none touches the disk.
func (v *visit) upload(name string) ([]byte, error) {
	r := v.http.Request()
	err := r.ParseMultipartForm(maxFormBytes)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, fault.New(fault.TooLarge, "%s", text.T(v.ctx, "error.form_too_large"))
	} else if err != nil {
		return nil, v.unreadableForm(err)
	}
	v.posted.Values = r.PostForm
	file, _, err := r.FormFile(name)
	if errors.Is(err, http.ErrMissingFile) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
