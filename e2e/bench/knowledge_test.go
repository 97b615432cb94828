package bench

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// BenchmarkKnowledge grows one knowledge base through its real intake, and searches it at two sizes.
func BenchmarkKnowledge(b *testing.B) {
	const perDocument, wordsPerPassage, repeats = 5_000, 100, 40
	s := apptest.Start(b)
	admin := s.Administrator(b)
	base, vocabulary := admin.NewKnowledgeBase("Benchmark"), make([]string, 20_001)
	for i := range vocabulary {
		vocabulary[i] = word(uint64(i))
	}
	// Words are as frequent as in a real language, so ten times the passages have ten times the matches.
	ranks := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.05, 5, 20_000)
	have, smallest := 0, map[string]time.Duration{}
	for _, size := range []int{10_000, 100_000} {
		began, before := time.Now(), have
		var added []apptest.Document
		for ; have < size; have += perDocument {
			var text strings.Builder
			for range perDocument {
				for range wordsPerPassage {
					text.WriteString(vocabulary[ranks.Uint64()] + " ")
				}
				// Each paragraph is long enough to be one passage, whichever its words are.
				text.WriteString("\n\n")
			}
			added = append(added, apptest.Document{ID: admin.Create("/knowledge-bases/"+base+"/documents", object{"name": fmt.Sprint(have, ".txt"), "content": text.String()})})
		}
		for _, d := range added {
			assert.Equal(b, "a document's passages", admin.AwaitDocument(d, "ready").Passages, perDocument)
		}
		b.Logf("%d passages were taken in in %s", size-before, time.Since(began).Round(100*time.Millisecond))
		s.Query(b, "VACUUM ANALYZE passages")
		for _, search := range [][2]string{
			{"rare-word", word(15_000)},
			{"middling-word", word(900)},
			{"common-word", word(3)},
			{"common-words", word(3) + " " + word(8) + " " + word(20)},
			{"question", "what is the " + strings.Join([]string{word(5), word(60), word(400), word(2_000), word(9_000)}, " ")},
			{"nothing", "xylophone"},
		} {
			b.Run(fmt.Sprintf("%s/passages=%d", search[0], size), func(b *testing.B) {
				assert.Equal(b, "whether there are hits", len(admin.In(b).SearchKnowledge(search[1]).Items) > 0, search[0] != "nothing")
				median := medianOf(repeats, func() { admin.In(b).SearchKnowledge(search[1]) })
				smallest[search[0]] = cmp.Or(smallest[search[0]], median)
				if median > 10*smallest[search[0]] {
					b.Errorf("%s is more than 10 times %s", median, smallest[search[0]])
				}
				matches, _ := strconv.ParseFloat(s.Query(b, "SELECT count(*)::text FROM passages WHERE words @@ websearch_to_tsquery('passage', $1)",
					strings.ReplaceAll(search[1], " ", " or "))[0], 64)
				b.ReportMetric(matches, "matches")
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median.Seconds()*1000, "median-ms")
			})
		}
	}
}
