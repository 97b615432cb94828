package wire

import (
	"crypto/tls"
	"net"
	"net/http"

	"golang.org/x/sys/unix"
)

// limitUnsentBytes is an [http.Server.ConnState] that keeps the kernel from queueing megabytes for a client. The kernel
// lets a write go on only when a third of its queue has drained, so behind a long queue a slow client looks stalled.
func limitUnsentBytes(conn net.Conn, state http.ConnState) {
	if state != http.StateNew {
		return
	}
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	socket, err := tcp.SyscallConn()
	if err != nil {
		return
	}
	// Where the kernel refuses the option, a client only has to read faster to be kept.
	_ = socket.Control(func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, 2*chunkBytes)
	})
}
