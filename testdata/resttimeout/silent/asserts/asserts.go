// Package asserts is a harness, although Gomega is the only sign of it.
package asserts

import (
	"github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Client(host string) client.Client {
	c, err := client.New(&rest.Config{Host: host}, client.Options{})
	gomega.Expect(err).To(gomega.Succeed())
	return c
}
