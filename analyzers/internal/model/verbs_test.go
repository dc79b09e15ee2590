package model_test

import (
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func TestSaysDelete(t *testing.T) {
	for name, want := range map[string]bool{
		"DeleteDNSRecord": true, "forceRemove": true, "CleanUpKeys": true, "cleanup": true, "S3Destroy": true, "Finalize": true,
		"RevokeToken": true, "TearDownNetwork": true, "ReleaseAddress": true, "EnsureLoadBalancerDeleted": true,
		"UpgradeRelease": false, "AnnounceDeleted": false, "EnsureBucket": false,
		"IsDeleted": false, "canDelete": false, "WaitForDelete": false, "addFinalizer": false, "Undelete": false, "": false,
	} {
		if got := model.SaysDelete(name); got != want {
			t.Errorf("SaysDelete(%q) = %v, want %v", name, got, want)
		}
	}
}
