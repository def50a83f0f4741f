package main

func Example() {
	main()
	// Output:
	// peel 1: radius 12.72, removed [40 170 333 370]
	// peel 2: radius 4.03, removed [138 237 445]
	// peel 3: radius 3.49, removed [1 209 244 438]
	// peel 4: radius 3.37, removed [81 200 242 377]
	// peel 5: radius 3.19, removed [245 262 351 442]
	// reading 170 scores 15.0: [19.2 90000.0 0.7]
	// reading 40 scores 11.4: [59.0 101413.6 0.5]
	// reading 333 scores 6.9: [14.4 101970.1 0.0]
}
