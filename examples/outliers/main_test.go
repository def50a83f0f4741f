package main

func Example() {
	main()
	// Output:
	// peel 1: radius 11.68, removed [40 170 333 370]
	// peel 2: radius 3.54, removed [1 138 237 445]
	// peel 3: radius 3.15, removed [209 245 377 438]
	// peel 4: radius 3.01, removed [200 242 244 442]
	// peel 5: radius 2.80, removed [81 345 351 469]
	// reading 170 scores 15.2: [19.2 90000.0 0.7]
	// reading 40 scores 10.7: [59.0 101413.6 0.5]
	// reading 333 scores 6.9: [14.4 101970.1 0.0]
}
