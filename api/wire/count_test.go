package wire_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sluice/api/wire"
	"sluice/internal/core/inflight"
)

// slowOperation reads a body, and then takes so long to run.
func slowOperation(takes time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, refusal := wire.Body(r, wire.MaxToolCall)
		if refusal != nil {
			wire.Refuse(w, r, refusal)
			return
		}
		time.Sleep(takes)
		_ = wire.JSON(w, http.StatusOK, len(body))
	})
}

func post(handler http.Handler, size int, announced bool) *httptest.ResponseRecorder {
	var body io.Reader = strings.NewReader(strings.Repeat(" ", size))
	if !announced {
		body = io.MultiReader(body)
	}
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/", body))
	return reply
}

func TestLargeRequestsTakeTurns(t *testing.T) {
	for _, announced := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			budgets := inflight.NewBudgets(12 << 20)
			handler := wire.CountBytes(budgets, slowOperation(time.Second))
			var callers sync.WaitGroup
			for range 12 {
				callers.Go(func() {
					if reply := post(handler, 2<<20, announced); reply.Body.String() != "2097152" {
						t.Errorf("the reply is %d %s", reply.Code, reply.Body)
					}
				})
			}
			synctest.Wait()
			if usage := budgets.Requests.Usage(); usage.Waiting == 0 || usage.Bytes > usage.Limit+2<<20 {
				t.Errorf("with 24 MiB of requests, the usage is %+v", usage)
			}
			callers.Wait()
			if usage := budgets.Requests.Usage(); usage.Bytes != 0 {
				t.Errorf("afterwards, the usage is %+v", usage)
			}
		})
	}
}

func TestLargeRequestsTakeTurnsOnOneHTTP2Connection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var http2 http.Protocols
		http2.SetUnencryptedHTTP2(true)
		listener := &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
		server := &http.Server{Protocols: &http2, Handler: wire.CountBytes(inflight.NewBudgets(12<<20), slowOperation(time.Second))}
		wire.DropStalledClients(server, time.Minute)
		go func() { _ = server.Serve(listener) }()
		defer server.Close()
		client := &http.Client{Transport: &http.Transport{Protocols: &http2, DialContext: listener.dial, MaxConnsPerHost: 1}}
		defer client.CloseIdleConnections()

		var callers sync.WaitGroup
		for range 12 {
			callers.Go(func() {
				reply, err := client.Post("http://sluice.example.com/", "text/plain", strings.NewReader(strings.Repeat(" ", 2<<20)))
				if err != nil {
					t.Error(err)
					return
				}
				defer reply.Body.Close()
				if reply.StatusCode != http.StatusOK {
					t.Errorf("the reply is %s", reply.Status)
				}
			})
		}
		callers.Wait()
	})
}

func TestALargeRequestWithoutRoomIsRefusedAndSmallOnesPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budgets := inflight.NewBudgets(12 << 20)
		var hanging sync.WaitGroup
		hanging.Go(func() { post(wire.CountBytes(budgets, slowOperation(time.Hour)), 4<<20, true) })
		synctest.Wait()

		handler, began := wire.CountBytes(budgets, slowOperation(0)), time.Now()
		if reply := post(handler, inflight.Small, true); reply.Code != http.StatusOK || time.Since(began) != 0 {
			t.Errorf("after %s, a small request got %d %s", time.Since(began), reply.Code, reply.Body)
		}
		reply := post(handler, 1<<20, true)
		refused := reply.Code == http.StatusServiceUnavailable && reply.Header().Get("Retry-After") != ""
		if !refused || !strings.Contains(reply.Body.String(), "did not run") || time.Since(began) != 30*time.Second {
			t.Errorf("after %s, a large request got %d %s", time.Since(began), reply.Code, reply.Body)
		}
		hanging.Wait()
	})
}
