// Command chessboard-service serves the chessboard problem over gRPC.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/services/chessboard"
)

func main() {
	service := chessboard.Describe().Service
	cmd := rpcserver.Command(service)
	os.Exit(command.Run(cmd))
}
