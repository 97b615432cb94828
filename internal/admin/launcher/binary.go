package launcher

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

const binaryName = "sluice-engine"

func findBinary(chosen string) (string, error) {
	if chosen != "" {
		return chosen, nil
	}
	if self, err := os.Executable(); err == nil {
		if beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), binaryName)); err == nil {
			return beside, nil
		}
	}
	if onPath, err := exec.LookPath(binaryName); err == nil {
		return onPath, nil
	}
	return "", errors.New("sluice-engine is neither beside this program nor on PATH: " +
		"run make build, or set SLUICE_DATABASE_URL and SLUICE_TEMPORAL_ADDRESS to use servers of your own")
}

// engineEnvironment passes on only what finding or downloading Postgres can use. Sluice's secrets stay out, and so do
// the PG* and TEMPORAL_* variables, which would reconfigure the servers.
func engineEnvironment() []string {
	env := []string{} // A nil slice would pass everything on.
	for _, name := range []string{
		"PATH", "HOME", "XDG_CACHE_HOME", "CONDA_PREFIX",
		"HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR",
	} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
