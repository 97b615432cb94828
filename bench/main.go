// Bench is the two programs that the benchmarks set beside Sluice: an MCP server that does next to nothing, and a
// reverse proxy that does nothing else.
package main

import (
	"net/http"
	"time"

	"github.com/alecthomas/kong"
)

func main() {
	var commands struct {
		Echo  echoCommand  `cmd:"" help:"Serve MCP: the old era at /old, and the new at /new."`
		Proxy proxyCommand `cmd:"" help:"Pass every request on."`
	}
	command := kong.Parse(&commands)
	command.FatalIfErrorf(command.Run())
}

func serve(address string, handler http.Handler) error {
	return (&http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: time.Minute}).ListenAndServe()
}
