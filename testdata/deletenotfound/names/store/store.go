// Package store wraps a typed client.
package store

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

type Store struct{ kubernetes.Interface }

func (s Store) DropSecret(ctx context.Context, name string) error {
	return s.CoreV1().Secrets("system").Delete(ctx, name, metav1.DeleteOptions{})
}

func (s Store) IsLeader(ctx context.Context) (bool, error) {
	lease, err := s.CoordinationV1().Leases("system").Get(ctx, "leader", metav1.GetOptions{})
	return err == nil && lease.Spec.HolderIdentity != nil, err
}
