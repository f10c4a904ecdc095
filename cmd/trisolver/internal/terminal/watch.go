package terminal

import (
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/client"
	"github.com/trisolver/trisolver/internal/text"
	pb "github.com/trisolver/trisolver/proto/trisolver/bomberman/v1"
	"github.com/trisolver/trisolver/services/bomberman"
)

func headline(out Output, frame *client.Frame) string {
	return out.Localize(bomberman.Headline(frame.GetSecond(), frame.GetPhase(), frame.GetBombCount()))
}

// Stream plays the seconds of a request, and passes each frame to show.
type Stream func(ctx context.Context, request *pb.WatchRequest, show func(*client.Frame) error) error

// streamPlayer plays a stream on a terminal.
type streamPlayer struct {
	*screen
	stream  Stream
	request *pb.WatchRequest
	footer  string
}

// Watch draws each frame over the one before, or else prints one after another.
func Watch(ctx context.Context, out Output, stream Stream, request *pb.WatchRequest) error {
	if !UnderstandsEscapes(out.stream) {
		return stream(ctx, request, func(frame *client.Frame) error {
			out.lines(slices.Concat([]string{headline(out, frame)}, frame.GetGrid(), []string{""}))
			return out.Flush()
		})
	}
	w := streamPlayer{screen: newScreen(out), stream: stream, request: request}
	keys := openKeyboard(out)
	if keys == nil {
		return stream(ctx, request, w.show)
	}
	defer keys.close()
	w.footer = keyHelp(out)
	return keys.control(ctx, w, request.GetFromSecond(), request.GetToSecond(), true)
}

func (w streamPlayer) play(ctx context.Context, from, to int64) (int64, error) {
	part := proto.CloneOf(w.request)
	part.FromSecond, part.ToSecond = from, &to
	shown := from
	err := w.stream(ctx, part, func(frame *client.Frame) error {
		shown = frame.GetSecond()
		return w.show(frame)
	})
	return shown, err
}

func (w streamPlayer) show(frame *client.Frame) error {
	width, height := w.size()
	lines := []string{w.Paint(text.Bold, headline(w.Output, frame))}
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
