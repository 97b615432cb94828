package bench

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit/apptest"
)

// BenchmarkDocumentMemory adds three files at once to a new Sluice, and reports the most memory that it and its readers
// held. Meanwhile, small files keep driving the quick reader to its limit.
func BenchmarkDocumentMemory(b *testing.B) {
	const row = "<tr><td>North</td><td>A-1042</td><td>19.50</td><td>Paid in full</td></tr>\n"
	for _, c := range []struct{ name, content, status string }{
		{"30-pages.pdf", textPDF(30), "ready"},
		{"10-MiB.pdf", strings.Replace(textPDF(30), "\n", "\n9999 0 obj <</Length 10000000>> stream\n"+strings.Repeat("x", 1e7)+"\nendstream endobj\n", 1), "ready"},
		{"10-MiB-table.html", "<table>" + strings.Repeat(row, (10<<20-10)/len(row)), "ready"},
		{"bomb.html", tableBomb(100_000), "failed"},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := apptest.Start(b)
			admin := s.Administrator(b)
			base := admin.NewKnowledgeBase("Benchmark")
			sampling, stop := context.WithCancel(b.Context())
			defer stop()
			sampled := make(chan memoryPeaks, 1)
			go func() { sampled <- sampleMemory(sampling, b, s) }()
			var added []apptest.Document
			for i := range 3 {
				added = append(added,
					apptest.Document{ID: admin.Create("/knowledge-bases/"+base+"/documents", apptest.FileFields(fmt.Sprint(i, c.name), c.content))})
			}
			for i := 0; admin.Document(added[len(added)-1]).Status != c.status && i < 100; i++ {
				small := apptest.FileFields(fmt.Sprint(i, "-small.html"), tableBomb(10_000))
				admin.Create("/knowledge-bases/"+base+"/documents", small)
				time.Sleep(300 * time.Millisecond)
			}
			for _, d := range added {
				admin.AwaitDocument(d, c.status)
			}
			stop()
			peaks := <-sampled
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(peaks.sluice, "sluice-MiB")
			b.ReportMetric(peaks.reader, "reader-MiB")
			b.ReportMetric(peaks.together, "together-MiB")
			within(b, "the peak of all together, in MiB", peaks.together, 0, 512)
		})
	}
}

// tableBomb is a row of a thousand times as many cells as it writes out.
func tableBomb(written int) string {
	return "<table><tr><th>A<tr>" + strings.Repeat("<td colspan=1000>x", written)
}

// memoryPeaks are of resident memory, in MiB. The processes share the program's pages, which together counts once.
type memoryPeaks struct{ sluice, reader, together float64 }

func sampleMemory(ctx context.Context, b *testing.B, s *apptest.Instance) (peaks memoryPeaks) {
	const mebibyte = 1 << 20
	sluice := procOf(b, s.Process.Cmd.Process.Pid)
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		own, _ := sluice.NewStatus()
		together := own.VmRSS
		for _, process := range s.DocumentReaders(b) {
			reader, _ := process.NewStatus() // It may have ended since.
			peaks.reader = max(peaks.reader, float64(reader.VmHWM)/mebibyte)
			together += reader.RssAnon
		}
		peaks.sluice = max(peaks.sluice, float64(own.VmHWM)/mebibyte)
		peaks.together = max(peaks.together, peaks.sluice, float64(together)/mebibyte)
	}
	return peaks
}

// textPDF has pages of 45 lines.
func textPDF(pages int) string {
	var objects, kids strings.Builder
	for page := range pages {
		text := "BT /F 10 Tf 14 TL 50 750 Td " + strings.Repeat(fmt.Sprintf("(On page %d, a refund takes five working days from when the parcel is back.) ' ", page), 45) + "ET"
		id := 3 + 2*page
		fmt.Fprintf(&kids, "%d 0 R ", id)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R>> endobj\n", id, id+1)
		fmt.Fprintf(&objects, "%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", id+1, len(text), text)
	}
	return fmt.Sprintf(`%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
%strailer <</Root 1 0 R>>
%%%%EOF`, &kids, pages, &objects)
}
