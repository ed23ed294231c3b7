package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	corev1 "k8s.io/api/core/v1"

	"github.com/synapsegen/synapsegen/test/servers/foreign/mcpapps"
	"github.com/synapsegen/synapsegen/test/servers/foreign/mcpapps/ui"
)

func podViews(server *mcp.Server, c *cluster) []ui.View {
	list := mcpapps.AddTool(server, tool("list_pods", "Pods", reads), c.list)
	get := mcpapps.AddTool(server, tool("get_pod", "Pod", reads), c.get)
	remove := mcpapps.AddTool(server, tool("delete_pod", "Delete a pod", destroys), c.delete)

	describe := func(row *ui.Row, pod corev1.Pod) {
		ready, restarts := 0, int32(0)
		for _, container := range pod.Status.ContainerStatuses {
			restarts += container.RestartCount
			if container.Ready {
				ready++
			}
		}
		row.Title("Name", ui.Text(pod.Name))
		row.Cell("Status", statusBadge(podStatus(pod)))
		row.Cell("Ready", ui.Text(fmt.Sprintf("%d/%d", ready, len(pod.Spec.Containers))))
		row.Cell("Restarts", ui.Number(restarts))
		row.Cell("Age", ui.Duration(time.Since(pod.CreationTimestamp.Time)))
		row.Cell("Node", ui.Text(pod.Spec.NodeName))
		row.Cell("Namespace", ui.Text(pod.Namespace))
		ref := podRef{Namespace: pod.Namespace, Name: pod.Name}
		row.Open(get.Call(ref))
		if pod.DeletionTimestamp == nil {
			row.Button("Delete", remove.Call(ref))
		}
	}
	return []ui.View{
		list.View(func(_ podQuery, out corev1.PodList) ui.Node { return ui.Table(out.Items, describe) }),
		get.View(func(_ podRef, pod corev1.Pod) ui.Node {
			return ui.Stack(
				ui.Notice(pod.Status.Message, ui.Warning),
				ui.Record(pod, describe),
				ui.Section("Containers", containerTable(pod)),
			)
		}),
	}
}

func containerTable(pod corev1.Pod) ui.Node {
	statuses := map[string]corev1.ContainerStatus{}
	for _, status := range pod.Status.ContainerStatuses {
		statuses[status.Name] = status
	}
	return ui.Table(pod.Spec.Containers, func(row *ui.Row, container corev1.Container) {
		row.Title("Container", ui.Text(container.Name))
		if status, ok := statuses[container.Name]; ok {
			row.Cell("State", statusBadge(cmp.Or(stopReason(status.State), "Running")))
			row.Cell("Restarts", ui.Number(status.RestartCount))
		}
		if limit, ok := container.Resources.Limits[corev1.ResourceMemory]; ok {
			row.Cell("Memory limit", ui.Bytes(limit.Value()))
		}
		row.Cell("Image", ui.Text(container.Image))
	})
}

// podStatus says more than the phase, which is Running even while a container crashes.
func podStatus(pod corev1.Pod) string {
	if pod.DeletionTimestamp != nil {
		return "Terminating"
	}
	reason := pod.Status.Reason
	for _, container := range pod.Status.ContainerStatuses {
		reason = cmp.Or(reason, stopReason(container.State))
	}
	return cmp.Or(reason, string(pod.Status.Phase))
}

func stopReason(state corev1.ContainerState) string {
	switch {
	case state.Waiting != nil:
		return state.Waiting.Reason
	case state.Terminated != nil:
		return state.Terminated.Reason
	}
	return ""
}

var statusTones = map[string]ui.Tone{"Running": ui.Good, "Pending": ui.Warning, "Terminating": ui.Warning, "Completed": ui.Muted}

func statusBadge(status string) ui.Node {
	return ui.Badge(status, cmp.Or(statusTones[status], ui.Bad))
}
