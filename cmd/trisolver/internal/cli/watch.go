package cli

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/catalog"
	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman"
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
		Long: `Play a Bomberman input from second 0 to its N. No FILE, or -, is standard input.
On a terminal, Space pauses, the arrows step and q quits; a pipe gets one frame
after another. With --addr, a broken stream is resumed with no gap and no repeat.`,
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
				if !asJSON && understandsEscapes(cmd.OutOrStdout()) {
					return watchOnScreen(cmd, b, request)
				}
				return b.watch(cmd.Context(), request, func(frame *client.Frame) error { return printFrame(out, frame, asJSON) })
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

func headline(out output, frame *client.Frame) string {
	return out.Localize(bomberman.Headline(frame.GetSecond(), frame.GetPhase(), frame.GetBombCount()))
}

func printFrame(out output, frame *client.Frame, asJSON bool) error {
	if asJSON {
		return cmp.Or(out.json(frame), out.flush())
	}
	out.lines(slices.Concat([]string{headline(out, frame)}, frame.GetGrid(), []string{""}))
	return out.flush()
}

// streamPlayer plays a stream on a terminal.
type streamPlayer struct {
	*screen
	backend backend
	request *pb.WatchRequest
	footer  string
}

func watchOnScreen(cmd *cobra.Command, b backend, request *pb.WatchRequest) error {
	w := streamPlayer{screen: newScreen(cmd), backend: b, request: request}
	keys := openKeyboard(cmd)
	if keys == nil {
		return b.watch(cmd.Context(), request, w.show)
	}
	defer keys.close()
	w.footer = keyHelp(w.output)
	return keys.control(cmd.Context(), w, request.GetFromSecond(), request.GetToSecond(), true)
}

func (w streamPlayer) play(ctx context.Context, from, to int64) (int64, error) {
	part := proto.CloneOf(w.request)
	part.FromSecond, part.ToSecond = from, &to
	shown := from
	err := w.backend.watch(ctx, part, func(frame *client.Frame) error {
		shown = frame.GetSecond()
		return w.show(frame)
	})
	return shown, err
}

func (w streamPlayer) show(frame *client.Frame) error {
	width, height := w.size()
	lines := []string{w.Paint(text.Bold, headline(w.output, frame))}
	// Only what can be on the screen is worth painting, and one cell more shows that it is cropped.
	for r, row := range frame.GetGrid()[:min(len(frame.GetGrid()), height)] {
		row = row[:min(len(row), width)]
		if w.Colour {
			row = bomberman.PaintFuses(w.Page, row, frame.GetFuses()[r])
		}
		lines = append(lines, row)
	}
	return w.redraw(lines, w.footer)
}
