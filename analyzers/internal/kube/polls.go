package kube

// Repeats reports whether a library call runs a function until it is done, and returns an error if
// it never is.
func Repeats(s Symbol) bool {
	return retryHelper(s, nil) == CallAgain || s == Wait+".DelayFunc.Until" ||
		s.Under("github.com/avast/retry-go") && s.Name() == "Do"
}
