package sweep

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

func All(ctx context.Context, c kubernetes.Interface, name string) {
	_ = c.CoreV1().Secrets("").Delete(ctx, name, metav1.DeleteOptions{})
	_ = c.CoreV1().Services("").Delete(ctx, name, metav1.DeleteOptions{})
	//shutdownlint:ignore deleteerr the pod expires by itself
	_ = c.CoreV1().Pods("").Delete(ctx, name, metav1.DeleteOptions{})
}

func Checked(ctx context.Context, c kubernetes.Interface, name string) error {
	return c.CoreV1().Pods("").Delete(ctx, name, metav1.DeleteOptions{}) //shutdownlint:ignore deleteerr stale // want "silences no deleteerr finding"
}
