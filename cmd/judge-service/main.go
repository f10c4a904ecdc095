// Command judge-service judges source code over gRPC, in a sandbox.
package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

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
	cmd := &cobra.Command{Use: "judge-service", Short: "Serve " + catalog.Judge.Service + " over gRPC"}
	cmd.Flags().IntVar(&config.Workers, "workers", config.Workers, "how many submissions are judged at once")
	cmd.Flags().IntVar(&config.MaxQueue, "max-queue", config.MaxQueue, "how many more may wait")
	cmd.Flags().DurationVar(&config.MaxTime, "max-time", config.MaxTime, "most time for one submission, from the end of its wait")
	problems := cmd.Flags().String("problems", "", "a `folder` or a zip of problems to offer beside the built-in ones")
	run := func(p *daemon.Process) (err error) {
		if config.Workers < 1 || config.MaxQueue < 0 || config.MaxTime <= 0 {
			return errors.New("--workers and --max-time must be more than 0, and --max-queue at least 0")
		}
		if *problems != "" {
			if config.Collection, err = config.OpenCollection(*problems); err != nil {
				return err
			}
		}
		judge, err := service.New(p.Running, config, services.All(), p.Log)
		if err != nil {
			return err
		}
		return rpcserver.Serve(p, judge)
	}
	daemon.Command(cmd, daemon.Spec{Listen: catalog.Judge.Address, Probe: rpcserver.Probe, Run: run})
	os.Exit(command.Run(cmd))
}
