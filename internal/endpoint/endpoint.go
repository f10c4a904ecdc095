// Package endpoint holds the default addresses, on which servers and clients
// must agree. All are on loopback, so nothing is exposed until someone asks.
package endpoint

// Where each process listens unless told otherwise.
const (
	Gateway    = "127.0.0.1:8080"
	Bomberman  = "127.0.0.1:50051"
	Chessboard = "127.0.0.1:50052"
	Dungeon    = "127.0.0.1:50053"
)
