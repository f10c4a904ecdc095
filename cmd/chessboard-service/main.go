// Command chessboard-service serves the chessboard problem over gRPC.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/exit"
	"github.com/trisolver/trisolver/internal/rpcserver"
	"github.com/trisolver/trisolver/services/chessboard"
)

func main() {
	os.Exit(exit.Run(rpcserver.Command(chessboard.Service())))
}
