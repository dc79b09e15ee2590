package model

import "slices"

// OrphansPods returns the name of the kind if to delete an object of the type, with no propagation
// policy, leaves its pods behind. t may also be a typed client for the kind. It is empty otherwise.
func OrphansPods(t Symbol) string {
	switch t {
	case "k8s.io/api/batch/v1.Job", ClientGo + "/kubernetes/typed/batch/v1.JobInterface":
		return "Job"
	case "k8s.io/api/core/v1.ReplicationController", ClientGo + "/kubernetes/typed/core/v1.ReplicationControllerInterface":
		return "ReplicationController"
	}
	return ""
}

// IsPod reports whether t is the type of a pod, or of a typed client for pods.
func IsPod(t Symbol) bool {
	return t == "k8s.io/api/core/v1.Pod" || t == ClientGo+"/kubernetes/typed/core/v1.PodInterface"
}

// IsOptionWithoutPolicy reports whether no option of the type, and no result of the function, sets a propagation policy.
func IsOptionWithoutPolicy(s Symbol) bool {
	return s == Meta+".NewDeleteOptions" || s == Meta+".NewPreconditionDeleteOptions" || s == Meta+".NewRVDeletionPrecondition" ||
		s.Owner() == Client && slices.Contains([]string{
			"GracePeriodSeconds", "Preconditions", "InNamespace", "MatchingLabels", "MatchingLabelsSelector", "HasLabels",
			"MatchingFields", "MatchingFieldsSelector", "ListOptions",
		}, s.Name())
}

// IsDeleteOptions reports whether t is a struct of options for a delete.
func IsDeleteOptions(t Symbol) bool {
	return t == Meta+".DeleteOptions" || t == Client+".DeleteOptions" || t == Client+".DeleteAllOfOptions"
}

// IsOptionInterface reports whether t is controller-runtime's interface for an option of a delete.
func IsOptionInterface(t Symbol) bool {
	return t == Client+".DeleteOption" || t == Client+".DeleteAllOfOption"
}

// MayHoldPolicy reports whether a field of the options of a delete can say what becomes of dependents,
// or that nothing is deleted.
func MayHoldPolicy(field string) bool {
	return slices.Contains([]string{"PropagationPolicy", "OrphanDependents", "Raw", "DeleteOptions", "DryRun"}, field)
}
