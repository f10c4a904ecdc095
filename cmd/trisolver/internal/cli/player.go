package cli

import (
	"context"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
)

// player has numbered pictures, which the keys move through.
type player interface {
	// play shows those from one number to another at their own pace, and returns the last that it showed.
	play(ctx context.Context, from, to int64) (int64, error)
}

func keyHelp(out output) string {
	return out.Paint(text.Dim, out.Localize(i18n.F("Arrows step, Space plays or pauses, q quits.")))
}

// control lets the keys move a player from first to last, until the user quits. With
// autoplay it starts by playing, and also ends when it has played to the last.
func (k *keyboard) control(ctx context.Context, p player, first, last int64, autoplay bool) error {
	at, playing := first, autoplay
	for {
		var pressed key
		var err error
		if playing {
			at, pressed, err = k.playUntilKey(ctx, p, at, last)
		} else if _, err = p.play(ctx, at, at); err == nil {
			pressed = <-k.pressed
		}
		playing = pressed == keySpace && !playing
		switch {
		case err != nil, pressed == keyQuit, pressed == 0 && autoplay:
			return err
		case pressed == keyInterrupt:
			return errInterrupted()
		case pressed == keyNext && at < last:
			at++
		case pressed == keyBack && at > first:
			at--
		case pressed == keyFirst:
			at = first
		case pressed == keyLast:
			at = last
		}
	}
}

// playUntilKey returns where the player stopped, and the key that stopped it or 0 at the end.
func (k *keyboard) playUntilKey(ctx context.Context, p player, from, to int64) (at int64, pressed key, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		at, err = p.play(ctx, from, to)
	}()
	select {
	case <-ended:
		return at, 0, err
	case pressed = <-k.pressed:
		stop()
		<-ended
		return at, pressed, nil
	}
}
