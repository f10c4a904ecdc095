// Package kubecheck_test decodes the manifests strictly against the Kubernetes
// API's own types. It is a module apart so that the product does not need them.
package kubecheck_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
)

func decode[T runtime.Object](document string) (T, error) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(appsv1.AddToScheme, autoscalingv2.AddToScheme, corev1.AddToScheme)
	var typed T
	if err := builder.AddToScheme(scheme); err != nil {
		return typed, err
	}
	object, _, err := serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer().Decode([]byte(document), nil, nil)
	typed, ok := object.(T)
	if err == nil && !ok {
		err = fmt.Errorf("got a %T, want a %T", object, typed)
	}
	return typed, err
}

func must[T runtime.Object](t *testing.T, document string) T {
	t.Helper()
	object, err := decode[T](document)
	if err != nil {
		t.Fatal(err)
	}
	return object
}

func TestManifests(t *testing.T) {
	addresses := map[string]string{}
	text, err := os.ReadFile("../../deploy/kubernetes.yaml")
	all := strings.Split(string(text), "\n---\n")
	if err != nil || len(all)%3 != 0 || !strings.Contains(all[len(all)-1], "name: gateway") {
		t.Fatalf("want three documents for each server, and the gateway's last; got %d: %v", len(all), err)
	}
	// The judge is optional, and comes after the gateway, which need not know of it.
	judge, err := os.ReadFile("../../deploy/judge/kubernetes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for documents := range slices.Chunk(append(all, strings.Split(string(judge), "\n---\n")...), 3) {
		deployment := must[*appsv1.Deployment](t, documents[0])
		name := deployment.Name
		service := must[*corev1.Service](t, documents[1])
		scaler := must[*autoscalingv2.HorizontalPodAutoscaler](t, documents[2])
		if _, err := decode[*appsv1.Deployment](strings.Replace(documents[0], "livenessProbe", "livenessprobe", 1)); err == nil {
			t.Fatal("the decoder is not strict")
		}

		pod, env := deployment.Spec.Template, map[string]string{}
		container, port := pod.Spec.Containers[0], service.Spec.Ports[0].Port
		for _, variable := range container.Env {
			env[variable.Name] = variable.Value
		}
		selects := func(selector map[string]string) bool {
			return len(selector) > 0 && labels.SelectorFromSet(selector).Matches(labels.Set(pod.Labels))
		}
		checks := map[string]bool{
			"the selectors match the pods":    selects(service.Spec.Selector) && selects(deployment.Spec.Selector.MatchLabels),
			"the pod listens on the port":     env["TRISOLVER_LISTEN"] == fmt.Sprint(":", port),
			"the autoscaler has its target":   scaler.Spec.ScaleTargetRef.Name == deployment.Name,
			"CPU is asked and memory limited": !container.Resources.Requests.Cpu().IsZero() && !container.Resources.Limits.Memory().IsZero(),
		}
		if name == "gateway" {
			for variable, address := range addresses {
				checks[variable+" is "+address] = env[variable] == address
			}
		} else {
			addresses["TRISOLVER_"+strings.ToUpper(name)] = fmt.Sprint(service.Name, ":", port)
			// A cluster caches DNS answers for 30 s, and callers look every 2 s.
			const stale, stopping = 32, 5
			leaving := container.Lifecycle.PreStop.Sleep.Seconds
			checks["callers find a new pod before an old one goes"] = deployment.Spec.MinReadySeconds > stale &&
				deployment.Spec.Strategy.RollingUpdate.MaxUnavailable.IntValue() == 0
			checks["a leaving pod outlasts the DNS cache"] = leaving > stale && *pod.Spec.TerminationGracePeriodSeconds > leaving+stopping
			checks["the Service is headless"] = service.Spec.ClusterIP == corev1.ClusterIPNone
			checks["gRPC probes the health port"] = env["TRISOLVER_HEALTH_LISTEN"] == fmt.Sprint(":", container.ReadinessProbe.GRPC.Port)
		}
		for what, ok := range checks {
			if !ok {
				t.Errorf("%s: not true that %s", name, what)
			}
		}
	}
}
