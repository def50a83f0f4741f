package main

func Example() {
	main()
	// Output:
	// the transmitter is at [40 25], with a range of 12
	//   10 receivers: within 3.67 of [38.56 25.30], range 10.66 (9.51 to 13.29), looks uniform: true
	//  100 receivers: within 0.47 of [40.16 25.13], range 11.96 (11.82 to 12.21), looks uniform: true
	// 1000 receivers: within 0.05 of [39.99 25.00], range 12.00 (11.99 to 12.03), looks uniform: true
}
