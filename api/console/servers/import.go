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
	mcpjson.Connected: ui.Good, mcpjson.Planned: ui.Info, mcpjson.Exists: ui.Neutral, mcpjson.Skipped: ui.Warning, mcpjson.Failed: ui.Bad,
}

func showImport(v *page.Request) error {
	if err := page.Admit(v, mcpjson.Import); err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "import.title"), importPage(v.Form(importURL, nil)))
}

func importServers(v *page.Request) error {
	in, err := readImport(v)
	if err != nil {
		return v.Refused(err, showImport)
	}
	report, err := page.Invoke(v, mcpjson.Import, in)
	if err != nil {
		return v.Refused(err, showImport)
	}
	return v.Show(text.T(v.Ctx, "import.title"), importedPage(report))
}

func readImport(v *page.Request) (in mcpjson.ClientFile, err error) {
	uploaded, err := v.Upload("upload")
	if err != nil {
		return in, err
	}
	in = mcpjson.ClientFile{File: v.Posted.Text("file"), DryRun: v.Posted.Checked("dry_run"), Values: map[string]string{}}
	if len(uploaded) > 0 {
		if strings.TrimSpace(in.File) != "" {
			return in, fault.Invalid("file", "%s", text.T(v.Ctx, "import.choose_one"))
		}
		in.File = mcpjson.Text(uploaded)
	}
	for i, line := range strings.Split(v.Posted.Text("values"), "\n") {
		if name, value, found := strings.Cut(line, "="); found {
			in.Values[strings.TrimSpace(name)] = value
		} else if strings.TrimSpace(line) != "" {
			return in, fault.Invalid("values", "%s", text.T(v.Ctx, "import.values_line", "Line", i+1))
		}
	}
	return in, nil
}
