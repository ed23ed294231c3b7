package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type (
	podQuery struct {
		Namespace string `json:"namespace,omitempty"`
	}
	podRef struct {
		Namespace string `json:"namespace"`
		Name      string `json:"name"`
	}
)

type cluster struct {
	mu   sync.Mutex
	pods []corev1.Pod
}

func (c *cluster) list(_ context.Context, _ *mcp.CallToolRequest, in podQuery) (*mcp.CallToolResult, corev1.PodList, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	elsewhere := func(pod corev1.Pod) bool { return in.Namespace != "" && pod.Namespace != in.Namespace }
	return nil, corev1.PodList{Items: slices.DeleteFunc(slices.Clone(c.pods), elsewhere)}, nil
}

func (c *cluster) get(_ context.Context, _ *mcp.CallToolRequest, ref podRef) (*mcp.CallToolResult, corev1.Pod, error) {
	return c.update(ref, func(*corev1.Pod) {})
}

func (c *cluster) delete(_ context.Context, _ *mcp.CallToolRequest, ref podRef) (*mcp.CallToolResult, corev1.Pod, error) {
	return c.update(ref, func(pod *corev1.Pod) { pod.DeletionTimestamp = new(metav1.Now()) })
}

func (c *cluster) update(ref podRef, change func(*corev1.Pod)) (*mcp.CallToolResult, corev1.Pod, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.pods, func(pod corev1.Pod) bool { return podRef{pod.Namespace, pod.Name} == ref })
	if i < 0 {
		return nil, corev1.Pod{}, fmt.Errorf("pods %q not found", ref.Name)
	}
	change(&c.pods[i])
	return nil, c.pods[i], nil
}

func seedPods() []corev1.Pod {
	random := rand.New(rand.NewPCG(1, 2))
	pods := make([]corev1.Pod, rows)
	for i := range pods {
		app := pick(random, "api", "checkout", "coredns", "ingress-nginx-controller", "nightly-ledger-reconciliation-worker")
		age := time.Duration(random.Int64N(int64(pick(random, 5*time.Minute, 48*time.Hour, 400*24*time.Hour))))
		pod := &pods[i]
		pod.Name = fmt.Sprintf("%s-%09x-%05x", app, random.Int64N(1<<36), random.IntN(1<<20))
		pod.Namespace = pick(random, "default", "kube-system", "monitoring", "payments-staging-eu-west")
		pod.CreationTimestamp = metav1.NewTime(time.Now().Add(-age))
		for _, name := range []string{app, "istio-proxy", "log-shipper"}[:pick(random, 1, 1, 2, 3)] {
			container := corev1.Container{Name: name, Image: "example.com/platform/" + name + pick(random, ":v1.12.3", digest)}
			if limit := pick(random, "", "128Mi", "1500M", "4Gi"); limit != "" {
				container.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse(limit)}
			}
			pod.Spec.Containers = append(pod.Spec.Containers, container)
		}
		seedStatus(random, pod)
	}
	return pods
}

const digest = "@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"

func seedStatus(random *rand.Rand, pod *corev1.Pod) {
	fate := pick(random, "", "", "", "", "", "", "Pending", "Evicted", "Completed", "OOMKilled", "CrashLoopBackOff")
	if fate == "Pending" {
		pod.Status.Phase = corev1.PodPending
		return
	}
	pod.Spec.NodeName = fmt.Sprintf(pick(random, "worker-%d", "gke-production-highmem-pool-4f1c9a7e-%04d"), random.IntN(40))
	if fate == "Evicted" {
		pod.Status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: fate, Message: "The node was low on resource: ephemeral-storage."}
		return
	}
	pod.Status.Phase = corev1.PodRunning
	for _, container := range pod.Spec.Containers {
		running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: pod.CreationTimestamp}}
		status := corev1.ContainerStatus{Name: container.Name, Ready: true, State: running, RestartCount: pick[int32](random, 0, 0, 0, 2)}
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, status)
	}
	switch first := &pod.Status.ContainerStatuses[0]; fate {
	case "CrashLoopBackOff":
		first.Ready, first.RestartCount = false, random.Int32N(12_000)
		first.State = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: fate}}
	case "Completed", "OOMKilled":
		first.Ready, first.State = false, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: fate}}
	}
}
