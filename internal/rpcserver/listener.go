package rpcserver

import (
	"net"
	"runtime"
	"sync"
	"weak"
)

// connFinder is a listener that can find a connection again by its peer's
// address, which is all that a handler knows of it. It does not wrap the
// connections, since grpc-go saves a read buffer on each idle one only if it is
// a plain *net.TCPConn.
type connFinder struct {
	net.Listener
	conns sync.Map // from net.Addr to weak.Pointer[net.TCPConn]
}

func (f *connFinder) Accept() (net.Conn, error) {
	conn, err := f.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		f.conns.Store(tcp.RemoteAddr(), weak.Make(tcp))
		runtime.AddCleanup(tcp, func(peer net.Addr) { f.conns.Delete(peer) }, tcp.RemoteAddr())
	}
	return conn, err
}

// conn returns the connection to peer, or nil if it is long gone.
func (f *connFinder) conn(peer net.Addr) *net.TCPConn {
	if conn, ok := f.conns.Load(peer); ok {
		return conn.(weak.Pointer[net.TCPConn]).Value()
	}
	return nil
}

func isOpen(conn *net.TCPConn) bool {
	if conn == nil {
		return false
	}
	raw, err := conn.SyscallConn()
	return err == nil && raw.Control(func(uintptr) {}) == nil
}
