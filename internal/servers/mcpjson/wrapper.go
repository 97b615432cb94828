package mcpjson

import (
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/op"
)

var (
	// wrapperProgram matches mcp-remote as a package with or without its version, as a program, and as a folder.
	wrapperProgram = regexp.MustCompile(`(^|[/\\])mcp-remote($|[@/\\]|\.cmd$|\.exe$)`)
	mayBeURL       = regexp.MustCompile(`^(?i:https?://|\$\{)`)
	// word is part of a command line: characters other than spaces, and stretches in quotes.
	word   = regexp.MustCompile(`(?:[^\s"']|"[^"]*"|'[^']*')+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// valuedFlags are those of mcp-remote whose value could be taken for the server's URL.
var valuedFlags = []string{"--resource", "--host", "--transport", "--ignore-tool", "--auth-timeout", "--static-oauth-client-info", "--static-oauth-client-metadata"}

// wrapper is the remote server behind mcp-remote, with which a client that knows only stdio reaches one.
type wrapper struct {
	url string
	// headers are each "Name: value".
	headers []string
}

// commandLine is an entry's program and its arguments. Cursor also takes them as one string, as does a shell after -c.
func commandLine(server node) []string {
	words := op.Map(server.get("args").items(), node.text)
	if last := len(words) - 1; last > 0 && slices.Contains([]string{"-c", "-lc", "/c"}, words[last-1]) {
		words = append(words[:last], split(words[last])...)
	}
	return append(split(server.get("command").text()), words...)
}

func split(line string) []string {
	return op.Map(word.FindAllString(line, -1), func(w string) string { return quoted.ReplaceAllString(w, "$1$2") })
}

func unwrap(words []string) (w wrapper, ok bool) {
	start := slices.IndexFunc(words, wrapperProgram.MatchString)
	if start < 0 {
		return w, false
	}
	for i := start + 1; i < len(words); i++ {
		header, joined := strings.CutPrefix(words[i], "--header=")
		switch {
		case joined:
			w.headers = append(w.headers, header)
		case words[i-1] == "--header":
			w.headers = append(w.headers, words[i])
		case w.url == "" && mayBeURL.MatchString(strings.TrimSpace(words[i])) && !slices.Contains(valuedFlags, words[i-1]):
			w.url = words[i]
		}
	}
	return w, w.url != ""
}
