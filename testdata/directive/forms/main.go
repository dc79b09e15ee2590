// Directives that are malformed. Those that are well formed are judged by the rules that they name.
package main

func main() {
	/* want "gives no reason" */ //shutdownlint:ignore managerctx
	run()
	/* want "unknown rule \"managerctxt\"" */ //shutdownlint:ignore managerctxt it is a one-off job
	run()
	/* want "gives no reason" */ //shutdownlint:ignore
	run()
	//shutdownlint:ignore managerctx,neverstop it is a one-off job
	run()
	/* want "misspelt.*start it with //shutdownlint:ignore," */ // shutdownlint:ignore managerctx it is a one-off job
	run()
	/* want "misspelt.*start it with //shutdownlint:file-ignore," */ //shutdownlint:ignore-file managerctx it is a one-off job
	run()
	/* want "gives no reason" */ //shutdownlint:file-ignore managerctx
	run()
	// A sentence may well mention shutdownlint:ignore and go on.
	//shutdownlint:ignored is some other tool's business
	run() //nolint:shutdownlint
}

func run() {}
