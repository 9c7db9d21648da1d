// Command empty is the benchmark's yardstick.
package main

func main() {}
