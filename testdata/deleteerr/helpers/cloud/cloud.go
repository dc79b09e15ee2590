// Package cloud stands for a provider's SDK.
package cloud

import "context"

type API interface {
	DestroyBucket(ctx context.Context, name string) error
	CleanUpKeys(ctx context.Context) (int, error)
	IsDeleted(ctx context.Context) (bool, error)
	Revoke(ctx context.Context, name string) error
	Purge(ctx context.Context, name string) error
}
