package launcher

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"slices"
	"strings"
)

// relayLog repeats the engine's JSON log through log, until the engine closes it.
func relayLog(stderr io.Reader, log *slog.Logger) {
	lines := bufio.NewReader(stderr)
	for {
		line, err := lines.ReadString('\n')
		line = strings.TrimSpace(line)
		if line != "" {
			relayLine(line, log)
		}
		if err != nil {
			return
		}
	}
}

func relayLine(line string, log *slog.Logger) {
	var (
		head struct {
			Level slog.Level `json:"level"`
			Msg   string     `json:"msg"`
		}
		fields map[string]any
	)
	if json.Unmarshal([]byte(line), &head) != nil || json.Unmarshal([]byte(line), &fields) != nil {
		// The Go runtime reports a crash as plain text.
		log.Error("sluice-engine: " + line)
		return
	}
	var attrs []slog.Attr
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if key != slog.TimeKey && key != slog.LevelKey && key != slog.MessageKey {
			attrs = append(attrs, slog.Any(key, fields[key]))
		}
	}
	log.LogAttrs(context.Background(), head.Level, head.Msg, attrs...)
}
