// Package scope keeps the reconciled object in a field.
package scope

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Scope interface{ Release() }

func New(node *corev1.Node) Scope { return &nodeScope{node} }

type nodeScope struct{ node *corev1.Node }

func (s *nodeScope) Release() { controllerutil.RemoveFinalizer(s.node, "example.com/node") }
