// Package driver stands between the reconcilers and the index.
package driver

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/fixtures/finalizerorder/shapes/index"
)

type Driver struct{ Index index.Index }

func (d *Driver) DeleteSettings(obj *corev1.ConfigMap) error { return d.Index.Delete(obj) }
