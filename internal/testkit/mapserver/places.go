package mapserver

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Key is the one that the Places stand-in takes.
const Key = "marker-places-key-51c7"

// Place is a dentist in London, with any more fields. A nil one is left out.
func Place(n int, more ...Object) Object {
	place := Object{
		"id": fmt.Sprintf("ChIJ%04d", n), "displayName": Object{"text": fmt.Sprintf("Dental Practice %d", n), "languageCode": "en"},
		"primaryType": "dentist", "formattedAddress": fmt.Sprintf("%d High Street, London N1 9GU, UK", n), "businessStatus": "OPERATIONAL",
		"addressComponents": []Object{{"longText": "United Kingdom", "shortText": "GB", "types": []string{"country", "political"}}},
		"location":          Object{"latitude": 51.5 + float64(n)/100, "longitude": -0.12}, "rating": 4.5, "userRatingCount": 30 + n,
		"internationalPhoneNumber": fmt.Sprintf("+44 20 7946 %04d", n), "googleMapsUri": fmt.Sprintf("https://maps.google.com/?cid=%d", n),
	}
	for _, fields := range more {
		maps.Copy(place, fields)
	}
	maps.DeleteFunc(place, func(_ string, value any) bool { return value == nil })
	return place
}

// Many are the places from 1 to count.
func Many(count int) (places []Object) {
	for n := range count {
		places = append(places, Place(n+1))
	}
	return places
}

// GoogleError is a refusal in the form that all of Google's APIs share.
func GoogleError(code int, status, reason string, headers ...string) Hook {
	return Answering(code, encode(Object{"error": Object{
		"code": code, "status": status, "message": "Refused for " + Key,
		"details": []Object{{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason, "domain": "googleapis.com"}},
	}}), headers...)
}

// Places starts a text search that finds the records for any query.
func Places(t testing.TB, records ...Object) *Server {
	return start(t, records, "POST /v1/places:searchText", func(r *http.Request) string {
		body, _ := io.ReadAll(r.Body) // A broken body is refused as malformed.
		return string(body)
	}, searchText)
}

func searchText(w http.ResponseWriter, r *http.Request, query string, records []Object) {
	var in struct {
		TextQuery, RegionCode, PageToken string
		PageSize                         int
		MinRating                        float64
	}
	decoder := json.NewDecoder(strings.NewReader(query))
	decoder.DisallowUnknownFields()
	malformed := decoder.Decode(&in) != nil
	mask := r.Header.Get("X-Goog-FieldMask")
	// A token is good only with the parameters of the request that it came from.
	seal := fmt.Sprintf("%.8x:", sha256.Sum256(fmt.Append(nil, in.TextQuery, in.RegionCode, in.MinRating)))
	from, badToken := strconv.Atoi(strings.TrimPrefix(cmp.Or(in.PageToken, "0"), seal))
	switch key := r.Header.Get("X-Goog-Api-Key"); {
	case key == "":
		GoogleError(http.StatusForbidden, "PERMISSION_DENIED", "")(w, r, query)
		return
	case key != Key:
		GoogleError(http.StatusBadRequest, "INVALID_ARGUMENT", "API_KEY_INVALID")(w, r, query)
		return
	case malformed, badToken != nil, in.TextQuery == "", mask == "", strings.Contains(mask, " "):
		GoogleError(http.StatusBadRequest, "INVALID_ARGUMENT", "")(w, r, query)
		return
	}
	found := slices.DeleteFunc(slices.Clone(records), func(place Object) bool {
		rating, _ := place["rating"].(float64)
		return rating < math.Ceil(in.MinRating*2)/2
	})
	fields, reply := strings.Split(mask, ","), Object{}
	total := min(len(found), 60)
	to := min(from+min(cmp.Or(in.PageSize, 20), 20), total)
	var page []Object
	for _, place := range found[min(from, to):to] {
		place = maps.Clone(place)
		maps.DeleteFunc(place, func(name string, _ any) bool { return !slices.Contains(fields, "places."+name) })
		page = append(page, place)
	}
	if page != nil {
		reply["places"] = page
	}
	if to < total && slices.Contains(fields, "nextPageToken") {
		reply["nextPageToken"] = seal + strconv.Itoa(to)
	}
	Answering(http.StatusOK, encode(reply), "Content-Type", "application/json")(w, r, query)
}
