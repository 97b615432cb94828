package oauth

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"
)

func FuzzAChallengeIsReadAsItWasWritten(f *testing.F) {
	f.Add("api", "https://example.com/.well-known/x?a=b,c", "read write")
	f.Add(`", resource_metadata="https://other.example`, "", `a"b`)
	f.Add(`Bearer scope=admin \`, `\"`, "")
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	f.Fuzz(func(t *testing.T, realm, metadata, scope string) {
		if all := realm + " " + metadata + " " + scope; !httpguts.ValidHeaderFieldValue(all) || !utf8.ValidString(all) || len(metadata) > maxHintLength {
			return
		}
		got := ParseChallenge([]string{
			fmt.Sprintf(`Basic realm="%s", scope="of-basic"`, quote(realm)),
			fmt.Sprintf(`Bearer realm="%s", resource_metadata="%s", scope="%s", DPoP error="of_dpop"`, quote(realm), quote(metadata), quote(scope)),
		})
		if got.ResourceMetadata != metadata || got.Error != "" || !slices.Equal(got.Scopes, UnionScopes([]string{scope})) {
			t.Fatalf("read %+v", got)
		}
	})
}

func FuzzAnyChallengeIsBoundedAndPlain(f *testing.F) {
	f.Add(`bearer error=insufficient_scope scope="a a é b" resource_metadata=https://example.com/m`)
	f.Add(`Bearer error="<b>", resource_metadata="` + strings.Repeat("x", maxHintLength+1))
	f.Fuzz(func(t *testing.T, header string) {
		got := ParseChallenge([]string{header})
		odd := strings.ContainsFunc(strings.Join(got.Scopes, "")+got.Error, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\\' })
		repeats := len(slices.Compact(slices.Sorted(slices.Values(got.Scopes)))) < len(got.Scopes)
		if odd || repeats || len(got.Scopes) > maxScopes || len(got.ResourceMetadata) > maxHintLength || strings.Trim(got.Error, "_abcdefghijklmnopqrstuvwxyz") != "" {
			t.Fatalf("read %+v", got)
		}
	})
}

func FuzzATokenReplyGivesAUsableTokenOrQuotesNothing(f *testing.F) {
	const secret = "s3cret"
	for _, body := range []string{
		`{"access_token":"s3cret","expires_in":"3600","refresh_expires_in":1e300,"scope":["a","b c"]}`, `access_token=s3cret&expires_in=NaN&token_type=bearer`,
		`{"error":"invalid_grant","error_description":"s3cret"}`, `{"error":"s3cret"}`, `{"access_token":"s3cret\r\nX: y"}`, `<h1>s3cret</h1>`, `null`,
	} {
		for _, status := range []uint16{200, 400, 503} {
			f.Add(status, []byte(body), "Inf")
		}
	}
	f.Fuzz(func(t *testing.T, status uint16, body []byte, retryAfter string) {
		start := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
		r := &reply{target: "token endpoint", status: int(status), header: http.Header{"Retry-After": {retryAfter}}, body: body}
		token, err := requester{Step: StepRefresh}.readToken(r, start, nil)
		if failure, failed := errors.AsType[*Error](err); failed {
			busy := status >= 500 || status == http.StatusTooManyRequests
			if strings.Contains(failure.Error(), secret) || (busy && failure.Definite()) || failure.RetryAfter < 0 || failure.RetryAfter > maxRetryAfter {
				t.Fatalf("%v (definite: %t, retry after %s)", failure, failure.Definite(), failure.RetryAfter)
			}
			return
		}
		if err != nil || status/100 != 2 || token.Access == "" || !httpguts.ValidHeaderFieldValue(token.Access) {
			t.Fatalf("took %q for a token: %v", token.Access, err)
		}
		for _, expiry := range []time.Time{token.ExpiresAt, token.RefreshExpiresAt} {
			if !expiry.IsZero() && (!expiry.After(start) || expiry.Sub(start) > maxLifetime) {
				t.Fatalf("it expires at %s", expiry)
			}
		}
	})
}
