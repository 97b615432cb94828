package servers

import (
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/servers/mcpjson"
)

const importURL = "/mcp-servers/import"

var importTones = map[mcpjson.Outcome]ui.Tone{
	mcpjson.Connected: ui.Good,
	mcpjson.Planned:   ui.Info,
	mcpjson.Exists:    ui.Neutral,
	mcpjson.Skipped:   ui.Warning,
	mcpjson.Failed:    ui.Bad,
}

func showImport(r *page.Request) error {
	if err := page.Admit(r, mcpjson.Import); err != nil {
		return err
	}
	return r.Show(text.T(r.Ctx, "import.title"), importPage(r.Form(importURL, nil)))
}

func importServers(r *page.Request) error {
	in, err := readImport(r)
	if err != nil {
		return r.Refused(err, showImport)
	}
	report, err := page.Invoke(r, mcpjson.Import, in)
	if err != nil {
		return r.Refused(err, showImport)
	}
	return r.Show(text.T(r.Ctx, "import.title"), importedPage(report))
}

func readImport(r *page.Request) (in mcpjson.ClientFile, err error) {
	uploaded, err := r.Upload("upload")
	if err != nil {
		return in, err
	}
	in = mcpjson.ClientFile{
		File:   r.Posted.Text("file"),
		DryRun: r.Posted.Checked("dry_run"),
		Values: map[string]string{},
	}
	if len(uploaded) > 0 {
		if strings.TrimSpace(in.File) != "" {
			return in, fault.Invalid("file", "import.choose_one")
		}
		in.File = mcpjson.Text(uploaded)
	}
	for i, line := range strings.Split(r.Posted.Text("values"), "\n") {
		if name, value, found := strings.Cut(line, "="); found {
			in.Values[strings.TrimSpace(name)] = value
		} else if strings.TrimSpace(line) != "" {
			return in, fault.Invalid("values", "import.values_line", "Line", i+1)
		}
	}
	return in, nil
}
