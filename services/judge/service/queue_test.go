package service

import (
	"net"
	"net/netip"
	"testing"

	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
)

func named(letter rune) netip.Prefix {
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{127, 0, 0, byte(letter)}), 32)
}

func TestCallersTakeTurns(t *testing.T) {
	for joined, want := range map[string]string{"aaaa": "aaaa", "aaaab": "aabaa", "aaaabbc": "aabcaba", "abc": "abc"} {
		q := &queue{workers: 1, mostWaiting: 20}
		for _, caller := range joined {
			if _, err := q.join(named(caller), 1); err != nil {
				t.Fatal(err)
			}
		}
		if last := q.waiting[len(q.waiting)-1]; last.position() != len(joined)-1 {
			t.Errorf("%s: the last is number %d", joined, last.position())
		}
		var started []byte
		for len(q.running) > 0 {
			p := q.running[0]
			<-p.turn
			started = append(started, p.caller.Addr().As4()[3])
			p.leave()
			p.leave()
		}
		if string(started) != want {
			t.Errorf("%s started as %s, want %s", joined, started, want)
		}
	}
}

func TestOneCallerFillsMostOfTheQueueButNotAll(t *testing.T) {
	for bytes, want := range map[int][2]int{1: {182, 20}, maxQueueBytes / 4: {3, 1}} {
		q := &queue{workers: 2, mostWaiting: 200}
		var got [2]int
		for i, caller := range "ab" {
			for range 300 {
				if _, err := q.join(named(caller), bytes); err == nil {
					got[i]++
				}
			}
		}
		if got != want {
			t.Errorf("with requests of %d bytes, the callers got %v places", bytes, got)
		}
	}
}

func TestACallerIsItsFirstForwardedAddress(t *testing.T) {
	direct := peer.NewContext(t.Context(), &peer.Peer{Addr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 9), Port: 1}})
	for forwarded, want := range map[string]string{
		"127.0.0.2, 127.0.0.3": "127.0.0.2/32", "2001:db8::5": "2001:db8::/64", "": "127.0.0.9/32", "junk": "127.0.0.9/32",
	} {
		ctx := metadata.NewIncomingContext(direct, metadata.Pairs("x-forwarded-for", forwarded))
		if got := callerOf(ctx).String(); got != want {
			t.Errorf("%q gives %s, want %s", forwarded, got, want)
		}
	}
}
