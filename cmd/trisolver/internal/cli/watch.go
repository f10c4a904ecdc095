package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/cmd/trisolver/internal/terminal"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman/solver"
)

func watchCommand() *cobra.Command {
	var (
		from, to int64
		interval time.Duration
		asJSON   bool
		where    remote
	)
	cmd := &cobra.Command{
		Use:   "watch [FILE]",
		Short: "Play a Bomberman input, one frame for each second",
		Long: `Play a Bomberman input from second 0 to second N. Without FILE, or with -, read
standard input.

On a terminal, Space pauses, the arrows step and q quits. If the output goes to a
pipe or a file, every frame is printed in turn. With --addr, a broken stream is
resumed where it stopped.`,
		Example: `  trisolver watch input.txt
  trisolver watch input.txt --from 999999990 --to 1000000000 --interval 200ms
  trisolver watch input.txt --json --interval 0s --addr 127.0.0.1:50051`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			in, err := open(cmd, args)
			if err != nil {
				return err
			}
			defer in.Close()
			puzzle, err := solver.Read(text.NewReader(in))
			if err != nil {
				return in.withName(err)
			}
			if !cmd.Flags().Changed("to") {
				to = puzzle.Second
			}
			if _, err := catalog.LastSecond(from, &to); err != nil {
				return i18n.F("%v; choose the seconds with --from and --to", err)
			}
			out := newOutput(cmd)
			request := &pb.WatchRequest{
				Grid:       puzzle.Grid.Strings(solver.Cells),
				FromSecond: from,
				ToSecond:   &to,
				Interval:   durationpb.New(interval),
				Explain:    out.Colour && !asJSON,
			}
			return where.with(cmd, catalog.Bomberman.Name, func(b backend) error {
				if !asJSON {
					return terminal.Watch(cmd.Context(), out, b.watch, request)
				}
				show := func(frame *client.Frame) error { return cmp.Or(out.JSON(frame), out.Flush()) }
				return b.watch(cmd.Context(), request, show)
			})
		},
	}
	cmd.Flags().Int64Var(&from, "from", 0, "the first `second`")
	cmd.Flags().Int64Var(&to, "to", 0, "the last `second` (default the input's N)")
	cmd.Flags().DurationVar(&interval, "interval", time.Second, "real time between frames; 0s is as fast as they are read")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each frame as a line of JSON")
	where.flags(cmd.Flags())
	return cmd
}
