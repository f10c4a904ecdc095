package service

import (
	"fmt"
	"slices"
	"testing"
)

func TestTheQueueKeepsItsOrderAndItsBounds(t *testing.T) {
	q := newQueue(2, 3)
	var places []*place
	for range 5 {
		p, err := q.join(1)
		if err != nil {
			t.Fatal(err)
		}
		places = append(places, p)
	}
	started := func() (all string) {
		for _, p := range places {
			select {
			case <-p.turn:
				all += "+"
			default:
				all += fmt.Sprint(p.position())
			}
		}
		return all
	}
	if _, err := q.join(1); err == nil || started() != "++123" {
		t.Errorf("got %s, %v", started(), err)
	}
	places[3].leave()
	places[1].leave()
	places[1].leave()
	places = slices.Delete(places, 3, 4)
	if started() != "+++1" {
		t.Errorf("got %s", started())
	}
	if _, err := q.join(maxQueueBytes); err == nil {
		t.Error("the bytes have no bound")
	}
}
