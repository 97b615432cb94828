package launcher

import (
	"strings"
	"testing"
)

func TestTheDefaultDataFolderFollowsThePlatform(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for _, c := range []struct {
		uid             int
		goos, xdg, want string
	}{
		{0, "linux", "/data", "/var/lib/sluice"},
		{1000, "linux", "", "/home/ada/.local/share/sluice"},
		{1000, "linux", "relative", "/home/ada/.local/share/sluice"},
		{1000, "linux", "/data", "/data/sluice"},
		{501, "darwin", "", "/home/ada/Library/Application Support/sluice"},
	} {
		t.Setenv("XDG_DATA_HOME", c.xdg)
		if got, err := defaultDataDir(c.uid, c.goos); err != nil || got != c.want {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestWithoutAHomeTheDataFolderMustBeSet(t *testing.T) {
	t.Setenv("HOME", "")
	t.Setenv("XDG_DATA_HOME", "")
	if _, err := defaultDataDir(1000, "linux"); err == nil || !strings.Contains(err.Error(), "SLUICE_DATA_DIR") {
		t.Errorf("error = %v", err)
	}
}
