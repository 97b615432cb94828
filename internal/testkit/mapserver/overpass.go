package mapserver

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Node is a bakery in Leeds, with any more tags.
func Node(n int, more ...Object) Object {
	tags := Object{"shop": "bakery", "name": fmt.Sprintf("Bakery %d", n), "addr:housenumber": strconv.Itoa(n), "addr:street": "Briggate", "addr:city": "Leeds"}
	for _, fields := range more {
		maps.Copy(tags, fields)
	}
	return Object{"type": "node", "id": n, "lat": 53.8 + float64(n)/100, "lon": -1.54, "tags": tags}
}

// Overpass starts an interpreter that finds the area of any query, and the records in it. It runs no query, and checks
// only that one has the statements that it expects, outside its strings.
func Overpass(t testing.TB, records ...Object) *Server {
	return start(t, records, "POST /api/interpreter", func(r *http.Request) string { return r.PostFormValue("data") }, interpret)
}

var (
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	shape  = regexp.MustCompile(strings.NewReplacer("TAGS", `(?:\[(?:!?S|S=S|S~S,i)\])+`, " ", `\s*`).Replace(
		`^\[out:json\]\[timeout:\d+\]\[maxsize:\d+\]; areaTAGS->\.place; (?:\((?:rel\(area\.place\)TAGS;)+\); map_to_area->\.place; )+` +
			`\.place out ids; \( (?:nwr\(area\.place\)TAGS; )+\); out center (\d+);$`))
)

func interpret(w http.ResponseWriter, r *http.Request, query string, records []Object) {
	match := shape.FindStringSubmatch(quoted.ReplaceAllString(query, "S"))
	switch {
	case strings.HasPrefix(r.UserAgent(), "Go-http-client"), r.UserAgent() == "":
		w.WriteHeader(http.StatusNotAcceptable)
	case match == nil:
		Answering(http.StatusBadRequest, "<html><body><p><strong>Error</strong>: line 1: parse error</p></body></html>")(w, r, query)
	default:
		limit, _ := strconv.Atoi(match[1])
		Answering(http.StatusOK, OverpassReply("", append([]Object{{"type": "area", "id": 3600118362}}, records[:min(len(records), limit)]...)...))(w, r, query)
	}
}

// OverpassReply is the body of a 200, which has a remark if the query was aborted.
func OverpassReply(remark string, elements ...Object) string {
	reply := Object{"version": 0.6, "generator": "Overpass API", "elements": append([]Object{}, elements...)}
	if remark != "" {
		reply["remark"] = remark
	}
	return encode(reply)
}
