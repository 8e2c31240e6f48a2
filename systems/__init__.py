"""Systems: one esper Processor a file, over the compiled kernels in `kernels`."""
