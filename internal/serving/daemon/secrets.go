package daemon

import (
	"crypto/tls"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/trisolver/trisolver/internal/serving/access"
)

// This file loads certificates and tokens, and loads them again on SIGHUP.

func (p *Process) loadSecrets() error {
	var err error
	p.TLS, err = p.LoadTLS(p.tls.Load)
	if err != nil {
		return err
	}
	p.Gate, err = access.NewGate(p.tokens)
	return err
}

// LoadTLS calls load now and at every SIGHUP. The result is nil for plaintext.
func (p *Process) LoadTLS(load func() (*tls.Config, error)) (*access.LiveTLS, error) {
	live, err := access.NewLiveTLS(load)
	if live != nil {
		p.liveTLS = append(p.liveTLS, live)
	}
	return live, err
}

func (p *Process) reloadSecrets() {
	var reloads []func() error
	for _, live := range p.liveTLS {
		reloads = append(reloads, live.Reload)
	}
	if p.Gate != nil {
		reloads = append(reloads, p.Gate.Reload)
	}
	failed := false
	for _, reload := range reloads {
		if err := reload(); err != nil {
			p.Log.Error("reloading failed, so the old one stays in use", "cause", err)
			failed = true
		}
	}
	p.warnOfDates()
	if !failed {
		p.Log.Info("reloaded certificates and tokens")
	}
}

func (p *Process) warnOfDates() {
	warned := map[string]bool{} // One certificate may serve both ends.
	for _, live := range p.liveTLS {
		for _, certificate := range live.OutOfDate(time.Now()) {
			if !warned[string(certificate.Raw)] {
				p.Log.Warn("a certificate has expired or is not yet valid, so peers will refuse it",
					"subject", certificate.Subject.String(), "from", certificate.NotBefore, "until", certificate.NotAfter)
			}
			warned[string(certificate.Raw)] = true
		}
	}
}

// hangups receives SIGHUP, which has two meanings. From an operator it asks for a
// reload, and from the system it says that the process's terminal has closed.
type hangups struct {
	signals    chan os.Signal
	onTerminal bool
}

func watchHangups() *hangups {
	h := &hangups{
		signals: make(chan os.Signal, 1),
		// nohup starts a process with the signal ignored, so that it outlives its terminal.
		onTerminal: hasTerminal() && !signal.Ignored(syscall.SIGHUP),
	}
	signal.Notify(h.signals, syscall.SIGHUP)
	return h
}

func (h *hangups) stop() { signal.Stop(h.signals) }

func (h *hangups) terminalClosed() bool { return h.onTerminal && !hasTerminal() }

// hasTerminal reports whether the process has a controlling terminal.
func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	_ = terminal.Close()
	return true
}
