package terminal

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/trisolver/trisolver/internal/i18n"
	"github.com/trisolver/trisolver/internal/text"
)

// key is what a key press means to a player.
type key int

const (
	keyNext key = iota + 1
	keyBack
	keyFirst
	keyLast
	keySpace
	keyQuit
	keyInterrupt
)

// keyCodes are what terminals send: the arrows, Page Down and Up, Home and End, and some plain keys.
var keyCodes = map[string]key{
	"\x1b[C": keyNext, "\x1bOC": keyNext, "\x1b[B": keyNext, "\x1bOB": keyNext, "\x1b[6~": keyNext, "\r": keyNext, "n": keyNext,
	"\x1b[D": keyBack, "\x1bOD": keyBack, "\x1b[A": keyBack, "\x1bOA": keyBack, "\x1b[5~": keyBack, "p": keyBack,
	"\x1b[H": keyFirst, "\x1bOH": keyFirst, "\x1b[1~": keyFirst,
	"\x1b[F": keyLast, "\x1bOF": keyLast, "\x1b[4~": keyLast,
	" ": keySpace, "\x03": keyInterrupt,
	"q": keyQuit, "Q": keyQuit, "\x04": keyQuit,
	"ㅂ": keyQuit, // This is the q key while Korean input is on.
}

// keyboard reads keys as they are pressed.
type keyboard struct {
	pressed chan key
	close   func()
}

// openKeyboard returns nil unless the output is a terminal whose keys can be read.
// Those do not come from standard input, which may be a pipe with the problem in it.
func openKeyboard(out Output) *keyboard {
	if !UnderstandsEscapes(out.stream) {
		return nil
	}
	terminal := keysOf(out.stream.(*os.File))
	if terminal == nil {
		return nil
	}
	before, err := term.MakeRaw(int(terminal.Fd()))
	if err != nil {
		return nil
	}
	// Ending on a signal without putting the terminal back would leave it unusable.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	k := &keyboard{pressed: make(chan key, 64), close: func() {
		signal.Stop(signals)
		_ = term.Restore(int(terminal.Fd()), before)
	}}
	go func() {
		<-signals
		k.pressed <- keyInterrupt
	}()
	go k.read(terminal)
	return k
}

// read runs until the terminal closes or the process ends.
func (k *keyboard) read(terminal *os.File) {
	buffer := make([]byte, 256)
	for {
		n, err := terminal.Read(buffer)
		if err != nil {
			k.pressed <- keyQuit
			return
		}
		for rest := string(buffer[:n]); rest != ""; {
			length := 1
			for code, meaning := range keyCodes {
				if strings.HasPrefix(rest, code) {
					length = len(code)
					k.pressed <- meaning
				}
			}
			rest = rest[length:]
		}
	}
}

// player has numbered pictures, which the keys move through.
type player interface {
	// play shows those from one number to another at their own pace, and returns the last that it showed.
	play(ctx context.Context, from, to int64) (int64, error)
}

func keyHelp(out Output) string {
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
			return ErrInterrupted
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
