package main

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
)

type proxyCommand struct {
	Listen string   `arg:""`
	To     *url.URL `arg:""`
}

func (c *proxyCommand) Run() error {
	proxy := &httputil.ReverseProxy{
		Rewrite:    func(r *httputil.ProxyRequest) { r.SetURL(c.To) },
		Transport:  &http.Transport{MaxIdleConnsPerHost: 256},
		BufferPool: &buffers{},
	}
	return serve(c.Listen, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Otherwise a reply that begins at once closes the request's body while it is still being passed on.
		_ = http.NewResponseController(w).EnableFullDuplex()
		proxy.ServeHTTP(w, r)
	}))
}

type buffers struct{ pool sync.Pool }

const bufferSize = 32 << 10

func (b *buffers) Get() []byte {
	if buffer, ok := b.pool.Get().(*[bufferSize]byte); ok {
		return buffer[:]
	}
	return make([]byte, bufferSize)
}

func (b *buffers) Put(buffer []byte) { b.pool.Put((*[bufferSize]byte)(buffer)) }
