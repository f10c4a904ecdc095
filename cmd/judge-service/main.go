// Command judge-service judges source code over gRPC, in a sandbox.
package main

import (
	"errors"
	"os"

	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/daemon"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/services"
	"github.com/trisolver/trisolver/services/judge/sandbox"
	"github.com/trisolver/trisolver/services/judge/service"
)

func main() {
	sandbox.Main()
	config := service.DefaultConfig()
	cmd := rpcserver.CommandFor(catalog.Judge, func(p *daemon.Process) (rpcserver.Service, error) {
		if config.Workers < 1 || config.MaxQueue < 0 || config.MaxTime <= 0 {
			return rpcserver.Service{}, errors.New("--workers and --max-time must be more than 0, and --max-queue at least 0")
		}
		return service.New(p.Running, config, services.All(), p.Log)
	})
	cmd.Flags().IntVar(&config.Workers, "workers", config.Workers, "how many submissions are judged at once")
	cmd.Flags().IntVar(&config.MaxQueue, "max-queue", config.MaxQueue, "how many more may wait")
	cmd.Flags().DurationVar(&config.MaxTime, "max-time", config.MaxTime, "most time for one submission, from the end of its wait")
	os.Exit(command.Run(cmd))
}
