// Command bomberman-service serves the bomberman problem over gRPC.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/exit"
	"github.com/trisolver/trisolver/internal/rpcserver"
	"github.com/trisolver/trisolver/services/bomberman"
)

func main() {
	os.Exit(exit.Run(rpcserver.Command(bomberman.Service())))
}
