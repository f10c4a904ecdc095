package gateway

import (
	"mime"
	"net/http"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/trisolver/trisolver/internal/api/apijson"
)

// streamFormat is how a stream is written.
type streamFormat interface {
	contentType() string
	frame(id string, message proto.Message) ([]byte, error)
	failure(status proto.Message) ([]byte, error)
	end(data string) []byte
	// heartbeat is what keeps a proxy from taking a quiet stream for a dead one, or nil.
	heartbeat() []byte
}

// jsonLines is grpc-gateway's format: {"result": …} or {"error": …} on each line.
type jsonLines struct{ mediaType string }

func (j jsonLines) contentType() string { return j.mediaType }
func (jsonLines) frame(_ string, m proto.Message) ([]byte, error) {
	return between(`{"result":`, m, "}\n")
}
func (jsonLines) failure(s proto.Message) ([]byte, error) { return between(`{"error":`, s, "}\n") }
func (jsonLines) end(string) []byte                       { return nil }
func (jsonLines) heartbeat() []byte                       { return nil }

// events is Server-Sent Events. The last event has data, or EventSource would drop it.
type events struct{}

const eventStream = "text/event-stream"

func (events) contentType() string { return eventStream }

func (events) frame(id string, message proto.Message) ([]byte, error) {
	if id != "" {
		id = "id: " + id + "\n"
	}
	return between(id+"data: ", message, "\n\n")
}

func (events) failure(s proto.Message) ([]byte, error) {
	return between("event: failure\ndata: ", s, "\n\n")
}

func (events) end(data string) []byte { return []byte("event: end\ndata: " + data + "\n\n") }

// heartbeat is a comment, which every reader of events must skip.
func (events) heartbeat() []byte { return []byte(": still here\n\n") }

func between(before string, message proto.Message, after string) ([]byte, error) {
	piece, err := apijson.Append([]byte(before), message)
	return append(piece, after...), err
}

// formatFor returns the format that a request asks for.
func formatFor(r *http.Request) streamFormat {
	const ndjson = "application/x-ndjson"
	switch {
	case accepts(r, "Accept", eventStream):
		return events{}
	case accepts(r, "Accept", ndjson):
		return jsonLines{ndjson}
	}
	return jsonLines{"application/json"}
}

// accepts reports whether a header lists a media type or an encoding, and not with q=0.
func accepts(r *http.Request, header, wanted string) bool {
	for entry := range strings.SplitSeq(strings.Join(r.Header.Values(header), ","), ",") {
		if name, params, _ := mime.ParseMediaType(entry); name == wanted {
			quality, err := strconv.ParseFloat(params["q"], 64)
			return err != nil || quality > 0
		}
	}
	return false
}
