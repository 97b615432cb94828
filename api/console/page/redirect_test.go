package page

import "testing"

func TestSigningInLeadsOnlyToLocalPaths(t *testing.T) {
	for _, local := range []string{"/", "/approvals/1", "/audit?cursor=a&next=//b"} {
		if got := LocalPath(local); got != local {
			t.Errorf("%q became %q", local, got)
		}
	}
	for _, elsewhere := range []string{
		"", "agents", "https://example.com/", "//example.com", "///example.com", `/\example.com`, "/\t/example.com",
		"/\n/example.com", " //example.com", "javascript:alert(1)",
	} {
		if got := LocalPath(elsewhere); got != "/" {
			t.Errorf("%q became %q", elsewhere, got)
		}
	}
}
