package mcp

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEventsSurviveAnyLineEndingAndAnyChunking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		newline := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "newline")
		line := rapid.OneOf(rapid.StringMatching(`[a-zé{": ]{1,12}`), rapid.Just(strings.Repeat("longer than the buffer ", 400)))
		noise := rapid.SampledFrom([]string{"", ": comment" + newline, "event: message" + newline, "novel" + newline, "id: 1" + newline})

		var want []string
		wire := rapid.SampledFrom([]string{"", string(byteOrderMark)}).Draw(t, "start")
		for _, lines := range rapid.SliceOfN(rapid.SliceOfN(line, 1, 3), 1, 5).Draw(t, "events") {
			for _, data := range lines {
				wire += noise.Draw(t, "noise") + "data: " + data + newline
			}
			wire += newline
			want = append(want, strings.Join(lines, "\n"))
		}
		var chunks []io.Reader
		for _, size := range rapid.SliceOfN(rapid.IntRange(1, 9), 0, 40).Draw(t, "chunks") {
			size = min(size, len(wire))
			chunks, wire = append(chunks, strings.NewReader(wire[:size])), wire[size:]
		}

		events := newEventReader(io.MultiReader(append(chunks, strings.NewReader(wire))...))
		defer events.release()
		var read []event // compared only at the end, since an event must outlast the next read
		for {
			e, err := events.next()
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil {
				t.Fatal(err)
			}
			read = append(read, e)
		}
		if !slices.EqualFunc(read, want, func(e event, data string) bool { return e.isMessage() && string(e.data) == data }) {
			t.Fatalf("read %q, want %q", read, want)
		}
	})
}
