package sse

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func isMessageWith(event Event, data string) bool {
	return (event.Name == "" || event.Name == "message") && string(event.Data) == data
}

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

		events := NewReader(io.MultiReader(append(chunks, strings.NewReader(wire))...), math.MaxInt, Unmetered{})
		defer events.Release()
		var read []Event // compared only at the end, since an event must outlast the next read
		for {
			e, err := events.Next()
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil {
				t.Fatal(err)
			}
			read = append(read, e)
		}
		if !slices.EqualFunc(read, want, isMessageWith) {
			t.Fatalf("read %v, want %q", read, want)
		}
	})
}

// plainEvents is the data of a stream's events, read the slow and obvious way.
func plainEvents(stream string) (all []string) {
	var data []string
	for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(stream)+"\n", "\n") {
		if name, value, _ := strings.Cut(strings.TrimPrefix(line, "\uFEFF"), ":"); name == "data" {
			data = append(data, strings.TrimPrefix(value, " "))
		} else if line == "" {
			all, data = append(all, strings.TrimLeft(strings.Join(data, "\n"), "\n")), nil
		}
	}
	return slices.DeleteFunc(all, func(data string) bool { return data == "" })
}

func FuzzEventsAreReadAsAPlainParserReadsThem(f *testing.F) {
	for _, stream := range []string{
		"event: message\ndata: {}\n\n", "\uFEFFdata:a\r\ndata:  b\r\n\r\n: note\rid: 7\rretry: 10\rdata\rdata: c\r\r", "data: cut short", "data:\n\ndata: x\r",
	} {
		f.Add(stream)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		for _, body := range []io.Reader{strings.NewReader(stream), iotest.OneByteReader(strings.NewReader(stream))} {
			events := NewReader(body, math.MaxInt, Unmetered{})
			var got []string
			e, err := events.Next()
			for ; err == nil; e, err = events.Next() {
				if len(e.Data) > 0 {
					got = append(got, string(e.Data))
				}
			}
			events.Release()
			if want := plainEvents(stream); !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
				t.Fatalf("read %q and %v, want %q", got, err, want)
			}
		}
	})
}
