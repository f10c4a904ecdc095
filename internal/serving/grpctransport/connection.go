package grpctransport

import (
	"context"
	"net"

	"google.golang.org/grpc/peer"
)

// Listener accepts connections that a call can find, watch and close.
type Listener struct{ net.Listener }

// Accept returns a *Conn.
func (l Listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	open, markClosed := context.WithCancel(context.Background())
	return &Conn{Conn: conn, Open: open, markClosed: markClosed}, nil
}

// Conn is a connection that says when it is closed.
type Conn struct {
	net.Conn
	Open       context.Context // ends when the connection is closed
	markClosed context.CancelFunc
}

// Close also ends Open.
func (c *Conn) Close() error {
	c.markClosed()
	return c.Conn.Close()
}

// peerAddress leads back to its connection, since the address is all that
// grpc-go tells a call about that.
type peerAddress struct {
	net.Addr
	connection *Conn
}

// RemoteAddr returns an address that ConnOf can follow.
func (c *Conn) RemoteAddr() net.Addr {
	return peerAddress{Addr: c.Conn.RemoteAddr(), connection: c}
}

// ConnOf returns the connection of a call that came through a Listener.
func ConnOf(ctx context.Context) *Conn {
	caller, _ := peer.FromContext(ctx)
	return caller.Addr.(peerAddress).connection
}
