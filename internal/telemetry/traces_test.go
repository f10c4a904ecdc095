package telemetry_test

import (
	"strings"
	"testing"

	"github.com/trisolver/trisolver/internal/telemetry"
)

func TestTracesAreOffUnlessAskedFor(t *testing.T) {
	const endpoint = "OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1 "
	for settings, want := range map[string]string{
		"":                                     "off",
		"OTEL_SERVICE_NAME=x":                  "off",
		endpoint:                               "on",
		endpoint + "OTEL_SDK_DISABLED=TRUE":    "off",
		endpoint + "OTEL_TRACES_EXPORTER=none": "off",
		"OTEL_TRACES_EXPORTER=zipkin":          "refused",
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=http/json": "refused",
	} {
		t.Run(settings, func(t *testing.T) {
			for setting := range strings.FieldsSeq(settings) {
				name, value, _ := strings.Cut(setting, "=")
				t.Setenv(name, value)
			}
			traces, err := telemetry.NewTraces(t.Context(), "test")
			if (traces != nil) != (want == "on") || (err != nil) != (want == "refused") || traces.Flush(t.Context()) != nil {
				t.Errorf("got %v, %v; want it %s", traces, err, want)
			}
		})
	}
}
